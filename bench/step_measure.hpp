#pragma once

#include <memory>

#include "bench/contest.hpp"
#include "bench/library.hpp"

namespace surefoot::bench {

inline constexpr int tick_rate = 64;
inline constexpr int ticks_per_round = 16;

struct StepPlan {
  Clock clock = Clock::wall;
  /// Nobody moves.
  bool idle = false;
  /// Times whole ticks and divides by the number of characters, as is always done where they block one another.
  bool by_tick = false;
  CharacterSettings body = runner_settings();
};

/// Lets characters wander from the course's spawns, with the same inputs on any stage. It counts their mean speed over
/// the map, to which falling and respawning add nothing; the share of steps that end on the ground; and respawns.
[[nodiscard]] std::unique_ptr<Trial> step_trial(std::unique_ptr<Stage> stage, std::shared_ptr<const Subject> subject,
                                                const Course& course, const StepPlan& plan);

}  // namespace surefoot::bench
