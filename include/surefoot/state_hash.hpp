#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/game.hpp"
#include "surefoot/level.hpp"

namespace surefoot {

/// Hashes of what a game shows after a tick. Two machines that play alike have the same, so a difference shows a
/// desync.
struct StateHash {
  /// Its position, velocity, up direction, height, facing, footing, mode and character.
  std::uint32_t player = 0;
  /// The tick's events, the score, the pickups that are held and whether a goal has been reached.
  std::uint32_t progress = 0;
  /// The pose of each object that has a motion.
  std::uint32_t movers = 0;

  friend constexpr bool operator==(const StateHash&, const StateHash&) = default;
};

/// Hashes the games of one level. It asks only their public interface, so that a change which no game can observe keeps
/// recordings valid. It ignores objects' places in the level, so that adding scenery does too.
class StateHasher {
 public:
  explicit StateHasher(const Level& level);

  [[nodiscard]] StateHash operator()(const Game& game, std::span<const GameEvent> events = {}) const;

 private:
  struct Watched {
    ObjectIndex object = 0;
    std::uint64_t name_hash = 0;
  };

  [[nodiscard]] std::uint32_t progress_hash(const Game& game, std::span<const GameEvent> events) const;
  [[nodiscard]] std::uint32_t movers_hash(const Game& game) const;

  std::vector<Watched> pickups_;
  std::vector<Watched> movers_;
};

}  // namespace surefoot
