#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "editor/assets/async_task.hpp"

namespace surefoot::editor {

/// Polls files for changes, creation and deletion. A model also counts as changed when a file that it refers to does.
class FileWatcher {
 public:
  /// A file is never unwatched.
  void watch(const std::filesystem::path& file);
  /// Call it every frame. It returns changed files only once they are stable, so that none is read half written.
  [[nodiscard]] std::vector<std::filesystem::path> update(double seconds);
  /// Blocks until the background poll has a result for the next `update`.
  void wait() const { task_.wait(); }

 private:
  struct FileState {
    std::filesystem::path file;
    std::uintmax_t size = 0;
    std::filesystem::file_time_type time;

    friend bool operator==(const FileState&, const FileState&) = default;
  };

  struct Watched {
    std::filesystem::path file;
    /// When `watch` was called. Cleared by the first poll.
    std::optional<std::filesystem::file_time_type> since;
    std::vector<std::filesystem::path> references;
    /// The states of the file and then of each dependency, at the last report and at the last poll.
    std::vector<FileState> reported;
    std::vector<FileState> polled;
    bool has_changed = false;
  };

  [[nodiscard]] static FileState state_of(const std::filesystem::path& file);
  static void scan(Watched& watched);
  /// Returns whether to report a change.
  static bool poll(Watched& watched);

  std::set<std::filesystem::path> files_;
  /// The files that the background task is not polling now.
  std::vector<Watched> idle_;
  double waited_ = 0;
  AsyncTask<std::vector<Watched>> task_;
};

}  // namespace surefoot::editor
