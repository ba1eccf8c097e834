#include "probes/gait.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "character/buttons.hpp"
#include "math/tolerances.hpp"

namespace surefoot::probes {
namespace {

double gravity_of(const Gait& gait) { return gait.body.measures.tidy(gait.settings.gravity / square(gait.body.rate)); }

}  // namespace

void Gait::steer(const Input& input, bool on_ground) const {
  if (memory.take_off_speed > 0) return;
  Vec3 stick = horizontal(body.space.frame.vector_to_local(input.move));
  if (length_squared(stick) > 1) stick = normalized(stick);
  const bool is_low = input.crouch || body.height() < settings.height;
  const double speed = is_low ? settings.crouch_speed : input.walk ? settings.walk_speed : settings.run_speed;
  const Vec3 wish = stick * (speed / body.rate);
  const Vec3 change = wish - horizontal(velocity);
  const double greatest = greatest_speed_change(settings, on_ground, 1 / body.rate) / body.rate;
  const Vec3 level = length(change) <= greatest ? wish : horizontal(velocity) + change * (greatest / length(change));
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
  const double uncut = velocity.y;
  cut_jump(settings, button, memory, velocity.y);
  if (remainder && velocity.y != uncut) *remainder *= settings.jump_cut;
  return remainder;
}

void Gait::apply_gravity() const {
  velocity.y = body.measures.tidy(std::max(velocity.y - gravity_of(*this), -settings.max_fall_speed / body.rate));
}

void Gait::land() const {
  velocity.y = 0;
  // A running jump is faster than the run that it came from, to which the body goes back.
  const double speed = std::exchange(memory.take_off_speed, 0);
  if (speed > 0) velocity = body.measures.tidy(normalized(velocity) * (speed / body.rate));
}

}  // namespace surefoot::probes
