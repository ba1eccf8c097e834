#include "character/locomotion/momentum.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

/// In seconds. The ground takes this long to brake a knock-back, even for a body that stops a run at once.
constexpr double least_braking_time = 0.25;

double top_speed(const CharacterSettings& settings) {
  return settings.run_speed > 0 ? settings.run_speed : std::max(settings.walk_speed, settings.crouch_speed);
}

/// A body that is slow to stop a run is as slow to stop a knock-back.
double braking_time(const CharacterSettings& settings, double speed) {
  const double top = top_speed(settings);
  return std::max(least_braking_time, settings.run_up_time * (speed < top ? speed / top : 1));
}

/// How much of the body's run becomes momentum: all of it after a strong launch, and none after a small nudge.
double share_of_run_taken(double change, double run) {
  const double nudge = run / 8;
  const double launch = run / 2;
  return change >= launch ? 1 : std::max(change - nudge, 0.0) / (launch - nudge);
}

VelocityRamp steer_own(const CharacterSettings& settings, const Vec3& velocity, const Vec3& wish, bool on_ground,
                       double dt, CharacterState::Memory& memory) {
  const bool is_too_fast = length_squared(velocity) > square(top_speed(settings) * (1 + tolerance::same_velocity));
  memory.excess_speed = is_too_fast ? std::max(memory.excess_speed, length(velocity)) : 0;
  return ramp(velocity, wish, max_speed_change(settings, memory, on_ground, dt));
}

}  // namespace

VelocityRamp ramp(const Vec3& start, const Vec3& target, double max_change) {
  if (max_change == 0) return {start, start};
  const Vec3 change = target - start;
  const double needed = length(change);
  if (needed <= max_change) return {target - change * (needed / max_change / 2), target};
  const Vec3 made = change * (max_change / needed);
  return {start + made * 0.5, start + made};
}

void detect_launch(const CharacterSettings& settings, const Vec3& own_velocity, double dt, CharacterState& state) {
  CharacterState::Memory& memory = state.memory;
  const Vec3 change = memory.just_placed ? own_velocity : state.velocity - memory.last_velocity;
  if (change == Vec3{}) return;
  const auto level = [&](const Vec3& velocity) { return velocity - state.up * dot(velocity, state.up); };
  // A game that turns the up direction may turn the velocity with it.
  const double slack = length(own_velocity) * (length(state.up - memory.last_up) + tolerance::same_velocity);
  const double rise = dot(change, state.up);
  // Games also change the velocity a little in every tick, for wind or drag. Steering goes on as usual under those.
  const bool only_slows = dot(change, own_velocity) <= length(change) * slack;
  if (only_slows || length(change) <= settings.gravity * dt + slack) {
    memory.jump_speed = std::max(memory.jump_speed + std::min(rise, 0.0), 0.0);
    lose_momentum(level(own_velocity - change), level(own_velocity), memory.momentum);
    return;
  }
  if (std::abs(rise) > slack) memory.jump_speed = 0;
  // A jump in coyote time would replace the launch's upward speed with its own.
  if (rise > slack) memory.coyote_left = 0;
  if (length(level(change)) <= slack) return;
  memory.take_off_speed = 0;
  const Vec3 run = level(own_velocity - change) - memory.momentum;
  memory.momentum += level(change) + run * share_of_run_taken(length(change), length(run));
  memory.braking_time_left = braking_time(settings, length(memory.momentum));
}

double max_speed_change(const CharacterSettings& settings, const CharacterState::Memory& memory, bool on_ground,
                        double dt) {
  const double control = on_ground ? 1 : settings.air_control;
  // A runner whose speeds are cut, as by a stun, brakes as hard as before.
  const double speed = std::max(top_speed(settings), memory.excess_speed);
  const double full_change = settings.run_up_time > 0 ? speed * dt / settings.run_up_time : infinity;
  return control > 0 ? control * full_change : 0;
}

VelocityRamp steer_level(const CharacterSettings& settings, const Frame& frame, const Vec3& velocity, const Vec3& wish,
                         bool on_ground, double dt, CharacterState::Memory& memory) {
  if (memory.momentum == Vec3{}) return steer_own(settings, velocity, wish, on_ground, dt, memory);
  const Vec3 momentum = horizontal(frame.vector_to_local(memory.momentum));
  const double speed = length(momentum);
  const Vec3 way = normalized(momentum);
  const double agreement = dot(wish, way);

  // In the air only a stick that is held against the momentum brakes it.
  const double opposition = agreement < 0 ? -agreement / std::max(top_speed(settings), -agreement) : 0;
  const double braked_time = dt * (on_ground ? 1 : settings.air_control * opposition);
  // What the stick asks for is not braked, and becomes the body's own.
  const Vec3 kept = way * std::clamp(agreement, 0.0, speed);
  const double share = braked_time > 0 ? braked_time / memory.braking_time_left : 0;
  const VelocityRamp braked = ramp(momentum, kept, speed * share);
  memory.braking_time_left = std::max(memory.braking_time_left - braked_time, 0.0);
  const bool is_spent = braked_time > 0 && (braked.end == kept || share >= 1);
  memory.momentum = is_spent ? Vec3{} : frame.vector_to_world(braked.end);

  // Against a momentum of twice its top speed the body cannot run at all, and against less it runs more slowly.
  const double overwhelmed = speed / std::max(2 * top_speed(settings), speed);
  const Vec3 own_wish = wish - way * (agreement < 0 ? agreement * overwhelmed : std::min(agreement, speed));
  const VelocityRamp own = steer_own(settings, velocity - momentum, own_wish, on_ground, dt, memory);
  return {own.mean + braked.mean, own.end + braked.end};
}

void lose_momentum(const Vec3& velocity_before, const Vec3& velocity_after, Vec3& momentum) {
  if (momentum == Vec3{} || velocity_before == velocity_after) return;
  const Vec3 loss = velocity_before - velocity_after;
  const Vec3 against = normalized(loss);
  momentum -= against * std::clamp(dot(momentum, against), 0.0, length(loss));
  // In a corner, what is left may be more than the body has.
  const Vec3 way = normalized(momentum);
  const double left = std::min(dot(velocity_after, way), length(momentum));
  momentum = left > tolerance::same_velocity * length(velocity_before) ? way * left : Vec3{};
}

}  // namespace surefoot
