#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/properties/rows.hpp"

namespace surefoot::editor {

/// The inspector's logic, without any UI. It lists the properties of the item that was selected last, and applies a
/// change to every selected item of that kind as one undo entry. A change that would make the level invalid is kept as
/// a draft: the rows show it and later changes build on it, until it is valid or the level or the selection changes.
class InspectorModel {
 public:
  /// Gives the AABB of an object in its own space, if it stands on the ground.
  using StandingTest = std::function<std::optional<Bounds>(std::size_t object)>;

  /// The document must outlive it.
  explicit InspectorModel(EditorDocument& document) : document_(&document) {}

  /// Without one, only an object whose origin is on its base is known to stand.
  void set_standing_test(StandingTest test) { standing_test_ = std::move(test); }

  /// Call it before use in each frame. `spawn` is where the player starts, even if the level does not say.
  void sync(const Vec3& spawn);

  /// The items being edited, with the one shown first. With nothing selected, it is the level's settings.
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  /// The top-level rows, or the children of the row at `path`. For a list, at most `count` entries from `first`.
  [[nodiscard]] std::vector<PropertyRow> rows(std::string_view path = {}, std::size_t first = 0,
                                              std::size_t count = SIZE_MAX) const;
  [[nodiscard]] std::optional<PropertyRow> row(std::string_view path) const;

  struct Choices {
    std::vector<std::string> options;
    /// The hint to show if there are no options.
    std::string empty_text;
  };
  /// The options of an enumeration, a variant or a reference. For a list of names, those that it does not hold yet.
  [[nodiscard]] Choices choices(const PropertyRow& row) const;

  /// A path that leads to no row changes nothing.
  void set(std::string_view path, const PropertyValue& value);
  /// Sets one component of a vector. Each item keeps its other two.
  void set_axis(std::string_view path, int axis, double number);
  /// Sets an absent field or appends to a list. Without a `value`, it uses a sensible initial one.
  void add(std::string_view path, const PropertyValue& value = {});
  /// Resets a field to its default, or removes an entry from its list.
  void clear(std::string_view path);
  /// Swaps an entry with the one before it.
  void move_up(std::string_view path);

  enum class EditMode : std::uint8_t { dragging, typing };
  /// Until `end_edit`, each change replaces the one before, and all make one undo entry. While typed text is invalid
  /// the level keeps its original value. While a dragged value is invalid, the level keeps the last valid one.
  void begin_edit(EditMode mode) { edit_mode_ = mode; }
  void end_edit();
  /// Ends the edit, rolls back its changes and drops the draft.
  void cancel();

  struct Rejection {
    /// The path of the row that was changed last.
    std::string path;
    std::string reason;
  };
  /// Why the draft is invalid. Nothing if there is no draft.
  [[nodiscard]] const std::optional<Rejection>& rejection() const { return rejection_; }

 private:
  using Mutation =
      std::function<void(const PropertyRow& row, const PropertySheet& before, const MutableProperty& root)>;

  [[nodiscard]] PropertySheet sheet_for(const PropertyRef& root) const { return {root, defaults_, height_}; }
  [[nodiscard]] PropertyRef shown() const;
  [[nodiscard]] std::vector<ItemRecord> records() const;
  void change(const char* verb, std::string_view path, const Mutation& mutate);
  void submit(const std::string& name, std::string_view path, std::vector<ItemRecord> records);
  void refresh();
  [[nodiscard]] const std::optional<Bounds>& standing_bounds(std::size_t item);

  EditorDocument* document_;
  std::uint64_t revision_ = 0;
  std::vector<Item> selection_;
  std::vector<Item> items_;
  Vec3 spawn_;
  PropertyDefaults defaults_;
  double height_ = 1;

  /// One for each item, or empty.
  std::vector<ItemRecord> drafts_;
  std::optional<Rejection> rejection_;

  std::optional<EditMode> edit_mode_;
  /// The records as they were before the first change since `begin_edit`.
  std::vector<ItemRecord> before_edit_;
  TransactionHandle transaction_;

  StandingTest standing_test_;
  /// Its answer for each item, as of the start of the edit. Empty until it is needed.
  std::vector<std::optional<Bounds>> standing_;
};

}  // namespace surefoot::editor
