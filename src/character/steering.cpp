#include "character/steering.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {
namespace {

struct Ramp {
  Vec3 mean;
  Vec3 end;
};

/// A velocity that changes steadily towards a target, by at most `greatest_change`, and then holds.
Ramp ramp(const Vec3& start, const Vec3& target, double greatest_change) {
  if (greatest_change == 0) return {start, start};
  const Vec3 change = target - start;
  const double needed = length(change);
  if (needed <= greatest_change) return {target - change * (needed / greatest_change / 2), target};
  const Vec3 made = change * (greatest_change / needed);
  return {start + made * 0.5, start + made};
}

}  // namespace

void steer(const CharacterSettings& settings, const Vec3& wish, double dt, Motion& motion) {
  const double control = motion.support ? 1 : settings.air_control;
  const double fastest = std::max({settings.run_speed, settings.walk_speed, settings.crouch_speed});
  const double top_speed = settings.run_speed > 0 ? settings.run_speed : fastest;
  const double full_change = settings.run_up_time > 0 ? top_speed * dt / settings.run_up_time : infinity;

  Vec3 target = wish;
  const Vec3 velocity = horizontal(motion.velocity);
  if (motion.slide_normal != Vec3{}) {
    // A slide cannot be braked, or pushing at a steep slope would hang the body on it.
    const Vec3 downhill = normalized(horizontal(motion.slide_normal));
    target += downhill * std::max(dot(velocity - wish, downhill), 0.0);
  }
  const auto [mean, end] = ramp(velocity, target, control > 0 ? control * full_change : 0);
  motion.travel = mean * dt;
  motion.velocity = {end.x, motion.velocity.y, end.z};
}

bool handle_jump(const CharacterSettings& settings, bool button, double dt, CharacterState::Memory& memory,
                 Motion& motion) {
  const bool pressed = button && !memory.jump_held;
  const bool wanted = pressed || memory.jump_buffer_left > 0;
  const bool jumps = wanted && (motion.support || memory.coyote_left > 0) && settings.jump_height > 0;
  memory.jump_held = button;
  memory.jump_buffer_left = std::max((pressed ? settings.jump_buffer_time : memory.jump_buffer_left) - dt, 0.0);
  memory.coyote_left = std::max(memory.coyote_left - dt, 0.0);

  if (jumps) {
    if (motion.support) motion.velocity = along_surface(motion.velocity, motion.support->surface_normal);
    motion.velocity.y = std::sqrt(2 * settings.gravity * settings.jump_height);
    motion.support.reset();
    memory.jump_buffer_left = 0;
    memory.coyote_left = 0;
    memory.jump_rising = true;
  }
  memory.jump_rising = memory.jump_rising && motion.velocity.y > 0;
  if (memory.jump_rising && !button) {
    motion.velocity.y *= settings.jump_cut;
    memory.jump_rising = false;
  }
  return jumps;
}

void apply_gravity(const CharacterSettings& settings, double dt, double share, Motion& motion) {
  const double start = std::max(motion.velocity.y, -settings.max_fall_speed);
  const double full_change = settings.gravity * dt * share;
  const double end = std::max(start - full_change, -settings.max_fall_speed);
  const auto [mean, last] = ramp({0, start, 0}, {0, end, 0}, full_change);
  motion.travel.y = mean.y * dt;
  motion.velocity.y = last.y;
}

}  // namespace surefoot
