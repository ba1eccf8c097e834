#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/recording.hpp"

namespace surefoot::recordings {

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

}  // namespace surefoot::recordings
