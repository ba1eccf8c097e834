#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/properties/rows.hpp"

namespace surefoot::editor {

/// The fields of the item that was selected last, and the ways to change them. A change goes to every selected item of
/// that kind that has the field, as one step. One that the level refuses is kept as a draft, which the rows show and
/// later changes build on, until the level takes it or something else changes the level or the selection.
class InspectorModel {
 public:
  /// The document must outlive it.
  explicit InspectorModel(EditorDocument& document) : document_(&document) {}

  /// Catches up with the document. `spawn` is where the player starts, whether or not the level says.
  void sync(const Vec3& spawn);

  /// What is changed, with the one that is shown first. With nothing selected, that is the level's settings.
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  /// The item's own, or with a `path` those within that row. Of a list, at most `count` entries from `first`.
  [[nodiscard]] std::vector<PropertyRow> rows(std::string_view path = {}, std::size_t first = 0,
                                              std::size_t count = SIZE_MAX) const;
  [[nodiscard]] std::optional<PropertyRow> row(std::string_view path) const;

  struct Choices {
    std::vector<std::string> options;
    /// What to say if there are none.
    std::string empty_text;
  };
  /// For a choice, a kind or a name. For a list of names, those that it does not hold yet.
  [[nodiscard]] Choices choices(const PropertyRow& row) const;

  /// A path that leads to no row changes nothing.
  void set(std::string_view path, const PropertyValue& value);
  /// Changes one part of a vector, and leaves each item its other two.
  void set_axis(std::string_view path, int axis, double number);
  /// States an absent field, or appends an entry to a list, with the `value` or else with a good one to start from.
  void add(std::string_view path, const PropertyValue& value = {});
  /// Leaves a field out, or takes an entry from its list.
  void clear(std::string_view path);
  /// Swaps an entry with the one before it.
  void move_up(std::string_view path);

  enum class EditMode : std::uint8_t { dragging, typing };
  /// Until `end_edit`, each change takes the place of the one before, and all make one step. While what is typed is
  /// refused, the level is as it was at first; while a drag is, the level is as the drag last left it.
  void begin_edit(EditMode mode);
  void end_edit();
  /// Ends the hold, and takes back its changes and the draft.
  void cancel();

  struct Rejection {
    /// Of the row that was changed last.
    std::string path;
    std::string reason;
  };
  /// Why the draft is one. Nothing if there is none.
  [[nodiscard]] const std::optional<Rejection>& rejection() const { return rejection_; }

 private:
  using Mutation =
      std::function<void(const PropertyRow& row, const PropertySheet& before, const MutableProperty& root)>;

  [[nodiscard]] PropertySheet sheet_for(const PropertyRef& root) const;
  [[nodiscard]] PropertyRef shown() const;
  [[nodiscard]] std::vector<ItemRecord> records() const;
  [[nodiscard]] bool owns_transaction() const { return transaction_ != 0 && document_->transaction() == transaction_; }
  void change(const char* verb, std::string_view path, const Mutation& mutate);
  void submit(const std::string& name, std::string_view path, std::vector<ItemRecord> records);
  void refresh();

  EditorDocument* document_;
  std::uint64_t revision_ = 0;
  std::vector<Item> selection_;
  std::vector<Item> items_;
  Vec3 spawn_;
  PropertyDefaults defaults_;
  double height_ = 1;

  /// One for each item, or none.
  std::vector<ItemRecord> drafts_;
  std::optional<Rejection> rejection_;

  std::optional<EditMode> edit_mode_;
  /// The records before the hold's first change.
  std::vector<ItemRecord> before_edit_;
  std::uint64_t transaction_ = 0;
};

}  // namespace surefoot::editor
