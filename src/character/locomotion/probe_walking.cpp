#include "character/locomotion/probe_walking.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/locomotion/controls.hpp"
#include "character/locomotion/momentum.hpp"

namespace surefoot::probes {
namespace {

double gravity_of(const Gait& gait) {
  return gait.mover.tolerances.snap(gait.settings.gravity / square(gait.mover.rate));
}

}  // namespace

void Gait::steer(const Input& input, bool on_ground) const {
  if (memory.take_off_speed > 0) return;
  const Frame& frame = mover.geometry.frame;
  const Vec3 wish = wish_velocity(settings, input, frame, mover.height(), on_ground);
  const Vec3 level =
      steer_level(settings, frame, horizontal(velocity) * mover.rate, wish, on_ground, 1 / mover.rate, memory).end /
      mover.rate;
  velocity = mover.tolerances.snap({level.x, velocity.y, level.z});
}

std::optional<double> Gait::handle_jump(bool button, bool on_ground) const {
  const BoxTolerances& tolerances = mover.tolerances;
  const double stride = tolerances.snap(length(horizontal(velocity)));
  const RunningJump* running = stride > 0 && mover.box.running_jump ? &*mover.box.running_jump : nullptr;
  std::optional<double> remainder;
  if (starts_jump(settings, button, 1 / mover.rate, on_ground, running != nullptr || settings.jump_height > 0,
                  memory)) {
    if (running != nullptr) {
      const double forward = running->forward * stride / mover.box.speed_unit;
      const auto scaled = [&](double figure) {
        return std::min(figure * running->scale, tolerance::largest_coordinate);
      };
      velocity = tolerances.snap(mover.forward() * scaled(forward) + unit_y * scaled(running->up));
      memory.take_off_speed = stride * mover.rate;
      remainder = 0;
    } else {
      // Rises of n, n - 1, ... 1 times the gravity come nearest to the height. The first makes up the difference.
      const double gravity = gravity_of(*this);
      const bool falls = gravity > settings.jump_height * tolerance::parallel;
      const double ticks = falls ? std::max(std::floor(std::sqrt(2 * settings.jump_height / gravity + 0.25)), 1.0) : 1;
      velocity.y = gravity * ticks;
      remainder = settings.jump_height - gravity * (ticks * (ticks + 1) / 2);
    }
  }
  if (remainder) memory.jump_speed = velocity.y * mover.rate;
  if (const double cut = cut_jump(settings, button, memory.jump_speed); cut > 0) {
    velocity.y = tolerances.snap(velocity.y - cut / mover.rate);
    if (remainder) *remainder *= settings.jump_cut;
  }
  return remainder;
}

void Gait::apply_gravity() const {
  memory.jump_speed = std::max(memory.jump_speed - gravity_of(*this) * mover.rate, 0.0);
  velocity.y = mover.tolerances.snap(std::max(velocity.y - gravity_of(*this), -settings.max_fall_speed / mover.rate));
}

void Gait::end_rise() const {
  velocity.y = 0;
  memory.jump_speed = 0;
}

void Gait::land() const {
  end_rise();
  // A running jump is faster than the run that it came from, to which the body goes back.
  const double speed = std::exchange(memory.take_off_speed, 0);
  if (speed > 0) velocity = mover.tolerances.snap(normalized(velocity) * (speed / mover.rate));
}

}  // namespace surefoot::probes
