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
class Form {
 public:
  /// The document must outlive it.
  explicit Form(Document& document) : document_(&document) {}

  /// Catches up with the document. `spawn` is where the player starts, whether or not the level says.
  void follow(const Vec3& spawn);

  /// What is changed, with the one that is shown first. With nothing selected, that is the level's settings.
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  /// The item's own, or with a `path` those within that row. Of a list, at most `count` entries from `first`.
  [[nodiscard]] std::vector<Row> rows(std::string_view path = {}, std::size_t first = 0,
                                      std::size_t count = SIZE_MAX) const;
  [[nodiscard]] std::optional<Row> row(std::string_view path) const;

  struct Choices {
    std::vector<std::string> words;
    /// What to say if there are none.
    std::string lack;
  };
  /// For a choice, a kind or a name. For a list of names, those that it does not hold yet.
  [[nodiscard]] Choices choices(const Row& row) const;

  /// A path that leads to no row changes nothing.
  void set(std::string_view path, const Value& value);
  /// Changes one part of a vector, and leaves each item its other two.
  void set_axis(std::string_view path, int axis, double number);
  /// States an absent field, or appends an entry to a list, with the `value` or else with a good one to start from.
  void add(std::string_view path, const Value& value = {});
  /// Leaves a field out, or takes an entry from its list.
  void clear(std::string_view path);
  /// Swaps an entry with the one before it.
  void raise(std::string_view path);

  enum class Hold : std::uint8_t { dragging, typing };
  /// Until `release`, each change takes the place of the one before, and all make one step. While what is typed is
  /// refused, the level is as it was at first; while a drag is, the level is as the drag last left it.
  void hold(Hold hold);
  void release();
  /// Ends the hold, and takes back its changes and the draft.
  void cancel();

  struct Refusal {
    /// Of the row that was changed last.
    std::string path;
    std::string reason;
  };
  /// Why the draft is one. Nothing if there is none.
  [[nodiscard]] const std::optional<Refusal>& refusal() const { return refusal_; }

 private:
  using Alter = std::function<void(const Row& row, const Sheet& before, const Slot& whole)>;

  [[nodiscard]] Sheet sheet_for(const Part& whole) const;
  [[nodiscard]] Part shown() const;
  [[nodiscard]] std::vector<Record> records() const;
  [[nodiscard]] bool owns_gesture() const { return gesture_ != 0 && document_->gesture() == gesture_; }
  void change(const char* verb, std::string_view path, const Alter& alter);
  void offer(const std::string& name, std::string_view path, std::vector<Record> records);
  void refresh();

  Document* document_;
  std::uint64_t revision_ = 0;
  std::vector<Item> selection_;
  std::vector<Item> items_;
  Vec3 spawn_;
  Samples samples_;
  double height_ = 1;

  /// One for each item, or none.
  std::vector<Record> drafts_;
  std::optional<Refusal> refusal_;

  std::optional<Hold> hold_;
  /// The records before the hold's first change.
  std::vector<Record> held_;
  std::uint64_t gesture_ = 0;
};

}  // namespace surefoot::editor
