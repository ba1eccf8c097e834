#pragma once

#include <cstdint>
#include <string_view>
#include <typeindex>

// The inspector's tooltips, units and headings for each field of the schema.

namespace surefoot::editor {

/// What a number measures, which sets its drag speed and range. A `span` is a signed length. A `size` is a length and
/// an `amount` is a number, and neither may be negative.
enum class PropertyUnit : std::uint8_t { plain, amount, share, span, size, angle, seconds };

/// What a reference field may name.
enum class NameTarget : std::uint8_t { none, object, event_source, pickup, door, platform, ground, character, check };

/// Inspector metadata for a field, beyond its key and type: tooltip, unit and grouping.
struct PropertyInfo {
  std::string_view key;
  std::string_view help;
  PropertyUnit unit = PropertyUnit::plain;
  /// The text to show when the field is left out, if no default value can say what that means.
  std::string_view absent;
  NameTarget names = NameTarget::none;
  /// A group heading to show above this field.
  std::string_view heading;
};

/// An empty entry if the field has none.
[[nodiscard]] const PropertyInfo& property_info(std::type_index record, std::string_view key);

}  // namespace surefoot::editor
