#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/model/edit.hpp"
#include "editor/model/item.hpp"

namespace surefoot::editor {

/// Tells whoever keeps something made from an object, or from a patch of scatter, what of it is out of date. A number
/// is never used for two different states, no number is 0, and a later one is greater.
struct Revisions {
  /// Stays while the item does, wherever it moves in its list. A splice of n items in the place of n keeps theirs.
  std::uint64_t uid = 0;
  /// Changes with anything that the two below do not cover.
  std::uint64_t content = 0;
  /// Changes with `SetPose`.
  std::uint64_t pose = 0;
  /// Changes with `SpliceStrokes` or `SpliceDabs`.
  std::uint64_t brush = 0;
};

/// A level that is being edited, with its history and its selection. It is valid at all times, so it can always be
/// saved.
class EditorDocument {
 public:
  /// `level` must be valid.
  explicit EditorDocument(Level level);
  EditorDocument(EditorDocument&& other) noexcept;
  EditorDocument& operator=(EditorDocument&& other) noexcept;
  ~EditorDocument();

  [[nodiscard]] const Level& level() const;

  /// Carries the edits out in order, as one step called `name` or as a part of the open gesture. If the level would
  /// not be valid after the last, nothing changes. Edits that change nothing make no step.
  [[nodiscard]] std::optional<Error> apply(const std::string& name, std::vector<Edit> edits);
  /// The same, and then selects as a part of the step.
  [[nodiscard]] std::optional<Error> apply(const std::string& name, std::vector<Edit> edits,
                                           std::vector<Item> selected);

  /// A gesture, such as a drag or a stroke, makes one step of all the edits until it ends. Beginning another, undoing
  /// and redoing end it too.
  void begin_transaction(const std::string& name);
  void commit_transaction();
  /// Ends the gesture and takes back its edits.
  void cancel_transaction();
  [[nodiscard]] bool is_in_transaction() const;
  /// Tells whoever began a gesture whether the open one is still theirs. It is 0 if none is open.
  [[nodiscard]] std::uint64_t transaction() const;

  /// Each also brings back the selection of that time, and returns false if there is no step to take.
  bool undo();
  bool redo();
  /// Empty if there is no such step.
  [[nodiscard]] std::string undo_name() const;
  [[nodiscard]] std::string redo_name() const;

  /// In the order of choosing. It follows items as lists change, and loses those that are removed.
  [[nodiscard]] std::span<const Item> selection() const;
  [[nodiscard]] bool is_selected(const Item& item) const;
  /// Leaves out repeats, and items that the level does not have.
  void select(std::vector<Item> items);

  /// Grows with every change, those of undoing too.
  [[nodiscard]] std::uint64_t revision() const;
  /// Names the level's contents: undoing back to an earlier state gives that state's number again.
  [[nodiscard]] std::uint64_t state() const;
  /// One for each, in the level's order.
  [[nodiscard]] std::span<const Revisions> object_revisions() const;
  [[nodiscard]] std::span<const Revisions> scatter_revisions() const;

  /// Makes `file` the level's own. The paths in the level and in its history are rewritten to lead where they did.
  void move_to(const std::filesystem::path& file);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

[[nodiscard]] bool has_item(const Level& level, const Item& item);
/// It is 0 for waypoints, which are counted by their objects.
[[nodiscard]] std::size_t count_of(const Level& level, ItemKind kind);
/// Null unless the object follows a path.
[[nodiscard]] const PathMotion* path_of(const LevelObject& object);

}  // namespace surefoot::editor
