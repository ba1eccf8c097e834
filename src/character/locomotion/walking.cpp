#include "character/locomotion/walking.hpp"

#include <algorithm>
#include <cmath>

#include "character/locomotion/controls.hpp"
#include "character/locomotion/momentum.hpp"

namespace surefoot {
namespace {

/// A jump on the way up a slope clears it by at least this share of `jump_height`.
constexpr double uphill_clearance = 1.0 / 3;

/// The share of a move up a slope for which the ground really rises with it. A ramp that ends in a drop counts in full,
/// since it throws the body.
template <class Mover>
double share_of_slope(Mover& mover, const Vec3& move) {
  constexpr int strides = 4;
  const auto& tolerances = mover.tolerances;
  const MoverCheckpoint start = mover.checkpoint();
  double highest = 0;
  bool is_on_slope = true;
  for (int made = 0; made < strides; ++made) {
    const auto hit = mover.advance(Purpose::ground, move / strides).hit;
    const double climbed = mover.position().y - start.position.y;
    const auto drop = mover.drop_within(climbed + tolerances.step_height);
    if (is_on_slope && (hit ? is_walkable(tolerances, *hit) : !drop)) highest = move.y;
    if (drop) highest = std::max(highest, climbed - *drop);
    if (hit || !drop) break;
    is_on_slope = *drop <= tolerances.touch_gap;
  }
  mover.rewind(start);
  return std::min(highest / move.y, 1.0);
}

/// How fast the ground will rise under a body that jumps from it, over the first `seconds` of the jump. Any rise that
/// is slower than `least` counts as none.
template <class Mover>
double rise_of_ground(const CharacterSettings& settings, const CharacterState::Memory& memory, Mover& mover,
                      const typename Mover::Motion& motion, double seconds, double least) {
  const Vec3& slope = walked_normal(*motion.support);
  // A run's speed is measured along the ground, so after take-off the same stick raises the horizontal speed.
  const Vec3 level = ramp(horizontal(along_surface(motion.velocity, slope)), motion.velocity,
                          max_speed_change(settings, memory, {}, seconds))
                         .mean;
  const double rise = rise_in_plane(level, slope);
  return rise > least ? rise * share_of_slope(mover, (level + unit_y * rise) * seconds) : 0;
}

/// `rise` is the upward speed that a jump in the air builds on.
template <class Mover>
void take_off(CharacterTick<Mover>& tick, double height, double rise) {
  const CharacterSettings& settings = tick.settings;
  auto& motion = tick.motion;
  const double usual = std::sqrt(2 * settings.gravity * height);
  const double to_clear = usual * std::sqrt(uphill_clearance);
  if (motion.support) {
    if (settings.gravity > 0)
      rise = rise_of_ground(settings, tick.state.memory, tick.mover, motion, to_clear / settings.gravity,
                            usual - to_clear);
    motion.velocity = along_surface(motion.velocity, walked_normal(*motion.support));
    motion.support.reset();
  }
  motion.velocity.y = std::max(usual, rise + to_clear);
  motion.jump_speed = motion.velocity.y - rise;
}

template <class Mover>
void steer_body(CharacterTick<Mover>& tick, const Input& input) {
  auto& motion = tick.motion;
  const Vec3 velocity = horizontal(motion.velocity);
  Vec3 wish = wish_velocity(tick, input);
  if (motion.slide_normal != Vec3{}) {
    // A slide cannot be braked, or pushing at a steep slope would hang the body on it.
    const Vec3 downhill = normalized(horizontal(motion.slide_normal));
    wish += downhill * std::max(dot(velocity - wish, downhill), 0.0);
  }
  const auto [mean, end] = steer(tick, velocity, wish, tick.dt);
  motion.travel = mean * tick.dt;
  motion.velocity = {end.x, motion.velocity.y, end.z};
}

/// Starts a jump, cuts one short or buffers a press. Returns true if a jump started.
template <class Mover>
bool handle_jump(CharacterTick<Mover>& tick, bool button) {
  const CharacterSettings& settings = tick.settings;
  auto& motion = tick.motion;
  if (const double height = take_pending_jump(button, tick.state.memory); height > 0) {
    take_off(tick, height, 0);
    if (!button) motion.jump_speed = 0;
    return true;
  }
  const bool jumps =
      starts_jump(settings, button, tick.dt, motion.support.has_value(), settings.jump_height > 0, tick.state.memory);
  // A jump in coyote time keeps the upward speed with which the body ran off a ramp.
  if (jumps) take_off(tick, settings.jump_height, std::max(motion.velocity.y, 0.0));
  motion.velocity.y -= cut_jump(settings, button, motion.jump_speed);
  return jumps;
}

template <class Mover>
void lose_momentum_since(CharacterTick<Mover>& tick, const Vec3& velocity) {
  Vec3& momentum = tick.state.memory.momentum;
  if (momentum == Vec3{}) return;
  const Frame& frame = tick.mover.frame;
  lose_momentum(frame.vector_to_world(horizontal(velocity)), frame.vector_to_world(horizontal(tick.motion.velocity)),
                momentum);
}

}  // namespace

template <class Mover>
void WalkLocomotion<Mover>::begin_tick(CharacterTick<Mover>& tick) {
  begin_input_tick(tick, input_);
  tick.motion.jump_speed = tick.state.memory.jump_speed;
  jumped_ = !tick.state.stuck && handle_jump(tick, input_.jump);
  // The ground absorbs the part of a launch that points into it, and a jump from a slope turns some of a run upward.
  lose_momentum_since(tick, tick.mover.velocity_to_local(tick.own_velocity));
  steer_body(tick, input_);
  requested_ = tick.motion.velocity;
}

template <class Mover>
void WalkLocomotion<Mover>::request_move(CharacterTick<Mover>& tick) const {
  if (jumped_) tick.mover.report_event(EventType::jumped);
  if (!input_.crouch) tick.mover.resize(tick.settings.height);
}

template <class Mover>
void apply_gravity(CharacterTick<Mover>& tick, double gravity) {
  const CharacterSettings& settings = tick.settings;
  auto& motion = tick.motion;
  const double start = std::max(motion.velocity.y, -settings.max_fall_speed);
  const double full_change = gravity * tick.dt * tick.mover.time_left();
  const double end = std::max(start - full_change, -settings.max_fall_speed);
  const auto [mean, last] = ramp({0, start, 0}, {0, end, 0}, full_change);
  motion.travel.y = mean.y * tick.dt;
  set_rise(motion, last.y);
  motion.gravity = gravity;
  tick.mover.begin_arc(motion.travel.y - motion.velocity.y * tick.dt);
}

template <class Mover>
void WalkLocomotion<Mover>::end_move(CharacterTick<Mover>& tick) const {
  lose_momentum_since(tick, requested_);
}

template class WalkLocomotion<CapsuleMover>;
template class WalkLocomotion<BoxMover>;
template void apply_gravity(CapsuleTick& tick, double gravity);
template void apply_gravity(BoxTick& tick, double gravity);

}  // namespace surefoot
