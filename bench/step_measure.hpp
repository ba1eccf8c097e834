#pragma once

#include <span>
#include <vector>

#include "bench/course.hpp"
#include "bench/library.hpp"
#include "bench/timing.hpp"

namespace surefoot::bench {

inline constexpr int tick_rate = 64;
inline constexpr int ticks_per_round = 32;

/// What the timed steps of one library cost, and what they got done.
struct StepFigures {
  Timing timing;
  /// Over the map, by all the characters together. Falling and respawning add nothing.
  double distance = 0;
  /// The share of the steps that ended on the ground.
  double grounded = 0;
  int respawns = 0;
};

/// Lets a crowd wander on each stage with the same inputs, and gives the figures in the order of the stages.
[[nodiscard]] std::vector<StepFigures> measure_steps(std::span<const std::unique_ptr<Stage>> stages,
                                                     const Course& course, int rounds);

}  // namespace surefoot::bench
