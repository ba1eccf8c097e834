#include "character/locomotion/probe_walking.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/locomotion/controls.hpp"
#include "character/locomotion/momentum.hpp"
#include "character/locomotion/probe_rays.hpp"

namespace surefoot {
namespace {

double gravity_per_tick(const BoxTick& tick) {
  return tick.mover.tolerances.snap(tick.settings.gravity / square(tick.mover.rate));
}

void steer_box(BoxTick& tick, const Input& input) {
  const BoxMover& mover = tick.mover;
  Vec3& velocity = tick.motion.velocity;
  if (tick.state.memory.take_off_speed > 0) return;  // A running jump cannot be steered.
  const VelocityRamp ramped =
      steer(tick, horizontal(velocity) * mover.rate, wish_velocity(tick, input), 1 / mover.rate);
  const Vec3 level = ramped.end / mover.rate;
  velocity = mover.tolerances.snap({level.x, velocity.y, level.z});
}

void start_running_jump(BoxTick& tick, const RunningJump& jump, double stride) {
  const BoxMover& mover = tick.mover;
  const double forward = jump.forward * stride / mover.box.speed_unit;
  const auto scaled = [&](double figure) { return std::min(figure * jump.scale, tolerance::largest_coordinate); };
  tick.motion.velocity = mover.tolerances.snap(mover.forward() * scaled(forward) + unit_y * scaled(jump.up));
  tick.state.memory.take_off_speed = stride * mover.rate;
}

/// Rises of n, n - 1, ... 1 times the gravity come nearest to the jump's height. Returns the difference, which the
/// first tick makes up.
double start_standing_jump(BoxTick& tick, double height) {
  const double gravity = gravity_per_tick(tick);
  const bool falls = gravity > height * tolerance::parallel;
  const double ticks = falls ? std::max(std::floor(std::sqrt(2 * height / gravity + 0.25)), 1.0) : 1;
  tick.motion.velocity.y = gravity * ticks;
  return height - gravity * (ticks * (ticks + 1) / 2);
}

/// Starts a jump, cuts one short or buffers a press. Returns this tick's rise beyond what the velocity gives.
double handle_box_jump(BoxTick& tick, bool button) {
  BoxMover& mover = tick.mover;
  CharacterState::Memory& memory = tick.state.memory;
  Vec3& velocity = tick.motion.velocity;
  const double stride = mover.tolerances.snap(length(horizontal(velocity)));
  const bool is_running = stride > 0 && mover.box.running_jump;
  const bool has_jump = is_running || tick.settings.jump_height > 0;
  double extra_rise = 0;
  const double pending = take_pending_jump(button, memory);
  if (pending > 0 ||
      starts_jump(tick.settings, button, 1 / mover.rate, tick.motion.support.has_value(), has_jump, memory)) {
    if (is_running && pending == 0) {
      start_running_jump(tick, *mover.box.running_jump, stride);
    } else {
      extra_rise = start_standing_jump(tick, pending > 0 ? pending : tick.settings.jump_height);
    }
    memory.jump_speed = pending > 0 && !button ? 0 : velocity.y * mover.rate;
    tick.motion.support.reset();
    mover.report_event(EventType::jumped);
  }
  if (const double cut = cut_jump(tick.settings, button, memory.jump_speed); cut > 0) {
    velocity.y = mover.tolerances.snap(velocity.y - cut / mover.rate);
    extra_rise *= tick.settings.jump_cut;
  }
  return extra_rise;
}

}  // namespace

void request_probed_travel(BoxTick& tick, double extra_rise) {
  BoxMover& mover = tick.mover;
  BoxMotion& motion = tick.motion;
  if (!motion.support) {
    motion.travel = motion.velocity + unit_y * extra_rise;
    return;
  }
  motion.velocity.y = 0;
  motion.travel = motion.velocity;
  if (motion.travel == Vec3{}) return;
  const auto found = ProbeRays(mover, length(motion.travel), 0, Purpose::probe).cast_at_objects(motion.support->object);
  if (!found) return;
  const WorldHit& hit = found->hit;
  const double closing = -dot(mover.frame.vector_to_world(motion.travel), hit.normal) * mover.rate;
  tick.scratch.output.add({hit, hit.point, hit.normal, std::max(closing, 0.0), mover.time()});
  motion.travel = {};
}

void end_probed_move(BoxTick& tick) {
  CharacterState::Memory& memory = tick.state.memory;
  BoxMotion& motion = tick.motion;
  if (tick.state.stuck) {
    memory.momentum = {};
    return;
  }
  if (motion.hit_ceiling || motion.landed) motion.velocity.y = memory.jump_speed = 0;
  // A running jump is faster than the run that it came from, to which the body goes back on landing.
  if (const double speed = motion.landed ? std::exchange(memory.take_off_speed, 0) : 0; speed > 0) {
    motion.velocity = tick.mover.tolerances.snap(normalized(motion.velocity) * (speed / tick.mover.rate));
  }
  tick.mover.snap_to_grid();
}

void ProbeWalkLocomotion::begin_tick(BoxTick& tick) const {
  begin_input_tick(tick, input);
  if (tick.state.grounded) tick.state.memory.take_off_speed = 0;
}

void ProbeWalkLocomotion::request_move(BoxTick& tick) const {
  const CharacterSettings& settings = tick.settings;
  if (!input.crouch) tick.mover.resize(settings.height);
  steer_box(tick, input);
  const double extra_rise = handle_box_jump(tick, input.jump);
  const bool accelerates = tick.motion.velocity.y > -settings.max_fall_speed * tick.dt;
  if (accelerates) tick.mover.set_gravity(settings.gravity * tick.dt * tick.dt);
  request_probed_travel(tick, extra_rise);
}

void ProbeWalkLocomotion::end_tick(BoxTick& tick) {
  if (tick.motion.support || tick.state.stuck) return;
  const BoxMover& mover = tick.mover;
  const double gravity = gravity_per_tick(tick);
  double& rise = tick.motion.velocity.y;
  tick.state.memory.jump_speed = std::max(tick.state.memory.jump_speed - gravity * mover.rate, 0.0);
  rise = mover.tolerances.snap(std::max(rise - gravity, -tick.settings.max_fall_speed / mover.rate));
}

}  // namespace surefoot
