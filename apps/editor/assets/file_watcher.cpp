#include "editor/assets/file_watcher.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "surefoot/model.hpp"

namespace surefoot::editor {
namespace {

constexpr double poll_interval = 0.25;

}  // namespace

void FileWatcher::watch(const std::filesystem::path& file) {
  if (files_.insert(file).second) idle_.push_back({file, std::filesystem::file_time_type::clock::now()});
}

std::vector<std::filesystem::path> FileWatcher::update(double seconds) {
  std::vector<std::filesystem::path> changed;
  for (Watched& watched : task_.take().value_or(std::vector<Watched>{})) {
    if (watched.has_changed) changed.push_back(watched.file);
    idle_.push_back(std::move(watched));
  }
  waited_ = task_.is_pending() ? 0 : waited_ + seconds;
  if (waited_ >= poll_interval && !idle_.empty()) {
    waited_ = 0;
    task_.start([all = std::exchange(idle_, {})]() mutable {
      for (Watched& watched : all) watched.has_changed = poll(watched);
      return std::move(all);
    });
  }
  return changed;
}

FileWatcher::FileState FileWatcher::state_of(const std::filesystem::path& file) {
  // On failure each call returns a value that no real file has.
  std::error_code ignored;
  return {file, std::filesystem::file_size(file, ignored), std::filesystem::last_write_time(file, ignored)};
}

void FileWatcher::scan(Watched& watched) {
  watched.references.clear();
  watched.reported = {state_of(watched.file)};
  std::error_code ignored;
  // Reading a pipe would consume the data that the level's loader is waiting for.
  if (is_model_file(watched.file) && std::filesystem::is_regular_file(watched.file, ignored)) {
    import::for_each_reference(watched.file, [&](const import::Reference& reference) {
      watched.references.push_back(reference);
    watched.reported.push_back(state_of(import::locate(reference).value_or("")));
  });
}
watched.polled = watched.reported;
}  // namespace surefoot::editor

bool FileWatcher::poll(Watched& watched) {
  if (const auto since = std::exchange(watched.since, {})) {
    scan(watched);
    return std::ranges::any_of(watched.reported, [&](const FileState& state) { return state.time > *since; });
  }
  std::vector<FileState> now{state_of(watched.file)};
  for (const import::Reference& reference : watched.references) {
    now.push_back(state_of(import::locate(reference).value_or("")));
  }
  const bool is_stable = std::exchange(watched.polled, now) == now;
  if (!is_stable || now == watched.reported) return false;
  scan(watched);
  return true;
}

}  // namespace surefoot::editor
