#include "game/sensor_events.hpp"

#include <array>

#include "base/linear.hpp"
#include "game/rules.hpp"
#include "level/shapes.hpp"

namespace surefoot::game {
namespace {

/// The role must be a sensor's. A checkpoint is a goal, since both are reported on entry and not on leaving.
SensorRole sensor_role(Role role) {
  if (role == Role::pickup) return SensorRole::pickup;
  if (role == Role::hazard) return SensorRole::hazard;
  return role == Role::trigger ? SensorRole::trigger : SensorRole::goal;
}

GameEventType game_type(EventType type) {
  using enum GameEventType;
  constexpr std::array by_step_type{jumped, landed, ceiling, stuck, respawn, crushed, dashed};
  static_assert(by_step_type.size() == static_cast<std::size_t>(EventType::dashed) + 1);
  return by_step_type[static_cast<std::size_t>(type)];
}

GameEventType game_type(SensorEventType type, Role role) {
  using enum GameEventType;
  const std::array by_sensor_type{enter, exit, pickup, hit, near_miss, role == Role::checkpoint ? checkpoint : goal};
  static_assert(by_sensor_type.size() == static_cast<std::size_t>(SensorEventType::goal) + 1);
  return by_sensor_type[static_cast<std::size_t>(type)];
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
  raise_event(game, {type, sensed.fraction, object, game.compiled.sensor_names[sensed.sensor], sensed.clearance});
}

void raise_step_event(GameData& game, const Event& step_event) {
  // The controller has already respawned the body. The game does it again, since the fall may have passed a checkpoint.
  if (step_event.type == EventType::respawn) {
    game.respawn_is_due = true;
    return;
  }
  GameEvent event{game_type(step_event.type), step_event.fraction, game.object_of_solid(step_event.object)};
  event.speed = step_event.speed;
  if (event.object) event.name = game.compiled.entities[*event.object].name;
  raise_event(game, event);
}

}  // namespace

Result<Sensor> sensor_of(const LevelObject& object, ObjectIndex index) {
  const Result<SensorShape> shape = level::sensor_shape_of(object.shape);
  if (!shape) return shape.error();
  return Sensor{sensor_role(role_of(object)), *shape, transform_of(object),
                object.near_miss.value_or(0), index,  object.layers.value_or(Sensor{}.layers)};
}

Travel travel_of(const GameData& game, const StepResult& step) {
  const CompiledCharacter& character = game.character();
  const CharacterState& body = game.state.player.body;
  const Vec3 middle = unit_y * (step.crouched_height.value_or(body.height) / 2);
  Travel travel = character.hit_shape ? travel_of(level::capsule_of(*character.hit_shape, middle), body, step)
                                      : travel_of(character.settings, body, step);
  travel.layers = character.senses;
  return travel;
}

void keep_sensor_overlaps(GameData& game, const Travel& old_body) {
  game.state.sensor_memory.swap_body(old_body);
  for (const GameEvent& event : game.events) {
    if (event.type != GameEventType::exit || !event.object) continue;
    const Entity& entity = game.compiled.entities[*event.object];
    if (is_sensor(entity.role)) game.state.sensor_memory.note_exit_before_swap(entity.sensor);
    for (const SensorId trigger : entity.triggers) {
      if (game.compiled.sensor_names[trigger] == event.name) game.state.sensor_memory.note_exit_before_swap(trigger);
    }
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
