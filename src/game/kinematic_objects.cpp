#include "game/kinematic_objects.hpp"

namespace surefoot::game {

void teleport(GameData& game, ObjectIndex object, const Transform& pose) {
  const Entity& entity = game.compiled.entities[object];
  // Errors are ignored. The only possible one is a pose beyond the largest coordinate, where nothing can collide.
  if (!is_sensor(entity.role)) {
    for (const ObjectId part : entity.solids) game.world.set_transform(part, pose);
    for (const SensorId trigger : entity.triggers) game.sensors.set_transform(trigger, pose);
  } else {
    game.sensors.set_transform(entity.sensor, pose);
  }
}

void advance_kinematic_objects(GameData& game) {
  game.world.next_tick();
  game.sensors.next_tick();
  for (Movement& posed : game.state.posed) posed.from = posed.to;
  for (std::size_t index = 0; index < game.compiled.kinematics.size(); ++index) {
    const KinematicObject& kinematic = game.compiled.kinematics[index];
    MotionClock& clock = game.state.clocks[index];
    kinematic.track.advance(clock);
    if (clock.now == clock.before) continue;
    const Movement movement = kinematic.track.movement_of(clock);
    if (set_movement(game, kinematic.object, movement)) teleport(game, kinematic.object, movement.to);
  }
}

void restore_kinematic_objects(GameData& game, const GameState& state) {
  for (std::size_t index = 0; index < game.compiled.kinematics.size(); ++index) {
    const KinematicObject& kinematic = game.compiled.kinematics[index];
    const MotionClock& clock = game.state.clocks[index];
    const std::int64_t wanted = state.clocks[index].now;
    const bool is_already_there = clock.direction == 0 && clock.before == wanted && clock.now == wanted;
    if (kinematic.posed) {
      teleport(game, kinematic.object, state.posed[*kinematic.posed].to);
    } else if (!is_already_there) {
      teleport(game, kinematic.object, kinematic.track.pose_at(wanted));
    }
  }
}

std::optional<Error> set_movement(GameData& game, ObjectIndex object, const Movement& movement) {
  const Entity& entity = game.compiled.entities[object];
  if (is_sensor(entity.role)) return game.sensors.set_movement(entity.sensor, movement);
  for (const ObjectId part : entity.solids) {
    if (auto error = game.world.set_movement(part, movement)) return error;
  }
  for (const SensorId trigger : entity.triggers) {
    if (auto error = game.sensors.set_movement(trigger, movement)) return error;
  }
  return std::nullopt;
}

Movement movement_of(const GameData& game, ObjectIndex object) {
  const Entity& entity = game.compiled.entities[object];
  if (!entity.kinematic) return {entity.base_pose, entity.base_pose};
  const KinematicObject& kinematic = game.compiled.kinematics[*entity.kinematic];
  return kinematic.posed ? game.state.posed[*kinematic.posed]
                         : kinematic.track.movement_of(game.state.clocks[*entity.kinematic]);
}

const KinematicObject* find_kinematic(const CompiledLevel& compiled, ObjectIndex object) {
  if (object >= compiled.entities.size()) return nullptr;
  const std::optional<std::uint32_t> index = compiled.entities[object].kinematic;
  return index ? &compiled.kinematics[*index] : nullptr;
}

void set_running(GameData& game, ObjectIndex object, bool running) {
  const auto index = game.compiled.entities[object].kinematic;
  if (index) game.compiled.kinematics[*index].track.set_running(game.state.clocks[*index], running);
}

}  // namespace surefoot::game
