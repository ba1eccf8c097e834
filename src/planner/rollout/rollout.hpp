#pragma once

#include <cstdint>
#include <vector>

#include "planner/analysis/level_analysis.hpp"

namespace surefoot::planner {

enum class RolloutStatus : std::uint8_t { playing, arrived, harmed, died, fell_out };

/// A sensor's report of the player.
struct SensorHit {
  ObjectIndex object = 0;
  std::uint64_t tick = 0;
};

/// What has come of the ticks since the last restart.
struct RolloutStats {
  RolloutStatus status = RolloutStatus::playing;
  /// What harmed or killed the player.
  std::optional<ObjectIndex> harmed_by;
  /// Where it last stood, and on what.
  Vec3 last_ground;
  ObjectId last_ground_solid;
  bool was_airborne = false;
  bool has_jumped = false;
};

/// Plays a copy of the game, and judges each tick. Every input that the planner tries goes through it.
class Rollout {
 public:
  /// A moment to go back to.
  struct SavePoint {
    Snapshot snapshot;
    RolloutStats stats;
    std::size_t inputs = 0;
    std::size_t sensor_hits = 0;
  };

  Rollout(const Game& original, const LevelAnalysis& level) : analysis(level), game_(original.clone()) {
    restart(level.start);
  }

  void restart(const Snapshot& snapshot);
  void save(SavePoint& save_point) const;
  void restore(const SavePoint& save_point);

  /// Returns whether play goes on. Nothing is played once it does not.
  bool tick(PlayerInput input);
  /// The same, with no help in facing the goal.
  bool tick_as_given(const PlayerInput& input);
  /// Plays on after a fall out of the level, until the respawn.
  void finish_fall();

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const CharacterState& body() const { return game_.player(); }
  [[nodiscard]] const MovementProfile& profile() const { return analysis.profile_for(game_); }
  [[nodiscard]] const RolloutStats& stats() const { return stats_; }
  [[nodiscard]] bool is_playing() const { return stats_.status == RolloutStatus::playing; }
  [[nodiscard]] const TickResult& last_tick() const { return last_tick_; }
  [[nodiscard]] std::span<const SensorHit> sensor_hits() const { return sensor_hits_; }
  /// Whole ticks, and at least one.
  [[nodiscard]] int ticks_in(double seconds) const;

  /// The inputs since a restart from the scenery's start, up to a tick. The last row is the last tick.
  [[nodiscard]] std::vector<InputRow> rows(std::uint64_t last_tick = max_tick) const;

  const LevelAnalysis& analysis;
  /// Every tick played, taken back or not.
  std::uint64_t spent = 0;
  /// For a move's own look ahead. It is kept here so that its memory is used again.
  SavePoint look_ahead;

 private:
  void handle_event(const GameEvent& event);
  [[nodiscard]] bool has_fallen_out() const;

  Game game_;
  RolloutStats stats_;
  TickResult last_tick_;
  std::vector<PlayerInput> inputs_;
  std::vector<SensorHit> sensor_hits_;
};

}  // namespace surefoot::planner
