#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "editor/assets/async_task.hpp"
#include "import/references.hpp"

namespace surefoot::editor {

/// Notices when files change, come or go. A model changes with the buffers, materials and textures that it names.
class FileWatcher {
 public:
  /// From now on, and for good.
  void watch(const std::filesystem::path& file);
  /// Call it every frame, with the time since the last. It returns the files that have changed and come to rest, so
  /// that one is not read while it is half written.
  [[nodiscard]] std::vector<std::filesystem::path> update(double seconds);
  /// Until the work in the background is ready for the next `update`.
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
    /// When it was first asked for, until it has been looked at.
    std::optional<std::filesystem::file_time_type> since;
    std::vector<import::Reference> references;
    /// Of the file and then of each reference: when it was last told of, and at the last look.
    std::vector<FileState> reported;
    std::vector<FileState> polled;
    bool has_changed = false;
  };

  [[nodiscard]] static FileState state_of(const std::filesystem::path& file);
  static void scan(Watched& watched);
  /// Returns whether to tell of a change.
  static bool poll(Watched& watched);

  std::set<std::filesystem::path> files_;
  /// Those that the chore does not have.
  std::vector<Watched> idle_;
  double waited_ = 0;
  AsyncTask<std::vector<Watched>> task_;
};

}  // namespace surefoot::editor
