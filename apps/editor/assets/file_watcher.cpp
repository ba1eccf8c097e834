#include "editor/assets/file_watcher.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <system_error>
#include <utility>

#include "io/disk_files.hpp"
#include "surefoot/model_looks.hpp"

namespace surefoot::editor {
namespace {

constexpr double poll_interval = 0.25;

/// Reports each file that a model asks for, found or not, just before it is read.
struct ReferenceListener final : io::DiskFiles {
  [[nodiscard]] Result<std::filesystem::path> find(const std::filesystem::path& file) const override {
    on_reference(file);
    return DiskFiles::find(file);
  }

  std::function<void(const std::filesystem::path&)> on_reference;
};

/// The file that would be read for a reference now, or an empty path.
std::filesystem::path locate(const std::filesystem::path& reference) {
  const auto found = disk_files().find(reference);
  return found ? *found : std::filesystem::path();
}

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
    const auto files = std::make_shared<ReferenceListener>();
    files->on_reference = [&](const std::filesystem::path& reference) {
      watched.references.push_back(reference);
      watched.reported.push_back(state_of(locate(reference)));
    };
    (void)load_model_look(watched.file, files);
  }
  watched.polled = watched.reported;
}

bool FileWatcher::poll(Watched& watched) {
  if (const auto since = std::exchange(watched.since, {})) {
    scan(watched);
    return std::ranges::any_of(watched.reported, [&](const FileState& state) { return state.time > *since; });
  }
  std::vector<FileState> now{state_of(watched.file)};
  for (const std::filesystem::path& reference : watched.references) now.push_back(state_of(locate(reference)));
  const bool is_stable = std::exchange(watched.polled, now) == now;
  if (!is_stable || now == watched.reported) return false;
  scan(watched);
  return true;
}

}  // namespace surefoot::editor
