#include "surefoot/phases.hpp"

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "game/game_data.hpp"
#include "game/kinematic_objects.hpp"
#include "game/player.hpp"
#include "game/rules.hpp"

namespace surefoot {
namespace {

enum class MotionKind : bool { platform, door };

/// Starts or stops an object, if its motion is of this kind.
bool command(GameData& game, ObjectIndex object, MotionKind kind, bool running) {
  const game::KinematicObject* kinematic = game::find_kinematic(game.compiled, object);
  if (kinematic == nullptr || kinematic->posed || kinematic->track.is_door() != (kind == MotionKind::door))
    return false;
  game::set_running(game, object, running);
  return true;
}

}  // namespace

std::uint64_t Phase::tick() const { return data_.state.ticks + 1; }

PlayerInput& InputPhase::input() { return data().input; }

std::optional<Error> MoverPhase::move_to(ObjectIndex object, const Vec3& position, const Rotation& rotation) {
  const game::KinematicObject* kinematic = game::find_kinematic(data().compiled, object);
  const auto name = [&] { return "objects[" + std::to_string(object) + "]"; };
  if (kinematic == nullptr || !kinematic->posed) return Error{name() + R"(.motion: must be of the type "posed")"};
  Movement& posed = data().state.posed[*kinematic->posed];
  const Movement wanted{posed.from, {position, rotation, posed.from.scale}};
  if (const auto error = game::set_movement(data(), object, wanted)) return Error{name() + '.' + error->message};
  posed = wanted;
  return std::nullopt;
}

bool CharacterPhase::launch(const Vec3& velocity) {
  return surefoot::launch(data().character().settings, data().state.player.body, velocity);
}

bool CharacterPhase::jump(double height) { return surefoot::jump(data().state.player.body, height); }
bool CharacterPhase::start_move(const TimedMove& move) { return surefoot::start_move(data().state.player.body, move); }
bool CharacterPhase::teleport(const Vec3& position) { return game::teleport_player(data(), position); }

bool CharacterPhase::set_velocity(const Vec3& velocity) {
  if (!is_usable(velocity)) return false;
  data().state.player.body.velocity = velocity;
  return true;
}

bool CharacterPhase::set_up(const Vec3& up) {
  if (!is_usable(up) || length(up) < tolerance::smallest_size) return false;
  data().state.player.body.up = normalized(up);
  return true;
}

std::span<const Leg> SensorPhase::legs() const { return data().step.legs; }
std::span<const Contact> SensorPhase::contacts() const { return data().step.contacts; }

std::span<const GameEvent> RulePhase::events() const { return data().events; }
void RulePhase::add_points(std::int64_t points) { game::add_points(data().state, points); }

bool RulePhase::open(ObjectIndex door) { return command(data(), door, MotionKind::door, true); }
bool RulePhase::close(ObjectIndex door) { return command(data(), door, MotionKind::door, false); }
bool RulePhase::start(ObjectIndex mover) { return command(data(), mover, MotionKind::platform, true); }
bool RulePhase::stop(ObjectIndex mover) { return command(data(), mover, MotionKind::platform, false); }

bool RulePhase::set_spawn(const Vec3& position) {
  if (!is_usable(position)) return false;
  data().state.player.body.spawn = position;
  return true;
}

void RulePhase::respawn() { data().respawn_is_due = true; }

bool RulePhase::swap_to(std::string_view character) {
  const auto index = data().compiled.find_character(character);
  if (index) data().state.player.wanted_character = *index;
  return index.has_value();
}

}  // namespace surefoot
