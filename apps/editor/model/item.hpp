#pragma once

#include <cstddef>
#include <cstdint>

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
  /// All the fields of the level that are in no other item, such as its title and its light.
  settings,
};

/// A part of a level that can be selected and inspected.
struct Item {
  ItemKind kind = ItemKind::object;
  /// Its place in the level's list of that kind. For a waypoint, that of its object.
  std::size_t index = 0;
  /// Which waypoint.
  std::size_t waypoint = 0;

  friend constexpr bool operator==(const Item&, const Item&) = default;
};

}  // namespace surefoot::editor
