#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/game.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::viewer {

/// A game with its history, so that it can be rewound, recorded or traced at any tick.
class Playthrough {
 public:
  [[nodiscard]] static Result<Playthrough> start(const Level& level);

  /// A tick that the game rejects is not recorded.
  TickResult tick(const PlayerInput& input);
  /// Restores the last keyframe at or before `tick`, and discards later history.
  void rewind(std::uint64_t tick);

  void keep_notes(bool on) { game_.keep_notes(on); }
  /// Call it at tick 0.
  void keep_trace();

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] std::size_t near_misses() const { return totals_.near_misses; }
  [[nodiscard]] std::optional<std::uint64_t> goal_tick() const { return totals_.goal_tick; }
  /// These three end at the present tick.
  [[nodiscard]] const std::string& trace() const { return trace_; }
  [[nodiscard]] Recording recording() const;
  [[nodiscard]] std::optional<StateHash> hash() const;

 private:
  /// The state that a game snapshot does not hold.
  struct RunTotals {
    std::size_t near_misses = 0;
    std::optional<std::uint64_t> goal_tick;
    std::size_t trace_size = 0;
  };
  struct Keyframe {
    Snapshot snapshot;
    RunTotals totals;
  };

  Playthrough(Game game, Recorder recorder);
  void add_keyframe();

  Game game_;
  Recorder recorder_;
  std::vector<Keyframe> keyframes_;
  RunTotals totals_;
  std::string trace_;
};

}  // namespace surefoot::viewer
