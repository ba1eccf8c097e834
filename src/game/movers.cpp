#include "game/movers.hpp"

namespace surefoot::game {

void put(GameData& game, ObjectIndex object, const Transform& pose) {
  const Entity& thing = game.setup.things[object];
  // The only error left is for an object that has run off beyond the largest coordinate, where nothing can meet it.
  if (thing.role == Role::solid) {
    for (const ObjectId part : thing.parts) game.world.set_transform(part, pose);
  } else {
    game.sensors.set_transform(thing.sensor, pose);
  }
}

void move_movers(GameData& game) {
  game.world.next_tick();
  game.sensors.next_tick();
  for (Movement& posed : game.state.posed) posed.from = posed.to;
  for (std::size_t index = 0; index < game.setup.movers.size(); ++index) {
    const KinematicObject& mover = game.setup.movers[index];
    MotionClock& clock = game.state.clocks[index];
    mover.course.advance(clock);
    if (clock.now == clock.before) continue;
    const Movement movement = mover.course.movement_of(clock);
    if (set_movement(game, mover.object, movement)) put(game, mover.object, movement.to);
  }
}

void restore_movers(GameData& game, const GameState& state) {
  for (std::size_t index = 0; index < game.setup.movers.size(); ++index) {
    const KinematicObject& mover = game.setup.movers[index];
    const MotionClock& clock = game.state.clocks[index];
    const std::int64_t wanted = state.clocks[index].now;
    const bool rests_there = clock.direction == 0 && clock.before == wanted && clock.now == wanted;
    if (mover.posed) {
      put(game, mover.object, state.posed[*mover.posed].to);
    } else if (!rests_there) {
      put(game, mover.object, mover.course.pose_at(wanted));
    }
  }
}

std::optional<Error> set_movement(GameData& game, ObjectIndex object, const Movement& movement) {
  const Entity& thing = game.setup.things[object];
  if (thing.role != Role::solid) return game.sensors.set_movement(thing.sensor, movement);
  for (const ObjectId part : thing.parts) {
    if (auto error = game.world.set_movement(part, movement)) return error;
  }
  return std::nullopt;
}

Movement movement_of(const GameData& game, ObjectIndex object) {
  const Entity& thing = game.setup.things[object];
  if (!thing.mover) return {thing.home, thing.home};
  const KinematicObject& mover = game.setup.movers[*thing.mover];
  return mover.posed ? game.state.posed[*mover.posed] : mover.course.movement_of(game.state.clocks[*thing.mover]);
}

const KinematicObject* mover_of(const CompiledLevel& setup, ObjectIndex object) {
  if (object >= setup.things.size()) return nullptr;
  const std::optional<std::uint32_t> index = setup.things[object].mover;
  return index ? &setup.movers[*index] : nullptr;
}

void start(GameData& game, ObjectIndex object) {
  if (const auto index = game.setup.things[object].mover) {
    game.setup.movers[*index].course.start(game.state.clocks[*index]);
  }
}

void stop(GameData& game, ObjectIndex object) {
  if (const auto index = game.setup.things[object].mover) {
    game.setup.movers[*index].course.stop(game.state.clocks[*index]);
  }
}

}  // namespace surefoot::game
