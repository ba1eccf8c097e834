#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "planner/scenery.hpp"

namespace surefoot::planner {

/// What the player has changed in the level. In a new situation, ground that was covered before is covered again.
struct Situation {
  [[nodiscard]] static Situation of(const Scenery& scenery, const Game& game);

  /// Whether all that can be done in the other can be done in this.
  [[nodiscard]] bool covers(const Situation& other) const;
  /// The same, if what has been opened or started is taken to be no worse for it. That is usual, but not sure.
  [[nodiscard]] bool seems_to_cover(const Situation& other) const;
  /// Counts the keys held and the things set going. The search goes on first where this is highest.
  [[nodiscard]] int progress() const;

  std::uint32_t character = 0;
  /// For each of the scenery's `keys`, whether it is held.
  std::vector<std::uint8_t> keys;
  /// For each of its `switches` and `switched_movers`, a state that is 0 before anything has happened.
  std::vector<std::uint8_t> machinery;

  friend bool operator<(const Situation& a, const Situation& b) {
    return std::tie(a.character, a.keys, a.machinery) < std::tie(b.character, b.keys, b.machinery);
  }
};

/// For how many seconds the doors that will shut by themselves have been opening or open. Less is better.
[[nodiscard]] double time_on_the_clock(const Scenery& scenery, const Game& game);

}  // namespace surefoot::planner
