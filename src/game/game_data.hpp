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

namespace surefoot {
namespace game {

/// One of the level's objects.
struct Entity {
  std::string name;
  Role role = Role::solid;
  Transform base_pose;
  /// The one that its role calls for.
  ObjectId solid;
  SensorId sensor = 0;
  /// All its solids. Only a set of boxes has more than the one.
  std::vector<ObjectId> solids;
  /// Its place in `CompiledLevel::movers`.
  std::optional<std::uint32_t> kinematic;
  std::optional<Vec3> spawn;
  /// Whether a rule on `use` names it.
  bool is_usable = false;
};

struct KinematicObject {
  ObjectIndex object = 0;
  MotionTrack track;
  /// Its place in `GameState::posed`, if the game's code poses it.
  std::optional<std::uint32_t> posed;
};

struct CompiledCharacter {
  std::string name;
  CharacterSettings settings;
  CameraSettings camera;
  std::optional<LevelHitShape> hit_shape;
  double reach = 0;
};

/// A level's rule, with its names looked up.
struct CompiledRule {
  std::optional<ObjectIndex> object;
  std::vector<SensorId> needs;
  std::int64_t points = 0;
  std::vector<ObjectIndex> start;
  std::vector<ObjectIndex> stop;
  std::optional<std::uint32_t> swap;
  bool respawn = false;
};

/// What never changes once a game has started.
struct CompiledLevel {
  double tick_rate = default_tick_rate;
  std::optional<LevelUp> up;
  std::vector<Entity> entities;
  std::map<std::string, ObjectIndex, std::less<>> by_name;
  std::vector<KinematicObject> kinematics;
  std::vector<CompiledCharacter> characters;
  /// Those on one event are in the level's order.
  std::multimap<GameEventType, CompiledRule> rules;
  std::vector<ObjectIndex> usable_solids;
  std::vector<ObjectIndex> usable_sensors;

  [[nodiscard]] std::optional<std::uint32_t> find_character(std::string_view name) const;
};

struct PlayerState {
  CharacterState body;
  PlayerPose before_tick;
  /// Places in `CompiledLevel::characters`. They differ while a swap waits for room.
  std::uint32_t character = 0;
  std::uint32_t wanted_character = 0;
  bool use_held = false;

  friend bool operator==(const PlayerState&, const PlayerState&) = default;
};

}  // namespace game

/// What a snapshot holds.
struct GameState {
  /// Of the level, to tell a snapshot that does not fit.
  std::size_t character_count = 0;
  std::size_t sensor_count = 0;

  std::uint64_t ticks = 0;
  std::int64_t score = 0;
  bool has_reached_goal = false;
  game::PlayerState player;
  /// In the order of `CompiledLevel::movers`.
  std::vector<game::MotionClock> clocks;
  /// The last tick's movement of each object that the game's code poses.
  std::vector<Movement> posed;
  SensorMemory sensor_memory;

  friend bool operator==(const GameState&, const GameState&) = default;
};

struct GameData {
  game::CompiledLevel compiled;
  GameState state;

  /// The poses in these two follow from the state.
  World world;
  Sensors sensors;

  // Nothing below outlives a tick.
  PlayerInput input;
  StepResult step;
  std::vector<GameEvent> events;
  bool respawn_is_due = false;
  Scratch scratch{1};
  SensorSweep sweep;
  /// Has room for every solid, if any can be used.
  std::vector<WorldSeparation> within_reach;

  [[nodiscard]] const game::CompiledCharacter& character() const { return compiled.characters[state.player.character]; }
};

}  // namespace surefoot
