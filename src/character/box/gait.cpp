#include "character/box/gait.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/buttons.hpp"
#include "character/momentum.hpp"

namespace surefoot::probes {
namespace {

double gravity_of(const Gait& gait) { return gait.body.measures.tidy(gait.settings.gravity / square(gait.body.rate)); }

}  // namespace

void Gait::steer(const Input& input, bool on_ground) const {
  if (memory.take_off_speed > 0) return;
  const Frame& frame = body.space.frame;
  const Vec3 wish = wished_velocity(settings, input, frame, body.height(), on_ground);
  const Vec3 level =
      steer_level(settings, frame, horizontal(velocity) * body.rate, wish, on_ground, 1 / body.rate, memory).end /
      body.rate;
  velocity = body.measures.tidy({level.x, velocity.y, level.z});
}

std::optional<double> Gait::handle_jump(bool button, bool on_ground) const {
  const Measures& measures = body.measures;
  const double stride = measures.tidy(length(horizontal(velocity)));
  const RunningJump* running = stride > 0 && body.box.running_jump ? &*body.box.running_jump : nullptr;
  std::optional<double> remainder;
  if (starts_jump(settings, button, 1 / body.rate, on_ground, running != nullptr || settings.jump_height > 0, memory)) {
    if (running != nullptr) {
      const double forward = running->forward * stride / body.box.speed_unit;
      const auto scaled = [&](double figure) {
        return std::min(figure * running->scale, tolerance::largest_coordinate);
      };
      velocity = measures.tidy(body.forward() * scaled(forward) + unit_y * scaled(running->up));
      memory.take_off_speed = stride * body.rate;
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
  if (remainder) memory.jump_speed = velocity.y * body.rate;
  if (const double cut = cut_jump(settings, button, memory.jump_speed); cut > 0) {
    velocity.y = measures.tidy(velocity.y - cut / body.rate);
    if (remainder) *remainder *= settings.jump_cut;
  }
  return remainder;
}

void Gait::apply_gravity() const {
  memory.jump_speed = std::max(memory.jump_speed - gravity_of(*this) * body.rate, 0.0);
  velocity.y = body.measures.tidy(std::max(velocity.y - gravity_of(*this), -settings.max_fall_speed / body.rate));
}

void Gait::end_rise() const {
  velocity.y = 0;
  memory.jump_speed = 0;
}

void Gait::land() const {
  end_rise();
  // A running jump is faster than the run that it came from, to which the body goes back.
  const double speed = std::exchange(memory.take_off_speed, 0);
  if (speed > 0) velocity = body.measures.tidy(normalized(velocity) * (speed / body.rate));
}

}  // namespace surefoot::probes
