#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/analysis/level_analysis.hpp"

namespace surefoot::planner {

enum class RolloutStatus : std::uint8_t { playing, arrived, harmed, died, fell_out };

/// The player touched a pickup, a goal or a checkpoint.
struct SensorTouch {
  ObjectIndex object = 0;
  std::uint64_t tick = 0;
};

/// What has happened since a rollout was restarted.
struct RolloutStats {
  RolloutStatus status = RolloutStatus::playing;
  std::optional<ObjectIndex> harmed_by;
  /// Where the player was last supported, and the ground there if it had any.
  Vec3 last_ground;
  /// It is a ladder or water if the body was held by one.
  ObjectId last_ground_solid;
  bool was_anchored = false;
  bool was_airborne = false;
  bool has_jumped = false;
  std::vector<SensorTouch> sensor_hits;
};

/// The planner's forward model. It ticks its own copy of the real game from a snapshot, records the inputs, and stops
/// when the player arrives, is harmed or falls out of the level. Every input that the planner tries goes through it.
class Rollout {
 public:
  /// A point to roll back to.
  struct SavePoint {
    Snapshot snapshot;
    RolloutStats stats;
    std::size_t input_count = 0;
  };

  Rollout(const Game& original, const LevelAnalysis& level) : analysis(level), game_(original.clone()) {
    restart(level.start);
  }

  void restart(const Snapshot& snapshot);
  void save(SavePoint& save_point) const;
  void restore(const SavePoint& save_point);

  /// Plays a tick, turning to the goal's facing when close to it. Returns `is_playing`, and does nothing once that
  /// ends.
  bool tick(PlayerInput input);
  /// The same, with the input unchanged.
  bool tick_as_given(const PlayerInput& input);
  /// After a fall out of the level, plays on until the respawn, so that a replay shows the whole fall.
  void finish_fall();

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const CharacterState& body() const { return game_.player(); }
  [[nodiscard]] const MovementProfile& profile() const { return analysis.profile_for(game_); }
  [[nodiscard]] const AbilityProfile& abilities() const { return analysis.abilities[profile().index]; }
  [[nodiscard]] bool is_supported() const { return surefoot::is_supported(game_.player_settings(), body()); }
  [[nodiscard]] const RolloutStats& stats() const { return stats_; }
  [[nodiscard]] bool is_playing() const { return stats_.status == RolloutStatus::playing; }
  [[nodiscard]] bool has_arrived() const { return stats_.status == RolloutStatus::arrived; }
  [[nodiscard]] const TickResult& last_tick() const { return last_tick_; }
  [[nodiscard]] Subgoal subgoal() const { return analysis.objective.next_subgoal(game_); }
  [[nodiscard]] PlatformTiming timing() const { return analysis.schedule.timing(game_, profile()); }
  /// The horizontal offset from the body to a point.
  [[nodiscard]] Vec3 offset_to(const Vec3& point) const { return project_on_plane(point - body().position, body().up); }
  /// Whole ticks, and at least one.
  [[nodiscard]] int ticks_in(double seconds) const;

  /// The inputs as the rows of an input file, up to a tick. The rollout must have started from `analysis.start`.
  [[nodiscard]] std::vector<InputRow> rows(std::uint64_t last_tick = max_tick) const;

  const LevelAnalysis& analysis;
  /// Every tick played, including those that were rolled back.
  std::uint64_t spent = 0;
  /// For a move that tries a tick and may roll it back. It is kept here so that its memory is reused.
  SavePoint look_ahead;

 private:
  void handle_event(const GameEvent& event);
  [[nodiscard]] bool has_fallen_out() const;

  Game game_;
  RolloutStats stats_;
  TickResult last_tick_;
  std::vector<PlayerInput> inputs_;
};

}  // namespace surefoot::planner
