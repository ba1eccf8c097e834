#pragma once

#include <cstddef>
#include <cstdint>

// The kinds of item that a level holds, and references to them.

namespace surefoot::editor {

enum class ItemKind : std::uint8_t {
  object,
  /// A point of an object's path.
  waypoint,
  /// Where the player starts.
  player,
  character,
  rule,
  scatter,
  intent,
  /// The level-wide fields, such as the title and the light.
  settings,
};

/// Refers to a part of a level that can be selected and inspected.
struct Item {
  ItemKind kind = ItemKind::object;
  /// The index in the level's list of that kind. For a waypoint, the index of its object.
  std::size_t index = 0;
  /// For a waypoint, its index in the path.
  std::size_t waypoint = 0;

  friend constexpr bool operator==(const Item&, const Item&) = default;
};

}  // namespace surefoot::editor
