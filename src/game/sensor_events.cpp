#include "game/sensor_events.hpp"

#include "base/linear.hpp"
#include "game/rules.hpp"
#include "level/shapes.hpp"

namespace surefoot::game {
namespace {

Capsule capsule_of(const SphereShape& sphere, const Vec3& usual_center) {
  const Vec3 center = sphere.center.value_or(usual_center);
  return {center, center, sphere.radius};
}

Capsule capsule_of(const CapsuleShape& capsule, const Vec3& usual_center) {
  const Vec3 center = capsule.center.value_or(usual_center);
  const Vec3 half_axis = unit_y * (capsule.height / 2 - capsule.radius);
  return {center - half_axis, center + half_axis, capsule.radius};
}

SensorRole sensor_role(Role role) {
  switch (role) {
    case Role::pickup:
      return SensorRole::pickup;
    case Role::hazard:
      return SensorRole::hazard;
    case Role::goal:
    case Role::checkpoint:  // Like a goal, it is reported for each entry and not on leaving.
      return SensorRole::goal;
    default:
      return SensorRole::trigger;
  }
}

GameEventType game_type(EventType type) {
  switch (type) {
    case EventType::jumped:
      return GameEventType::jumped;
    case EventType::landed:
      return GameEventType::landed;
    case EventType::ceiling:
      return GameEventType::ceiling;
    case EventType::stuck:
      return GameEventType::stuck;
    case EventType::respawn:
      return GameEventType::respawn;
    case EventType::crushed:
      break;
  }
  return GameEventType::crushed;
}

GameEventType game_type(SensorEventType type, Role role) {
  switch (type) {
    case SensorEventType::enter:
      return GameEventType::enter;
    case SensorEventType::exit:
      return GameEventType::exit;
    case SensorEventType::pickup:
      return GameEventType::pickup;
    case SensorEventType::hit:
      return GameEventType::hit;
    case SensorEventType::near_miss:
      return GameEventType::near_miss;
    case SensorEventType::goal:
      break;
  }
  return role == Role::checkpoint ? GameEventType::checkpoint : GameEventType::goal;
}

void raise_sensor_event(GameData& game, const SensorEvent& sensed) {
  const Sensor& sensor = *game.sensors.find(sensed.sensor);
  const auto object = static_cast<ObjectIndex>(sensor.user_data);
  const Entity& entity = game.compiled.entities[object];
  const GameEventType type = game_type(sensed.type, entity.role);
  if (type == GameEventType::goal) game.state.has_reached_goal = true;
  if (type == GameEventType::checkpoint) {
    PlayerState& player = game.state.player;
    player.body.spawn = entity.spawn.value_or(sensor.transform.position);
    player.body.spawn_forward = player.body.forward;
  }
  raise_event(game, {type, sensed.fraction, object, entity.name, sensed.clearance});
}

void raise_step_event(GameData& game, const Event& step_event) {
  // The controller has already respawned the body. The game does it again, since the fall may have passed a checkpoint.
  if (step_event.type == EventType::respawn) {
    game.respawn_is_due = true;
    return;
  }
  GameEvent event{game_type(step_event.type), step_event.fraction, game.object_of_solid(step_event.object)};
  if (event.object) event.name = game.compiled.entities[*event.object].name;
  raise_event(game, event);
}

}  // namespace

Sensor sensor_of(const LevelObject& object, ObjectIndex index) {
  return {sensor_role(role_of(object)), *level::lower_to<SensorShape>(object.shape), transform_of(object),
          object.near_miss.value_or(0), index};
}

Travel travel_of(const GameData& game, const StepResult& step) {
  const CompiledCharacter& character = game.character();
  const CharacterState& body = game.state.player.body;
  if (!character.hit_shape) return travel_of(character.settings, body, step);
  const double height = step.crouched_height.value_or(body.height);
  const auto as_capsule = [&](const auto& shape) { return capsule_of(shape, unit_y * (height / 2)); };
  return travel_of(std::visit(as_capsule, *character.hit_shape), body, step);
}

void keep_sensor_overlaps(GameData& game, const Travel& old_body) {
  game.state.sensor_memory.swap_body(old_body);
  for (const GameEvent& event : game.events) {
    if (event.type != GameEventType::exit || !event.object) continue;
    game.state.sensor_memory.note_exit_before_swap(game.compiled.entities[*event.object].sensor);
  }
}

void raise_tick_events(GameData& game) {
  const bool sweeps =
      game.sensors.size() > 0 && game.sweep.start(game.sensors, game.state.sensor_memory, travel_of(game, game.step));
  const auto sweep_until = [&](double fraction) {
    while (sweeps && !game.respawn_is_due) {
      const auto sensed = game.sweep.next(fraction);
      if (!sensed) break;
      raise_sensor_event(game, *sensed);
    }
  };
  for (const Event& step_event : game.step.events) {
    sweep_until(step_event.type == EventType::respawn ? 1 : step_event.fraction);
    if (game.respawn_is_due) return;
    raise_step_event(game, step_event);
  }
  sweep_until(1);
}

}  // namespace surefoot::game
