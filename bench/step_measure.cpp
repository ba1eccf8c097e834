#include "bench/step_measure.hpp"

#include <cmath>

#include "scenes/random.hpp"

namespace surefoot::bench {
namespace {

constexpr double dt = 1.0 / tick_rate;
/// Long enough for every body to land from its spawn.
constexpr int warm_up_ticks = tick_rate / 4;
/// Controllers differ in what they climb and how they slide, so they never reach quite the same places.
constexpr double step_leeway = 0.1;

/// Directions that are each held for half a second to two seconds. They never depend on where a body is, so every
/// library gets the same ones.
class Wander {
 public:
  explicit Wander(std::size_t count) : directions_(count), ticks_left_(count) {}

  void next_tick() {
    for (std::size_t index = 0; index < directions_.size(); ++index) {
      if (--ticks_left_[index] > 0) continue;
      const double degrees = random_.between(0, 360);
      directions_[index] = {cos_degrees(degrees), 0, sin_degrees(degrees)};
      ticks_left_[index] = tick_rate / 2 + random_.below(tick_rate * 3 / 2);
    }
  }

  [[nodiscard]] std::span<const Vec3> directions() const { return directions_; }

 private:
  scenes::Random random_{2};
  std::vector<Vec3> directions_;
  std::vector<int> ticks_left_;
};

class StepTrial final : public Trial {
 public:
  StepTrial(std::unique_ptr<Stage> stage, std::shared_ptr<const Subject> subject, const Course& course,
            const StepPlan& plan)
      : stage_(std::move(stage)),
        subject_(std::move(subject)),
        course_(course),
        plan_(plan),
        by_tick_(plan.by_tick || subject_->company == Company::blocking),
        runners_(stage_->runners(plan.body, course.spawns)),
        wander_(course.spawns.size()),
        positions_(course.spawns),
        tally_{Stopwatch(plan.clock)} {
    warm_up(warm_up_ticks);
  }

  void play_round() override {
    // The other libraries have had the caches since the last round.
    warm_up(1);
    for (int tick = 0; tick < ticks_per_round; ++tick) play_tick(tally_);
  }

  [[nodiscard]] Figures figures() const override {
    Figures figures{by_tick_ ? summarise(tally_.ticks) : tally_.stopwatch.timing()};
    if (!plan_.idle) figures.counts.push_back({"m/s", tally_.distance / tally_.steps / dt, "distance", step_leeway});
    figures.counts.push_back({"grounded %", 100 * tally_.grounded_steps / tally_.steps, "grounded", step_leeway});
    figures.counts.push_back({"respawns", tally_.respawns});
    return figures;
  }

 private:
  struct Tally {
    Stopwatch stopwatch;
    /// Each tick's time for one character.
    std::vector<double> ticks;
    double distance = 0;
    double steps = 0;
    double grounded_steps = 0;
    double respawns = 0;
  };

  void warm_up(int ticks) {
    Tally unused{Stopwatch()};
    for (int tick = 0; tick < ticks; ++tick) play_tick(unused);
  }

  void play_tick(Tally& tally) {
    if (!plan_.idle) wander_.next_tick();
    seconds_ += dt;
    poses_.clear();
    for (const scenes::Mover& mover : subject_->movers) poses_.push_back(pose_of(subject_->scene, mover, seconds_));

    const std::span<const Vec3> directions = wander_.directions();
    const double upkeep = microseconds_for(plan_.clock, [&] { stage_->begin_tick(poses_, dt); });
    if (by_tick_) {
      const double steps = microseconds_for(plan_.clock, [&] { runners_->step_all(directions, dt); });
      tally.ticks.push_back((upkeep + steps) / static_cast<double>(directions.size()));
    } else {
      const auto step = [&](std::size_t character) { runners_->step(character, directions[character], dt); };
      tally.stopwatch.time_each(directions.size(), step, upkeep);
    }
    for (std::size_t character = 0; character < positions_.size(); ++character) follow(character, tally);
  }

  void follow(std::size_t character, Tally& tally) {
    const Vec3 moved = runners_->position(character) - positions_[character];
    tally.distance += std::hypot(moved.x, moved.z);
    ++tally.steps;
    if (runners_->grounded(character)) ++tally.grounded_steps;
    if (course_.is_left_at(runners_->position(character))) {
      runners_->place(character, course_.spawns[character]);
      ++tally.respawns;
    }
    positions_[character] = runners_->position(character);
  }

  std::unique_ptr<Stage> stage_;
  std::shared_ptr<const Subject> subject_;
  Course course_;
  StepPlan plan_;
  bool by_tick_;
  std::unique_ptr<Runners> runners_;
  Wander wander_;
  std::vector<Vec3> positions_;
  std::vector<Transform> poses_;
  double seconds_ = 0;
  Tally tally_;
};

}  // namespace

std::unique_ptr<Trial> step_trial(std::unique_ptr<Stage> stage, std::shared_ptr<const Subject> subject,
                                  const Course& course, const StepPlan& plan) {
  return std::make_unique<StepTrial>(std::move(stage), std::move(subject), course, plan);
}

}  // namespace surefoot::bench
