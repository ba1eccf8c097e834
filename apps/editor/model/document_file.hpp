#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// A document with its file: saving, and the recovery file that outlives a crash.
class DocumentFile {
 public:
  /// A file that does not exist gives a new level for a hero of `height`. A model gives the level of its name beside
  /// it, or else a new one that holds it. Nothing is written yet.
  [[nodiscard]] static Result<DocumentFile> open(const std::filesystem::path& file, double height = 1.8);

  DocumentFile(DocumentFile&& other) noexcept;
  DocumentFile& operator=(DocumentFile&& other) noexcept;
  /// Leaves a recovery file with any unsaved work, unless `discard` was called.
  ~DocumentFile();

  /// It stays at the same address for as long as the keeper lives.
  [[nodiscard]] EditorDocument& document();
  [[nodiscard]] const EditorDocument& document() const;
  /// Where `save` writes.
  [[nodiscard]] const std::filesystem::path& file() const;
  /// The model that was asked for, if its level was there already, until the next save. Otherwise it is empty.
  [[nodiscard]] const std::filesystem::path& opened_in_place_of() const;
  /// All of a level is unsaved if its file has vanished.
  [[nodiscard]] bool has_unsaved_changes() const;
  /// Whether the file that was read or saved has since been deleted or emptied.
  [[nodiscard]] bool is_file_lost() const;
  /// Refuses a file that is missing or empty, of which `open` would make a new level.
  [[nodiscard]] std::optional<Error> check_reload() const;

  /// Whether the file holds something other than what was last read from it or saved to it, or is newer than the
  /// work that was recovered. `save` does not ask.
  [[nodiscard]] bool has_changed_on_disk() const;
  /// After a failure the file is as it was, and the work is still unsaved.
  [[nodiscard]] std::optional<Error> save();
  /// As `save`, and later saves go there too.
  [[nodiscard]] std::optional<Error> save_as(const std::filesystem::path& file);

  /// Call it every frame, with the time since the last. It writes the recovery file in the background, a second after
  /// each change, and returns a failure to do so once.
  [[nodiscard]] std::optional<Error> update(double seconds);
  /// Gives up the unsaved work, by removing its recovery file.
  void discard();

  /// The recovery file that a crash left, until one of the two calls below answers the offer. It is not written over.
  [[nodiscard]] std::optional<std::filesystem::path> pending_recovery() const;
  /// Whether the level's file has changed since the work on offer was done.
  [[nodiscard]] bool is_newer_than_recovery() const;
  /// Takes its level as unsaved work, in one step that can be undone.
  [[nodiscard]] std::optional<Error> recover();
  void discard_recovery();

 private:
  struct Data;
  explicit DocumentFile(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::editor
