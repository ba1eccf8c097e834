#include "character/steering.hpp"

#include <algorithm>
#include <cmath>

#include "character/buttons.hpp"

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
  Vec3 target = wish;
  const Vec3 velocity = horizontal(motion.velocity);
  if (motion.slide_normal != Vec3{}) {
    // A slide cannot be braked, or pushing at a steep slope would hang the body on it.
    const Vec3 downhill = normalized(horizontal(motion.slide_normal));
    target += downhill * std::max(dot(velocity - wish, downhill), 0.0);
  }
  const auto [mean, end] = ramp(velocity, target, greatest_speed_change(settings, motion.support.has_value(), dt));
  motion.travel = mean * dt;
  motion.velocity = {end.x, motion.velocity.y, end.z};
}

bool handle_jump(const CharacterSettings& settings, bool button, double dt, CharacterState::Memory& memory,
                 Motion& motion) {
  const bool jumps = starts_jump(settings, button, dt, motion.support.has_value(), settings.jump_height > 0, memory);
  if (jumps) {
    if (motion.support) motion.velocity = along_surface(motion.velocity, motion.support->surface_normal);
    motion.velocity.y = std::sqrt(2 * settings.gravity * settings.jump_height);
    motion.support.reset();
  }
  cut_jump(settings, button, memory, motion.velocity.y);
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
