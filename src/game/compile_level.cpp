#include "game/compile_level.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/linear.hpp"
#include "game/kinematic_objects.hpp"
#include "game/own_modes.hpp"
#include "game/player.hpp"
#include "game/sensor_events.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "level/validate.hpp"
#include "sensors/sensor_bounds.hpp"
#include "surefoot/find_spawn.hpp"

// `build_world` validates the level first, so every name that is looked up here exists.

namespace surefoot::game {
namespace {

/// In body heights: far enough for a fall to be seen as one, and near enough not to keep the player waiting.
constexpr double fall_before_respawn = 4;
/// In body heights: about an arm's length.
constexpr double default_reach = 0.5;
/// The capacity reserved for a tick's events. A tick with more allocates, and loses none.
constexpr std::size_t expected_events = 1024;

Error object_error(const Level& level, std::size_t index, const std::string& cause) {
  return level::to_error({level::object_path(level, index), cause}, level.file);
}

void add_kinematic(GameData& game, ObjectIndex object, const LevelMotion& motion) {
  Entity& entity = game.compiled.entities[object];
  entity.kinematic = static_cast<std::uint32_t>(game.compiled.kinematics.size());
  KinematicObject kinematic{object, MotionTrack(motion, entity.base_pose, game.compiled.tick_rate), std::nullopt};
  if (kinematic.track.is_posed()) {
    kinematic.posed = static_cast<std::uint32_t>(game.state.posed.size());
    game.state.posed.push_back({entity.base_pose, entity.base_pose});
  }
  game.state.clocks.push_back(kinematic.track.initial_clock());
  game.compiled.kinematics.push_back(std::move(kinematic));
}

/// What would spoil a trace's list of events becomes '_'.
std::string trigger_name(const std::string& object, std::string trigger) {
  std::ranges::replace_if(
      trigger, [](unsigned char c) { return c == '|' || c < ' ' || c == '\x7f'; }, '_');
  return object.empty() || trigger.empty() ? object + trigger : object + '/' + trigger;
}

Result<SensorId> add_sensor(GameData& game, const Result<Sensor>& sensor, const std::string& name) {
  if (!sensor) return sensor.error();
  game.compiled.sensor_names.push_back(name);
  return game.sensors.add(*sensor);
}

/// A model's triggers that share a name are the parts of one.
std::optional<Error> add_triggers(GameData& game, Entity& entity, ObjectIndex index,
                                  const std::vector<ModelTrigger>& triggers) {
  std::map<std::string, std::vector<SensorId>> parts;
  for (const auto& [name, hull] : triggers) {
    const std::string event_name = trigger_name(entity.name, name);
    const auto sensor = add_sensor(game, Sensor{SensorRole::trigger, hull, entity.base_pose, 0, index}, event_name);
    if (!sensor) return sensor.error();
    entity.triggers.push_back(*sensor);
    parts[event_name].push_back(*sensor);
  }
  for (const auto& [name, ids] : parts) join_triggers(game.sensors, ids);
  return std::nullopt;
}

std::optional<Error> add_entities(GameData& game, const Level& level, const LevelWorld& built) {
  for (ObjectIndex index = 0; index < level.objects.size(); ++index) {
    const LevelObject& object = level.objects[index];
    Entity entity{{object.name, role_of(object), built.parts[index]}, transform_of(object)};
    entity.spawn = object.spawn;
    if (is_sensor(entity.role)) {
      const auto sensor = add_sensor(game, sensor_of(object, index), object.name);
      if (!sensor) return object_error(level, index, sensor.error().message);
      entity.sensor = *sensor;
    }
    if (const auto error = add_triggers(game, entity, index, built.triggers[index]))
      return object_error(level, index, error->message);
    game.compiled.entities.push_back(std::move(entity));
    if (!object.name.empty()) game.compiled.by_name.emplace(object.name, index);
    if (object.motion) add_kinematic(game, index, *object.motion);
  }
  game.sensors.optimize();
  return std::nullopt;
}

/// Tries the first tick of each motion, so that one which is too fast is an error at load time and not a glitch in
/// play.
std::optional<Error> check_motion_speeds(GameData& game, const Level& level) {
  for (const KinematicObject& kinematic : game.compiled.kinematics) {
    if (const auto error = set_movement(game, kinematic.object, kinematic.track.movement_of({.now = 1}))) {
      return object_error(level, kinematic.object, "motion: is too fast for the tick rate (" + error->message + ")");
    }
    teleport(game, kinematic.object, kinematic.track.pose_at(0));
  }
  return std::nullopt;
}

std::vector<ObjectIndex> pickups_named(const CompiledLevel& compiled, const std::vector<std::string>& names) {
  std::vector<ObjectIndex> pickups;
  for (const std::string& name : names) pickups.push_back(compiled.by_name.at(name));
  return pickups;
}

std::optional<Error> add_needs(GameData& game, const Level& level) {
  for (std::size_t index = 0; index < level.objects.size(); ++index) {
    if (level.objects[index].needs.empty()) continue;
    Entity& entity = game.compiled.entities[index];
    entity.needs = pickups_named(game.compiled, level.objects[index].needs);
    std::vector<SensorId> sensors;
    for (const ObjectIndex pickup : entity.needs) sensors.push_back(game.compiled.entities[pickup].sensor);
    if (const auto error = game.sensors.set_needs(entity.sensor, sensors)) {
      return object_error(level, index, error->message);
    }
  }
  return std::nullopt;
}

CompiledRule rule_of(const LevelRule& stated, const CompiledLevel& compiled) {
  CompiledRule rule{.needs = pickups_named(compiled, stated.needs),
                    .points = stated.points.value_or(0),
                    .respawn = stated.respawn.value_or(false),
                    .launch = stated.launch};
  if (stated.object) rule.object = compiled.by_name.at(*stated.object);
  if (stated.trigger) rule.event_name = trigger_name(*stated.object, *stated.trigger);
  for (const auto& name : {stated.open, stated.start}) {
    if (name) rule.start.push_back(compiled.by_name.at(*name));
  }
  for (const auto& name : {stated.close, stated.stop}) {
    if (name) rule.stop.push_back(compiled.by_name.at(*name));
  }
  if (stated.swap) rule.swap = compiled.find_character(*stated.swap);
  return rule;
}

/// Why a rule on `enter` or `exit` can never fire, given its object's triggers.
std::optional<std::string> trigger_fault(const LevelRule& rule, const std::vector<ModelTrigger>& triggers) {
  const std::string object = io::quote(*rule.object);
  if (triggers.empty()) return object + " is not a model with a trigger";
  if (!rule.trigger) return std::nullopt;
  std::vector<std::string_view> names;
  for (const ModelTrigger& trigger : triggers) {
    if (trigger_name({}, trigger.name) == trigger_name({}, *rule.trigger)) return std::nullopt;
    if (!trigger.name.empty()) names.emplace_back(trigger.name);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return object + " has no trigger called " + io::quote(*rule.trigger) + "; " +
         (names.empty() ? "its triggers have no names" : io::suggestion(*rule.trigger, names));
}

void add_rules(GameData& game, const Level& level) {
  CompiledLevel& compiled = game.compiled;
  for (const LevelRule& stated : level.rules) {
    const CompiledRule& rule = compiled.rules.emplace(stated.on, rule_of(stated, compiled))->second;
    if (stated.on != GameEventType::use || !rule.object) continue;
    Entity& entity = compiled.entities[*rule.object];
    if (std::exchange(entity.is_usable, true)) continue;
    if (entity.role == Role::solid) {
      compiled.usable_solids.push_back(*rule.object);
      game.within_reach.resize(game.world.size());
    } else {
      compiled.usable_sensors.push_back(*rule.object);
    }
  }
}

CompiledCharacter character_of(LevelCharacter stated, const Level& level) {
  if (!stated.kill_y) stated.kill_y = level.kill_y;
  const CharacterSettings settings = settings_of(stated);
  return {stated.name,
          settings,
          camera_settings_of(stated),
          stated.hit_shape,
          stated.reach.value_or(settings.probes ? 0 : default_reach * settings.height),
          stated.senses.value_or(all_layers)};
}

void add_characters(GameData& game, const Level& level) {
  const LevelCharacter first = player_character(level);
  if (level.characters.empty()) game.compiled.characters.push_back(character_of(first, level));
  for (const LevelCharacter& stated : level.characters) game.compiled.characters.push_back(character_of(stated, level));
  PlayerState& player = game.state.player;
  player.character = player.wanted_character = game.compiled.find_character(first.name).value_or(0);
}

/// How far along `axis` an AABB begins.
double lowest_along(const Vec3& axis, const Bounds& bounds) {
  return dot(greater(axis, {}), bounds.low) + dot(lesser(axis, {}), bounds.high);
}

/// The least height that the player can reach without falling out, or -infinity if up is not fixed.
double lowest_playable_height(const GameData& game, const Level& level, const Bounds& solids, const Vec3& spawn) {
  if (solids.empty() || (level.up && !std::holds_alternative<FixedUp>(*level.up))) return -infinity;
  const Vec3 up = kill_axis_of(level);
  double lowest = std::min(lowest_along(up, solids), dot(spawn, up));
  for (const Entity& entity : game.compiled.entities) {
    if (entity.role == Role::checkpoint)
      lowest = std::min(lowest, dot(entity.spawn.value_or(entity.base_pose.position), up));
    if (!entity.kinematic && volume_of(entity.role) == Volume::none) continue;
    const double max_descent = entity.kinematic ? game.compiled.kinematics[*entity.kinematic].track.max_descent(up) : 0;
    for (const ObjectId part : entity.solids) {
      const Object& solid = *game.world.find(part);
      const Bounds bounds = bounds_of(solid.shape, solid.transform);
      if (!bounds.empty()) lowest = std::min(lowest, lowest_along(up, bounds) - max_descent);
    }
  }
  return lowest;
}

Result<SpawnPoint> spawn_for(const GameData& game, const Level& level, const Bounds& solids) {
  if (level.player.position) return SpawnPoint{*level.player.position};
  if (solids.empty()) return SpawnPoint{};
  const LevelUp up = level.up.value_or(FixedUp{});
  if (const auto found = find_spawn(game.world, solids, game.character().settings, up)) return *found;
  return level::to_error({{}, "found no ground with room to stand on, so the player needs a stated position"},
                         level.file);
}

std::optional<Error> add_player(GameData& game, const Level& level, const Bounds& solids) {
  const auto spawn = spawn_for(game, level, solids);
  if (!spawn) return spawn.error();
  const double lowest = lowest_playable_height(game, level, solids, spawn->position);
  for (CompiledCharacter& character : game.compiled.characters) {
    CharacterSettings& settings = character.settings;
    if (settings.kill_y == -infinity) settings.kill_y = lowest - fall_before_respawn * settings.height;
  }
  place_player(game, spawn->position, level.player.facing.value_or(spawn->facing));
  game.state.player.body.kill_axis = kill_axis_of(level);
  game.state.player.body.velocity = level.player.velocity.value_or(Vec3{});
  return std::nullopt;
}

}  // namespace

std::optional<std::uint32_t> CompiledLevel::find_character(std::string_view name) const {
  const auto found = std::ranges::find(characters, name, &CompiledCharacter::name);
  if (found == characters.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - characters.begin());
}

std::optional<Error> check_trigger_rules(const Level& level, const LevelWorld& built) {
  std::map<std::string_view, std::size_t> by_name;
  for (std::size_t index = 0; index < level.objects.size(); ++index) by_name.emplace(level.objects[index].name, index);
  for (std::size_t index = 0; index < level.rules.size(); ++index) {
    const LevelRule& rule = level.rules[index];
    if (!rule.object || (rule.on != GameEventType::enter && rule.on != GameEventType::exit)) continue;
    const std::size_t object = by_name.at(*rule.object);
    if (role_of(level.objects[object]) == Role::trigger && !rule.trigger) continue;
    if (const auto fault = trigger_fault(rule, built.triggers[object])) {
      const auto path = level::JsonPath().field("rules").item(index).field(rule.trigger ? "trigger" : "object");
      return level::to_error({path, *fault}, level.file);
    }
  }
  return std::nullopt;
}

Result<std::unique_ptr<GameData>> compile_level(const Level& level) {
  auto solids = build_world(level);
  if (!solids) return solids.error();
  auto game = std::make_unique<GameData>();
  game->world = std::move(solids->world);
  game->compiled.tick_rate = level.tick_rate.value_or(default_tick_rate);
  game->compiled.up = level.up;
  if (auto error = add_entities(*game, level, *solids)) return *error;
  if (auto error = add_needs(*game, level)) return *error;
  if (auto error = check_motion_speeds(*game, level)) return *error;
  add_characters(*game, level);
  if (auto error = attach_own_modes(*game, level)) return *error;
  if (auto error = check_trigger_rules(level, *solids)) return *error;
  add_rules(*game, level);
  if (auto error = add_player(*game, level, solids->bounds)) return *error;

  game->state.character_count = game->compiled.characters.size();
  game->state.sensor_count = game->sensors.size();
  game->state.sensor_memory = SensorMemory(game->sensors);
  game->sweep = SensorSweep(game->sensors);
  game->before_tick.clocks = game->state.clocks;
  game->before_tick.posed = game->state.posed;
  game->events.reserve(expected_events);
  return game;
}

}  // namespace surefoot::game
