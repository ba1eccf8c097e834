#include "planner/agility.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "surefoot/character.hpp"

namespace surefoot::planner {
namespace {

/// In seconds. A run-up or a jump that lasts longer is measured only so far.
constexpr double longest_trial = 8;

}  // namespace

Agility::Agility(const CharacterSettings& character, double tick_rate)
    : settings(character), cell(std::max(1.5 * character.radius, character.height / 6)) {
  CharacterSettings trial = character;
  trial.kill_y = -infinity;
  trial.filter = {};
  const double dt = 1 / tick_rate;
  const double width = 4 * (character.height + character.run_speed * (longest_trial + dt));
  World ground;
  static_cast<void>(ground.add(Box{{width, character.height, width}}, {{0, -character.height / 2, 0}}));
  const World sky;
  Scratch scratch(1);
  CharacterState body = place(ground, trial, {}, unit_y, scratch);
  const auto play = [&](const World& world, CharacterState& state, const Input& input) {
    const double before = state.position.x;
    step(world, trial, state, input, dt, scratch);
    return state.position.x - before;
  };

  const Input run{.move = {1, 0, 0}};
  first_stride = stride = play(ground, body, run);
  ground_acceleration = body.velocity.x * dt;
  for (double time = 0; time < std::min(character.run_up_time, longest_trial); time += dt) {
    stride = play(ground, body, run);
  }
  run_up_length = body.position.x - stride;
  if (run_up_length > 0) careful_share = std::min(std::sqrt(0.75 * cell / run_up_length), 1.0);

  const Vec3 start = body.position;
  const Input jump{.move = {1, 0, 0}, .jump = true};
  play(ground, body, jump);
  CharacterState braking = body;
  play(sky, braking, {.jump = true});
  air_acceleration = std::max(body.velocity.x - braking.velocity.x, 0.0) * dt;
  do {
    arc_.push_back(body.position - start);
    if (arc_.back().y > apex) {
      apex = arc_.back().y;
      apex_tick_ = arc_.size() - 1;
    }
    play(sky, body, jump);
  } while (arc_.back().y > -2 * (apex + character.height) && static_cast<double>(arc_.size()) * dt < longest_trial);
  steers = air_acceleration * air_ticks(0) > stride;
}

std::size_t Agility::landing(double rise) const {
  const auto falling = arc_.begin() + static_cast<std::ptrdiff_t>(apex_tick_);
  const auto below = std::partition_point(falling + 1, arc_.end(), [=](const Vec3& at) { return at.y >= rise; });
  return static_cast<std::size_t>(below - arc_.begin()) - 1;
}

double Agility::reach(double rise, double speed) const {
  if (stride <= 0) return 0;
  const double ticks = air_ticks(rise);
  const double lack = std::max(stride - speed, 0.0);
  const double catching_up = air_acceleration > 0 ? std::min(lack / air_acceleration, ticks) : ticks;
  const double lost = catching_up * (lack - air_acceleration * catching_up / 2);
  return reach(rise) * (1 - lost / (stride * ticks));
}

}  // namespace surefoot::planner
