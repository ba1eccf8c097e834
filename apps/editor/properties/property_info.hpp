#pragma once

#include <cstdint>
#include <string_view>
#include <typeindex>

namespace surefoot::editor {

/// What the numbers of a field measure, which decides how fast and how far they are dragged. A span is a length that
/// may be negative; an amount and a size, which is a length, may not.
enum class PropertyUnit : std::uint8_t { plain, amount, share, span, size, angle, seconds };

/// What a field may name.
enum class NameTarget : std::uint8_t { none, object, event_source, pickup, door, platform, ground, character, check };

/// What a designer must be told of a field, beyond its key and its type.
struct PropertyInfo {
  std::string_view key;
  std::string_view help;
  PropertyUnit unit = PropertyUnit::plain;
  /// What it means to leave the field out, if no value says that.
  std::string_view absent;
  NameTarget names = NameTarget::none;
  /// Stands over this field and those after it.
  std::string_view heading;
};

/// One with no help if the field has none.
[[nodiscard]] const PropertyInfo& property_info(std::type_index record, std::string_view key);

}  // namespace surefoot::editor
