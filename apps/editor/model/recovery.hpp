#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/level_snapshot.hpp"

namespace surefoot::editor {

/// The recovery files beside a level's file, the newest first. Each is a level whose paths hold in that folder.
[[nodiscard]] std::vector<std::filesystem::path> recovery_files_of(const std::filesystem::path& file);

/// The name of the level that a file of this name is a recovery file of, if it is one.
[[nodiscard]] std::optional<std::string> level_recovered_by(const std::string& name);

/// When a file was last written. Nothing if there is no such file.
using FileTime = std::optional<std::filesystem::file_time_type>;
[[nodiscard]] FileTime time_of(const std::filesystem::path& file);

/// Keeps a recovery file of a document, under a name that no other had when it was first written. One that is deleted
/// is written again.
class RecoveryWriter {
 public:
  /// The document must outlive it.
  explicit RecoveryWriter(const EditorDocument& document);

  /// Names the version of the level's file that the work goes on from. While the file is another, the recovery file is
  /// dated before it, which tells whoever recovers the work that the file has changes that the work lacks.
  void set_base_time(FileTime version) { base_ = version; }

  /// Starts writing when a change has waited long enough. Of failures in a row, it returns the first.
  [[nodiscard]] std::optional<Error> update(double seconds);
  /// Returns when the file is up to date, or with false if it could not be written.
  bool write_now();
  /// Does nothing while the file is being written, unless it may `wait` for that.
  void remove(bool wait);

 private:
  void check_for_deletion();
  void start_write();
  /// Returns false if a write is still under way.
  bool finish_write(bool wait);

  const EditorDocument& document_;
  LevelSnapshot snapshot_;
  /// Empty while there is none.
  std::filesystem::path file_;
  /// The states of the document that are in the file, and on their way to it. 0 is none.
  std::uint64_t written_ = 0;
  std::uint64_t writing_ = 0;
  FileTime base_;
  double waited_ = 0;
  bool is_failing_ = false;
  std::optional<Error> unreported_;
  /// It comes last, so that destroying it waits for the thread before the mirror goes.
  std::future<std::optional<Error>> write_job_;
};

}  // namespace surefoot::editor
