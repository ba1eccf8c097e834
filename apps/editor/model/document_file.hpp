#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "editor/model/document.hpp"
#include "editor/model/recovery.hpp"

namespace surefoot::editor {

/// A document and its file on disk: opening, saving, and autosaving to a recovery file.
class DocumentFile {
 public:
  /// A missing file gives a new level for a character of `height`. A model gives the NAME.level.json beside it, or else
  /// a new level that holds the model. Nothing is written until it is saved.
  [[nodiscard]] static Result<std::unique_ptr<DocumentFile>> open(const std::filesystem::path& file,
                                                                  double height = 1.8);

  /// `contents` is the text that `level` was read from. It is empty for a new level.
  DocumentFile(Level level, std::string contents);
  /// Writes any unsaved changes to a recovery file, unless `discard` was called.
  ~DocumentFile();

  [[nodiscard]] EditorDocument& document() { return document_; }
  [[nodiscard]] const EditorDocument& document() const { return document_; }
  /// Where `save` writes.
  [[nodiscard]] const std::filesystem::path& file() const { return document_.level().file; }
  /// The model that `open` was given, if an existing level was opened instead. Empty otherwise, and after a save.
  [[nodiscard]] const std::filesystem::path& opened_in_place_of() const { return in_place_of_; }
  /// Also true if the file is lost.
  [[nodiscard]] bool has_unsaved_changes() const { return document_.state() != saved_ || is_file_lost(); }
  /// Whether the file that was read or saved has since been deleted or emptied.
  [[nodiscard]] bool is_file_lost() const;
  /// An error if the file is missing or empty, since reopening it would then give a new level.
  [[nodiscard]] std::optional<Error> check_reload() const;

  /// Whether the file was changed by something else, or is newer than the recovered work. `save` does not check this.
  [[nodiscard]] bool has_changed_on_disk() const;
  /// After a failure the file is untouched, and the changes are still unsaved.
  [[nodiscard]] std::optional<Error> save() { return save_as(file()); }
  /// As `save`, and later saves go there too.
  [[nodiscard]] std::optional<Error> save_as(const std::filesystem::path& file);

  /// Call it every frame. It writes the recovery file in the background a second after each change, and returns an
  /// error once if that fails.
  [[nodiscard]] std::optional<Error> update(double seconds);
  /// Abandons the unsaved changes, and removes their recovery file.
  void discard();

  /// A recovery file that a crash left. It is not overwritten until `recover` or `discard_recovery` is called.
  [[nodiscard]] std::optional<std::filesystem::path> pending_recovery() const { return pending_recovery_; }
  /// Whether the level's file was written after the pending recovery file.
  [[nodiscard]] bool is_newer_than_recovery() const;
  /// Loads the pending recovery file as unsaved changes, in one undo entry.
  [[nodiscard]] std::optional<Error> recover();
  void discard_recovery();

 private:
  [[nodiscard]] bool needs_recovery_file() const { return has_unsaved_changes() && document_.state() != discarded_; }

  EditorDocument document_;
  /// What was last read from the file or saved to it.
  std::string on_disk_;
  /// Set when the recovered work is older than the file, until the next save.
  bool is_behind_file_ = false;
  std::filesystem::path in_place_of_;
  /// Values of `EditorDocument::state`.
  std::uint64_t saved_ = document_.state();
  std::uint64_t discarded_ = 0;
  std::optional<std::filesystem::path> pending_recovery_;
  RecoveryWriter recovery_{document_};
};

}  // namespace surefoot::editor
