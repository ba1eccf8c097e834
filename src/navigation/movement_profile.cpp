#include "navigation/movement_profile.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "surefoot/character.hpp"

namespace surefoot::navigation {
namespace {

/// A run-up or a jump is measured for at most this long.
constexpr double max_trial_seconds = 8;

}  // namespace

MovementProfile::MovementProfile(const CharacterSettings& character, double tick_rate, std::uint32_t character_index)
    : settings(character), index(character_index), cell_size(std::max(1.5 * character.radius, character.height / 6)) {
  CharacterSettings trial_settings = character;
  trial_settings.kill_y = -infinity;
  trial_settings.filter = {};
  trial_settings.modes = {};
  const double dt = 1 / tick_rate;
  const double width = 4 * (character.height + character.run_speed * (max_trial_seconds + dt));
  World ground;
  static_cast<void>(ground.add(Box{{width, character.height, width}}, {{0, -character.height / 2, 0}}));
  const World empty;
  Scratch scratch(1);
  CharacterState body = place(ground, trial_settings, {}, unit_y, scratch);
  const auto play = [&](const World& world, CharacterState& state, const Input& input) {
    const double before = state.position.x;
    step(world, trial_settings, state, input, dt, scratch);
    return state.position.x - before;
  };

  const Input run{.move = {1, 0, 0}};
  first_tick_speed = max_speed = play(ground, body, run);
  ground_acceleration = body.velocity.x * dt;
  for (double time = 0; time < std::min(character.run_up_time, max_trial_seconds); time += dt) {
    max_speed = play(ground, body, run);
  }
  run_up_length = body.position.x - max_speed;
  if (run_up_length > 0) stopping_throttle = std::min(std::sqrt(0.75 * cell_size / run_up_length), 1.0);

  const Vec3 start = body.position;
  const Input jump{.move = {1, 0, 0}, .jump = true};
  play(ground, body, jump);
  CharacterState braking = body;
  play(empty, braking, {.jump = true});
  air_acceleration = std::max(body.velocity.x - braking.velocity.x, 0.0) * dt;
  do {
    arc_.push_back(body.position - start);
    if (arc_.back().y > apex) {
      apex = arc_.back().y;
      apex_tick_ = arc_.size() - 1;
    }
    play(empty, body, jump);
  } while (arc_.back().y > -2 * (apex + character.height) && static_cast<double>(arc_.size()) * dt < max_trial_seconds);
  reach_height = apex;
  has_air_control = air_acceleration * air_ticks(0) > max_speed;
}

std::size_t MovementProfile::landing_tick(double rise) const {
  const auto falling = arc_.begin() + static_cast<std::ptrdiff_t>(apex_tick_);
  const auto below = std::partition_point(falling + 1, arc_.end(), [=](const Vec3& at) { return at.y >= rise; });
  return static_cast<std::size_t>(below - arc_.begin()) - 1;
}

double MovementProfile::jump_range(double rise, double speed) const {
  if (max_speed <= 0) return 0;
  const double ticks = air_ticks(rise);
  const double deficit = std::max(max_speed - speed, 0.0);
  const double accelerating_ticks = air_acceleration > 0 ? std::min(deficit / air_acceleration, ticks) : ticks;
  const double lost = accelerating_ticks * (deficit - air_acceleration * accelerating_ticks / 2);
  return jump_range(rise) * (1 - lost / (max_speed * ticks));
}

}  // namespace surefoot::navigation
