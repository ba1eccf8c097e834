#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "planner/analysis/level_analysis.hpp"

namespace surefoot::planner {

/// The discrete part of a search state: the character, the keys held and the mechanisms set off. The search explores
/// the ground again in each new one, since a door may have opened.
struct ProgressState {
  [[nodiscard]] static ProgressState of(const LevelAnalysis& analysis, const Game& game);

  /// Whether everything that is possible in `other` is possible in this state too.
  [[nodiscard]] bool dominates(const ProgressState& other) const;
  /// The same, assuming that opening or starting something never blocks a route. That is usual, but not certain.
  [[nodiscard]] bool probably_dominates(const ProgressState& other) const;
  /// Counts the keys held and the mechanisms set off. The search expands the highest score first.
  [[nodiscard]] int score() const;

  std::uint32_t character = 0;
  /// For each of `LevelAnalysis::keys`, whether it is held.
  std::vector<std::uint8_t> keys;
  /// For each of `switches` and then `switched_platforms`, a state that is 0 until something happens to it.
  std::vector<std::uint8_t> mechanisms;

  friend auto operator<=>(const ProgressState&, const ProgressState&) = default;
};

/// The seconds that have run on the doors that close by themselves, summed. Less leaves more time to get through them.
[[nodiscard]] double door_timer_of(const LevelAnalysis& analysis, const Game& game);

}  // namespace surefoot::planner
