#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "editor/properties/defaults.hpp"
#include "editor/properties/property.hpp"
#include "editor/properties/property_info.hpp"

namespace surefoot::editor {

/// One field, or one entry of a list, as the inspector shows it.
struct PropertyRow {
  std::string path;
  std::string label;
  /// An entry has that of its list.
  PropertyInfo info;
  PropertyType type = PropertyType::record;
  /// If the field is left out, its default, or the value that it would start from.
  PropertyValue value;
  bool is_set = false;
  /// It is left out, and `info.absent` stands in the place of a value.
  bool is_absent = false;
  /// Whether it may be left out, or taken from its list.
  bool can_clear = false;
  bool is_entry = false;
  /// Whether it is a list that entries may be added to.
  bool can_append = false;
  /// How many fields or entries it has.
  std::size_t size = 0;

  /// How much a drag changes a number for each pixel, and where it stops. What is typed is not held to that.
  double step = 1;
  double least = -infinity;
  double most = infinity;
};

/// What the rows of one record are made from.
struct PropertySheet {
  PropertyRef root;
  const PropertyDefaults& defaults;
  /// That of the player's body.
  double height;

  /// Those within the value at `path`. Of a list, at most `count` entries from `first`.
  [[nodiscard]] std::vector<PropertyRow> rows(std::string_view path, std::size_t first, std::size_t count) const;
  /// Nothing unless the record has such a value, and it applies.
  [[nodiscard]] std::optional<PropertyRow> row(std::string_view path) const;
};

/// Such as "near miss" for "near_miss".
[[nodiscard]] std::string label_for_key(std::string_view key);

/// The number after a drag, without the error that adding steps leaves in its last digits.
[[nodiscard]] double dragged_to(const PropertyRow& row, double number);

}  // namespace surefoot::editor
