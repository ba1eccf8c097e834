#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/inspection.hpp"
#include "game/motion_track.hpp"
#include "surefoot/game.hpp"
#include "surefoot/sensors.hpp"

// The private data of a `Game`. Tools see it only through inspection.hpp.

namespace surefoot {
namespace game {

/// One of the level's objects at run time: a solid, a volume or a sensor.
struct Entity : ObjectInfo {
  /// The pose that the level gives it. A motion is relative to this.
  Transform base_pose;
  /// Only for a sensor.
  SensorId sensor = 0;
  /// For a model, the sensors that its triggers became.
  std::vector<SensorId> triggers;
  /// Its index in `CompiledLevel::kinematics`, if it has a motion.
  std::optional<std::uint32_t> kinematic;
  /// For a checkpoint, the respawn position.
  std::optional<Vec3> spawn;
  /// Whether a rule on `use` names it.
  bool is_usable = false;
};

/// An object with a motion: a moving platform, a door or a moving sensor.
struct KinematicObject {
  ObjectIndex object = 0;
  MotionTrack track;
  /// Its index in `GameState::posed`, if the game's hooks pose it.
  std::optional<std::uint32_t> posed;
};

struct CompiledCharacter {
  std::string name;
  CharacterSettings settings;
  CameraSettings camera;
  std::optional<LevelHitShape> hit_shape;
  double reach = 0;
  Layers senses = all_layers;
};

/// The level in the form that play uses. It never changes once a game has started.
struct CompiledLevel {
  double tick_rate = default_tick_rate;
  std::optional<LevelUp> up;
  std::vector<Entity> entities;
  std::map<std::string, ObjectIndex, std::less<>> by_name;
  /// What events call each sensor: its object, or "object/trigger" for one in a model.
  std::vector<std::string> sensor_names;
  std::vector<KinematicObject> kinematics;
  std::vector<CompiledCharacter> characters;
  /// Keeps alive what the characters' settings point to.
  std::vector<std::shared_ptr<const Mode>> modes;
  RuleTable rules;
  std::vector<ObjectIndex> usable_solids;
  std::vector<ObjectIndex> usable_sensors;

  [[nodiscard]] std::optional<std::uint32_t> find_character(std::string_view name) const;
};

struct PlayerState {
  CharacterState body;
  /// The pose that drawing interpolates from.
  PlayerPose before_tick;
  /// Indices into `CompiledLevel::characters`. They differ while a swap waits for room.
  std::uint32_t character = 0;
  std::uint32_t wanted_character = 0;
  bool use_held = false;

  friend bool operator==(const PlayerState&, const PlayerState&) = default;
};

}  // namespace game

/// Everything that changes in play. A snapshot is a copy of it.
struct GameState {
  /// These let `restore` refuse a snapshot of another level.
  std::size_t character_count = 0;
  std::size_t sensor_count = 0;

  std::uint64_t ticks = 0;
  std::int64_t score = 0;
  bool has_reached_goal = false;
  game::PlayerState player;
  /// In the order of `CompiledLevel::kinematics`.
  std::vector<game::MotionClock> clocks;
  /// The last tick's movement of each object that the game's hooks pose.
  std::vector<Movement> posed;
  SensorMemory sensor_memory;

  friend bool operator==(const GameState&, const GameState&) = default;
};

struct GameData {
  game::CompiledLevel compiled;
  GameState state;

  /// The poses in these two are derived from `state`, so a snapshot leaves them out.
  World world;
  Sensors sensors;

  // Nothing below outlives a tick.
  PlayerInput input;
  /// Where there are modes, the player and the kinematic objects as the tick began, in case a mode spoils it.
  GameState before_tick;
  StepResult step;
  std::vector<GameEvent> events;
  bool respawn_is_due = false;
  Scratch scratch{1};
  SensorSweep sweep;
  /// The buffer for the overlap query of `use`. It is empty if no solid is usable.
  std::vector<WorldSeparation> within_reach;

  [[nodiscard]] const game::CompiledCharacter& character() const { return compiled.characters[state.player.character]; }
  [[nodiscard]] bool holds(ObjectIndex pickup) const {
    return state.sensor_memory.holds(compiled.entities[pickup].sensor);
  }

  [[nodiscard]] std::optional<ObjectIndex> object_of_solid(ObjectId id) const {
    const Object* solid = world.find(id);
    return solid != nullptr ? std::optional(static_cast<ObjectIndex>(solid->options.user_data)) : std::nullopt;
  }
};

}  // namespace surefoot
