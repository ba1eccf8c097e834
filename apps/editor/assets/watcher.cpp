#include "editor/assets/watcher.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "surefoot/model.hpp"

namespace surefoot::editor {
namespace {

constexpr double seconds_between_looks = 0.25;

}  // namespace

void Watcher::watch(const std::filesystem::path& file) {
  if (files_.insert(file).second) resting_.push_back({file, std::filesystem::file_time_type::clock::now()});
}

std::vector<std::filesystem::path> Watcher::tend(double seconds) {
  std::vector<std::filesystem::path> changed;
  for (Watched& watched : chore_.take().value_or(std::vector<Watched>{})) {
    if (watched.has_changed) changed.push_back(watched.file);
    resting_.push_back(std::move(watched));
  }
  waited_ = chore_.is_begun() ? 0 : waited_ + seconds;
  if (waited_ >= seconds_between_looks && !resting_.empty()) {
    waited_ = 0;
    chore_.start([all = std::exchange(resting_, {})]() mutable {
      for (Watched& watched : all) watched.has_changed = look_at(watched);
      return std::move(all);
    });
  }
  return changed;
}

Watcher::State Watcher::state_of(const std::filesystem::path& file) {
  // What cannot be had comes as a value that no file has.
  std::error_code ignored;
  return {file, std::filesystem::file_size(file, ignored), std::filesystem::last_write_time(file, ignored)};
}

void Watcher::learn(Watched& watched) {
  watched.references.clear();
  watched.told = {state_of(watched.file)};
  std::error_code ignored;
  // Reading a pipe would take from it what the level's reader is waiting for.
  if (is_model_file(watched.file) && std::filesystem::is_regular_file(watched.file, ignored)) {
    import::for_each_reference(watched.file, [&](const import::Reference& reference) {
      watched.references.push_back(reference);
    watched.told.push_back(state_of(import::locate(reference).value_or("")));
  });
}
watched.seen = watched.told;
}  // namespace surefoot::editor

bool Watcher::look_at(Watched& watched) {
  if (const auto since = std::exchange(watched.since, {})) {
    learn(watched);
    return std::ranges::any_of(watched.told, [&](const State& state) { return state.time > *since; });
  }
  std::vector<State> now{state_of(watched.file)};
  for (const import::Reference& reference : watched.references) {
    now.push_back(state_of(import::locate(reference).value_or("")));
  }
  const bool is_at_rest = std::exchange(watched.seen, now) == now;
  if (!is_at_rest || now == watched.told) return false;
  learn(watched);
  return true;
}

}  // namespace surefoot::editor
