#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "planner/analysis/level_analysis.hpp"

namespace surefoot::planner {

/// What the player has changed in the level. In a new situation, ground that was covered before is covered again.
struct ProgressState {
  [[nodiscard]] static ProgressState of(const LevelAnalysis& analysis, const Game& game);

  /// Whether all that can be done in the other can be done in this.
  [[nodiscard]] bool dominates(const ProgressState& other) const;
  /// The same, if what has been opened or started is taken to be no worse for it. That is usual, but not sure.
  [[nodiscard]] bool probably_dominates(const ProgressState& other) const;
  /// Counts the keys held and the things set going. The search goes on first where this is highest.
  [[nodiscard]] int score() const;

  std::uint32_t character = 0;
  /// For each of the scenery's `keys`, whether it is held.
  std::vector<std::uint8_t> keys;
  /// For each of its `switches` and `switched_platforms`, a state that is 0 before anything has happened.
  std::vector<std::uint8_t> mechanisms;

  friend bool operator<(const ProgressState& a, const ProgressState& b) {
    return std::tie(a.character, a.keys, a.mechanisms) < std::tie(b.character, b.keys, b.mechanisms);
  }
};

/// For how many seconds the doors that will shut by themselves have been opening or open. Less is better.
[[nodiscard]] double door_timer_of(const LevelAnalysis& analysis, const Game& game);

}  // namespace surefoot::planner
