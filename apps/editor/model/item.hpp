#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "surefoot/level.hpp"

// The kinds of item that a level holds, and how to refer to them, count them and name them.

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
  lane,
};

/// Refers to a part of a level that can be selected and inspected.
struct Item {
  ItemKind kind = ItemKind::object;
  /// The index in the level's list of that kind. For a waypoint, the index of its object.
  std::size_t index = 0;
  /// For a waypoint, its index in the path.
  std::size_t waypoint = 0;

  friend constexpr auto operator<=>(const Item&, const Item&) = default;
};

template <class Record>
inline constexpr ItemKind kind_of = std::is_same_v<Record, LevelObject>      ? ItemKind::object
                                    : std::is_same_v<Record, LevelCharacter> ? ItemKind::character
                                    : std::is_same_v<Record, LevelRule>      ? ItemKind::rule
                                    : std::is_same_v<Record, LevelScatter>   ? ItemKind::scatter
                                    : std::is_same_v<Record, LevelLane>      ? ItemKind::lane
                                                                             : ItemKind::intent;

/// The level's list of that record type. It is const if the level is.
template <class Record, class AnyLevel>
auto& list_of(AnyLevel& level) {
  if constexpr (kind_of<Record> == ItemKind::object) return level.objects;
  if constexpr (kind_of<Record> == ItemKind::character) return level.characters;
  if constexpr (kind_of<Record> == ItemKind::rule) return level.rules;
  if constexpr (kind_of<Record> == ItemKind::scatter) return level.scatter;
  if constexpr (kind_of<Record> == ItemKind::intent) return level.intended;
  if constexpr (kind_of<Record> == ItemKind::lane) return level.lanes;
}

/// Calls `visit` with each of the level's item lists, objects first.
template <class AnyLevel, class Visit>
void for_each_list(AnyLevel& level, const Visit& visit) {
  visit(level.objects);
  visit(level.characters);
  visit(level.rules);
  visit(level.scatter);
  visit(level.intended);
  visit(level.lanes);
}

[[nodiscard]] bool has_item(const Level& level, const Item& item);
/// The number of items of a kind. It is 0 for waypoints, which belong to their objects.
[[nodiscard]] std::size_t count_of(const Level& level, ItemKind kind);
/// Null unless the object follows a path.
[[nodiscard]] const PathMotion* path_of(const LevelObject& object);

/// Such as "lift", "waypoint 2 of lift" or "on goal: 100 points".
[[nodiscard]] std::string name_of(const Level& level, const Item& item);
[[nodiscard]] std::string name_of(const LevelRule& rule);
/// The name of a single item, or a count such as "3 items".
[[nodiscard]] std::string name_of(const Level& level, std::span<const Item> items);
/// The type shown beside the name, such as "goal", "moving box" or "rule".
[[nodiscard]] std::string type_name_of(const Level& level, const Item& item);
/// Whether each word of the search is somewhere in the name, in any letter case.
[[nodiscard]] bool matches_search(std::string_view name, std::string_view search);
/// True for the player and the settings, of which every level has exactly one.
[[nodiscard]] bool is_singleton(const Item& item);

}  // namespace surefoot::editor
