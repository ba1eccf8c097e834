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
  return std::max(least_braking_time,
                  settings.braking_time.value_or(settings.run_up_time) * (speed < top ? speed / top : 1));
}

/// How much of the body's run becomes momentum: all of it after a strong launch, and none after a small nudge.
double share_of_run_taken(double change, double run) {
  const double nudge = run / 8;
  const double launch = run / 2;
  return change >= launch ? 1 : std::max(change - nudge, 0.0) / (launch - nudge);
}

/// How much the speed may change in `dt` seconds, for a body that takes `time` to gain or lose its top speed.
double speed_change(const CharacterSettings& settings, const CharacterState::Memory& memory, const Traction& traction,
                    double time, double air_share, double dt) {
  // A body that turns at once would otherwise never slip.
  if (time == 0 && traction.grip < 1) time = CharacterSettings{}.run_up_time * (1 - traction.grip);
  const double control = traction.on_ground ? traction.grip : air_share;
  // A runner whose speeds are cut, as by a stun, brakes as hard as before.
  const double speed = std::max(top_speed(settings), memory.excess_speed);
  const double full_change = time > 0 ? speed * dt / time : infinity;
  return control > 0 ? control * full_change : 0;
}

/// A `ramp` that brakes for as long as the speed falls, and speeds up from then on.
VelocityRamp brake_then_ramp(const Vec3& start, const Vec3& target, double max_braking, double max_change) {
  const Vec3 change = target - start;
  const double needed = length(change);
  const double braking = needed > 0 ? std::clamp(-dot(start, change) / needed, 0.0, needed) : 0;
  if (braking == 0) return ramp(start, target, max_change);
  if (braking >= max_braking) return ramp(start, target, max_braking);
  const double share = braking / max_braking;
  const Vec3 slowest = target == Vec3{} ? target : start + change * (braking / needed);
  const VelocityRamp rest = ramp(slowest, target, max_change * (1 - share));
  return {(start + slowest) * (share / 2) + rest.mean * (1 - share), rest.end};
}

VelocityRamp steer_own(const CharacterSettings& settings, const Vec3& velocity, const Vec3& wish,
                       const Traction& traction, double dt, CharacterState::Memory& memory) {
  const bool is_too_fast = length_squared(velocity) > square(top_speed(settings) * (1 + tolerance::same_velocity));
  memory.excess_speed = is_too_fast ? std::max(memory.excess_speed, length(velocity)) : 0;
  const double max_change = max_speed_change(settings, memory, traction, dt);
  const bool steers_in_air = !traction.on_ground && wish != Vec3{};
  if ((!settings.braking_time && !settings.air_drag) || steers_in_air) return ramp(velocity, wish, max_change);
  const double max_braking =
      speed_change(settings, memory, traction, settings.braking_time.value_or(settings.run_up_time),
                   settings.air_drag.value_or(settings.air_control), dt);
  return brake_then_ramp(velocity, wish, max_braking, max_change);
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

void make_momentum(const CharacterSettings& settings, CharacterState& state) {
  CharacterState::Memory& memory = state.memory;
  const Vec3 own = state.velocity - state.ground_velocity;
  const Vec3 up = normalized(state.up);
  const Vec3 level = own - up * dot(own, up);
  memory.last_velocity = state.velocity;
  memory.momentum = length(level) > tolerance::same_velocity * length(own) ? level : Vec3{};
  memory.braking_time_left = braking_time(settings, length(memory.momentum));
  memory.jump_speed = memory.take_off_speed = 0;
  if (dot(own, up) > 0) memory.coyote_left = 0;
}

double max_speed_change(const CharacterSettings& settings, const CharacterState::Memory& memory,
                        const Traction& traction, double dt) {
  return speed_change(settings, memory, traction, settings.run_up_time, settings.air_control, dt);
}

VelocityRamp steer_level(const CharacterSettings& settings, const Frame& frame, const Vec3& velocity, const Vec3& wish,
                         const Traction& traction, double dt, CharacterState::Memory& memory) {
  if (memory.momentum == Vec3{}) return steer_own(settings, velocity, wish, traction, dt, memory);
  const Vec3 momentum = horizontal(frame.vector_to_local(memory.momentum));
  const double speed = length(momentum);
  const Vec3 way = normalized(momentum);
  const double agreement = dot(wish, way);

  // In the air only a stick that is held against the momentum brakes it.
  const double opposition = agreement < 0 ? -agreement / std::max(top_speed(settings), -agreement) : 0;
  const double braked_time = dt * (traction.on_ground ? traction.grip : settings.air_control * opposition);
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
  const VelocityRamp own = steer_own(settings, velocity - momentum, own_wish, traction, dt, memory);
  return {own.mean + braked.mean, own.end + braked.end};
}

VelocityRamp steer_on(const Surface& surface, const Vec3& normal, const CharacterSettings& settings, const Frame& frame,
                      const Vec3& velocity, Vec3 wish, double dt, CharacterState::Memory& memory) {
  wish = wish * surface.speed_scale;
  const Traction traction{true, surface.grip};
  const double pull = surface.grip < 1 ? settings.gravity * (length(horizontal(normal)) - surface.grip * normal.y) : 0;
  if (!(pull > 0)) return steer_level(settings, frame, velocity, wish, traction, dt, memory);
  // Friction is in the pull already, so only a stick that is held uphill works against the slide.
  const Vec3 downhill = normalized(horizontal(normal));
  if (dot(wish, downhill) >= 0) wish += downhill * std::max(dot(velocity - wish, downhill), 0.0);
  const auto [mean, end] = steer_level(settings, frame, velocity, wish, traction, dt, memory);
  return {mean + downhill * (pull * dt / 2), end + downhill * (pull * dt)};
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
