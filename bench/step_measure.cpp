#include "bench/step_measure.hpp"

#include <cmath>

#include "scenes/random.hpp"

namespace surefoot::bench {
namespace {

constexpr double dt = 1.0 / tick_rate;
constexpr int warm_up_ticks = tick_rate / 2;

/// Directions that are each held for half a second to two seconds. They never depend on where a body is, so every
/// library gets the same ones.
class Wander {
 public:
  explicit Wander(std::size_t count) : headings_(count) {}

  void next_tick() {
    for (Heading& heading : headings_) {
      if (--heading.ticks_left > 0) continue;
      const double degrees = random_.between(0, 360);
      heading = {{cos_degrees(degrees), 0, sin_degrees(degrees)}, tick_rate / 2 + random_.below(tick_rate * 3 / 2)};
    }
  }

  [[nodiscard]] const Vec3& direction(std::size_t character) const { return headings_[character].direction; }

 private:
  struct Heading {
    Vec3 direction;
    int ticks_left = 0;
  };

  scenes::Random random_{2};
  std::vector<Heading> headings_;
};

/// One library's crowd and its tally.
class Run {
 public:
  Run(Stage& stage, const Course& course)
      : course_(course),
        crowd_(stage.crowd(runner_settings(), course.spawns)),
        wander_(course.spawns.size()),
        positions_(course.spawns) {}

  void warm_up(int ticks) {
    Tally unused;
    for (int tick = 0; tick < ticks; ++tick) play_tick(unused);
  }

  void play_round() {
    // The other libraries have had the caches since the last round.
    warm_up(1);
    for (int tick = 0; tick < ticks_per_round; ++tick) play_tick(tally_);
  }

  [[nodiscard]] StepFigures figures() const {
    return {tally_.stopwatch.timing(), tally_.distance, tally_.grounded_steps / tally_.steps, tally_.respawns};
  }

 private:
  struct Tally {
    Stopwatch stopwatch;
    double distance = 0;
    double steps = 0;
    double grounded_steps = 0;
    int respawns = 0;
  };

  void play_tick(Tally& tally) {
    wander_.next_tick();
    tally.stopwatch.time_each(
        positions_.size(), [&](std::size_t character) { crowd_->step(character, wander_.direction(character), dt); });
    for (std::size_t character = 0; character < positions_.size(); ++character) follow(character, tally);
  }

  void follow(std::size_t character, Tally& tally) {
    const Vec3 moved = crowd_->position(character) - positions_[character];
    tally.distance += std::hypot(moved.x, moved.z);
    ++tally.steps;
    if (crowd_->grounded(character)) ++tally.grounded_steps;
    if (course_.is_left_at(crowd_->position(character))) {
      crowd_->place(character, course_.spawns[character]);
      ++tally.respawns;
    }
    positions_[character] = crowd_->position(character);
  }

  const Course& course_;
  std::unique_ptr<Crowd> crowd_;
  Wander wander_;
  std::vector<Vec3> positions_;
  Tally tally_;
};

}  // namespace

std::vector<StepFigures> measure_steps(std::span<const std::unique_ptr<Stage>> stages, const Course& course,
                                       int rounds) {
  std::vector<Run> runs;
  for (const auto& stage : stages) runs.emplace_back(*stage, course).warm_up(warm_up_ticks);

  // Short turns, so that a slow spell of the machine falls on every library.
  for (int round = 0; round < rounds; ++round) {
    for (Run& run : runs) run.play_round();
  }

  std::vector<StepFigures> figures;
  figures.reserve(runs.size());
  for (const Run& run : runs) figures.push_back(run.figures());
  return figures;
}

}  // namespace surefoot::bench
