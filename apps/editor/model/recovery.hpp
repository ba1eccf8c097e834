#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/level_snapshot.hpp"

// Autosave: the recovery files from which work is restored after a crash.

namespace surefoot::editor {

/// The recovery files beside a level's file, newest first. Each is a level with paths relative to that folder.
[[nodiscard]] std::vector<std::filesystem::path> recovery_files_of(const std::filesystem::path& file);

/// If `name` is the name of a recovery file, the name of its level's file.
[[nodiscard]] std::optional<std::string> level_recovered_by(const std::string& name);

/// When a file was last written. Nothing if there is no such file.
using FileTime = std::optional<std::filesystem::file_time_type>;
[[nodiscard]] FileTime time_of(const std::filesystem::path& file);

/// Autosaves a document to a recovery file on a background thread. It never overwrites another session's file, and
/// writes its own again if that is deleted.
class RecoveryWriter {
 public:
  /// The document must outlive it.
  explicit RecoveryWriter(const EditorDocument& document);

  /// Sets the modification time of the level's file that the edits are based on. If the file then changes, the recovery
  /// file is backdated to before it, so that recovery can warn that the work lacks those changes.
  void set_base_time(FileTime version) { base_ = version; }

  /// Starts a write once a change has waited long enough. Of consecutive failures, it returns only the first.
  [[nodiscard]] std::optional<Error> update(double seconds);
  /// Blocks until the file is up to date. Returns false if it could not be written.
  bool write_now();
  /// Deletes the recovery file. During a write it does nothing, unless it may `wait`.
  void remove(bool wait);

 private:
  void check_for_deletion();
  void start_write();
  /// Returns false if a write is still under way.
  bool finish_write(bool wait);

  const EditorDocument& document_;
  LevelSnapshot snapshot_;
  /// Empty while there is no recovery file.
  std::filesystem::path file_;
  /// The document states that are in the file and that are being written, or 0 for none.
  std::uint64_t written_ = 0;
  std::uint64_t writing_ = 0;
  FileTime base_;
  double waited_ = 0;
  bool is_failing_ = false;
  std::optional<Error> unreported_;
  /// Declared last, so that its destructor joins the thread before the snapshot is destroyed.
  std::future<std::optional<Error>> write_job_;
};

}  // namespace surefoot::editor
