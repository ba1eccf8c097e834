#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "editor/properties/defaults.hpp"
#include "editor/properties/property.hpp"
#include "editor/properties/property_info.hpp"

// Turns a record's properties into the rows that the inspector draws.

namespace surefoot::editor {

/// One field, or one entry of a list, as the inspector shows it.
struct PropertyRow {
  std::string path;
  std::string label;
  /// A list entry has the info of its list.
  PropertyInfo info;
  PropertyType type = PropertyType::record;
  /// If the field is not set, its default or its initial value.
  PropertyValue value;
  bool is_set = false;
  /// The field is not set, and `info.absent` is shown in place of a value.
  bool is_absent = false;
  /// Whether it can be reset, or removed from its list.
  bool can_clear = false;
  bool is_entry = false;
  bool can_append = false;
  /// How many fields or entries it has.
  std::size_t size = 0;

  /// The change for each pixel of a drag, and the drag's range. Typed values are not clamped.
  double step = 1;
  double min = -infinity;
  double max = infinity;
};

/// Builds the inspector's rows for one record.
struct PropertySheet {
  PropertyRef root;
  const PropertyDefaults& defaults;
  /// The height of the player's character, which scales the drag steps.
  double height;

  /// The children of the property at `path`. For a list, at most `count` entries from `first`.
  [[nodiscard]] std::vector<PropertyRow> rows(std::string_view path, std::size_t first, std::size_t count) const;
  /// Nothing unless the record has that property, and it applies.
  [[nodiscard]] std::optional<PropertyRow> row(std::string_view path) const;
};

/// Such as "near miss" for "near_miss".
[[nodiscard]] std::string label_for_key(std::string_view key);

/// Clamps a dragged number to the row's range, and rounds away the error that adding steps leaves.
[[nodiscard]] double dragged_to(const PropertyRow& row, double number);

/// How a number is shown: a printf format with no exponent and no zeros at the end, and the number to print with it.
struct ShownNumber {
  std::string format;
  double number = 0;
};
/// It has enough digits to show one drag `step`, even far from the origin.
[[nodiscard]] ShownNumber shown_number(double number, double step);

}  // namespace surefoot::editor
