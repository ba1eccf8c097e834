#include "game/inspection.hpp"

#include <algorithm>
#include <variant>

#include "base/linear.hpp"
#include "game/game_data.hpp"
#include "game/kinematic_objects.hpp"
#include "sensors/sensor_bounds.hpp"

namespace surefoot::game {

ObjectIndex object_count(const Game& game) { return static_cast<ObjectIndex>(game.data().compiled.entities.size()); }
const ObjectInfo& object_info(const Game& game, ObjectIndex object) { return game.data().compiled.entities[object]; }
const RuleTable& rule_table(const Game& game) { return game.data().compiled.rules; }

std::optional<ObjectIndex> object_of_solid(const Game& game, ObjectId solid) {
  return game.data().object_of_solid(solid);
}

std::vector<SensorId> trigger_parts(const Game& game, ObjectIndex object,
                                    const std::optional<std::string>& event_name) {
  std::vector<SensorId> parts = game.data().compiled.entities[object].triggers;
  if (event_name) std::erase_if(parts, [&](SensorId part) { return sensor_name(game, part) != *event_name; });
  return parts;
}

const std::string& sensor_name(const Game& game, SensorId sensor) { return game.data().compiled.sensor_names[sensor]; }

const MotionTrack* motion_track(const Game& game, ObjectIndex object) {
  const KinematicObject* kinematic = find_kinematic(game.data().compiled, object);
  return kinematic != nullptr ? &kinematic->track : nullptr;
}

std::vector<CharacterSettings> character_settings(const Game& game) {
  std::vector<CharacterSettings> settings;
  for (const CompiledCharacter& character : game.data().compiled.characters) settings.push_back(character.settings);
  return settings;
}

bool has_fixed_up(const Game& game) {
  const std::optional<LevelUp>& up = game.data().compiled.up;
  return !up || std::holds_alternative<FixedUp>(*up);
}

std::size_t snapshot_size(const Game& game) {
  const GameState& state = game.data().state;
  return sizeof(state) + state.sensor_count * sizeof(SensorMemory::Visit) + state.clocks.size() * sizeof(MotionClock);
}

std::uint32_t character_index(const Game& game) { return game.data().state.player.character; }
double use_reach(const Game& game) { return game.data().character().reach; }

const MotionClock& motion_clock(const Game& game, ObjectIndex object) {
  return game.data().state.clocks[*game.data().compiled.entities[object].kinematic];
}

Bounds object_bounds(const Game& game, ObjectIndex object, const std::optional<Transform>& pose) {
  const GameData& data = game.data();
  const Entity& entity = data.compiled.entities[object];
  if (is_sensor(entity.role)) {
    return sensor_bounds_at(data.sensors, entity.sensor, pose.value_or(object_sensor(game, object).transform));
  }
  Bounds bounds;
  for (const ObjectId id : entity.solids) {
    const Object& solid = *data.world.find(id);
    bounds = merged(bounds, bounds_of(solid.shape, pose.value_or(solid.transform)));
  }
  return bounds;
}

Bounds part_bounds(const Game& game, SensorId part) {
  const Sensors& sensors = game.data().sensors;
  return sensor_bounds_at(sensors, part, sensors.find(part)->transform);
}

const Sensor& object_sensor(const Game& game, ObjectIndex object) {
  return *game.data().sensors.find(game.data().compiled.entities[object].sensor);
}

std::vector<ObjectIndex> sensors_touching(const Game& game, const Bounds& region) {
  const Sensors& sensors = game.data().sensors;
  std::vector<ObjectIndex> objects;
  for_each_sensor_touching(
      sensors, region, [&](const Sensor& sensor) { objects.push_back(static_cast<ObjectIndex>(sensor.user_data)); });
  std::ranges::sort(objects);
  return objects;
}

}  // namespace surefoot::game
