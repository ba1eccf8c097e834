#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "game/motion_track.hpp"
#include "surefoot/game.hpp"
#include "surefoot/sensors.hpp"

// What the tools (the planner and the checker) may ask of a game beyond its public API. All of it is read-only: a tool
// changes a game only by ticking it or restoring a snapshot, as a player's program does. Every `ObjectIndex` must be
// below `object_count`.

namespace surefoot::game {

/// The facts about a level object that never change in play.
struct ObjectInfo {
  std::string name;
  Role role = Role::solid;
  /// Its solids, or its volume, in `Game::world`. A sensor has none, and only a set of boxes has more than one.
  std::vector<ObjectId> solids;
  /// The pickups that the player must hold before this sensor fires.
  std::vector<ObjectIndex> needs;
};

/// A level's rule, with its names resolved to indices.
struct CompiledRule {
  /// The object that the event must involve. Without one, any will do.
  std::optional<ObjectIndex> object;
  /// The pickups that the player must hold.
  std::vector<ObjectIndex> needs;
  std::int64_t points = 0;
  /// The kinematic objects to start or open, and those to stop or close.
  std::vector<ObjectIndex> start;
  std::vector<ObjectIndex> stop;
  /// The index of the character to swap to.
  std::optional<std::uint32_t> swap;
  bool respawn = false;
  std::optional<Vec3> launch;
  /// Picks one of the triggers of a model.
  std::optional<std::string> event_name;
};

/// Rules by the event that fires them. Those for one event are in the level's order.
using RuleTable = std::multimap<GameEventType, CompiledRule>;

// The level.

/// Checks the triggers that rules name. `validate` cannot, since it does not open models.
[[nodiscard]] std::optional<Error> check_trigger_rules(const Level& level, const LevelWorld& built);

[[nodiscard]] ObjectIndex object_count(const Game& game);
[[nodiscard]] const ObjectInfo& object_info(const Game& game, ObjectIndex object);
/// The level object that owns a solid, or nothing for a stale id.
[[nodiscard]] std::optional<ObjectIndex> object_of_solid(const Game& game, ObjectId solid);
/// The convex parts of a model's triggers: of the one whose events have this name, or else of all.
[[nodiscard]] std::vector<SensorId> trigger_parts(const Game& game, ObjectIndex object,
                                                  const std::optional<std::string>& event_name = {});
/// What events call a sensor.
[[nodiscard]] const std::string& sensor_name(const Game& game, SensorId sensor);
/// Null for a static object.
[[nodiscard]] const MotionTrack* motion_track(const Game& game, ObjectIndex object);
[[nodiscard]] const RuleTable& rule_table(const Game& game);
/// The settings of each character that the player can be, by character index.
[[nodiscard]] std::vector<CharacterSettings> character_settings(const Game& game);
/// False where the up direction depends on the position, as on a planet.
[[nodiscard]] bool has_fixed_up(const Game& game);
/// Roughly how many bytes a snapshot takes.
[[nodiscard]] std::size_t snapshot_size(const Game& game);

// The current state.

/// The index of the character that the player is now.
[[nodiscard]] std::uint32_t character_index(const Game& game);
/// How far from its body the player can `use` an object.
[[nodiscard]] double use_reach(const Game& game);
/// The object must have a motion track.
[[nodiscard]] const MotionClock& motion_clock(const Game& game, ObjectIndex object);
/// The AABB of an object where it is now, or where it would be at `pose`.
[[nodiscard]] Bounds object_bounds(const Game& game, ObjectIndex object, const std::optional<Transform>& pose = {});
/// The same for a part of a trigger, where it is now.
[[nodiscard]] Bounds part_bounds(const Game& game, SensorId part);
/// The object must be a sensor.
[[nodiscard]] const Sensor& object_sensor(const Game& game, ObjectIndex object);
/// The sensors whose AABBs touch `region`, in the level's order.
[[nodiscard]] std::vector<ObjectIndex> sensors_touching(const Game& game, const Bounds& region);

}  // namespace surefoot::game
