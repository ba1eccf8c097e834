#include "planner/analysis/progress_state.hpp"

#include <algorithm>
#include <functional>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

enum MechanismState : std::uint8_t { untouched, running, stopped, closing };

MechanismState state_of(const game::MotionTrack& track, const game::MotionClock& clock) {
  if (clock.direction < 0) return closing;
  if (clock.direction == 0) return clock.now == 0 ? untouched : stopped;
  return track.is_door() && track.pose_at(clock.now) == track.pose_at(clock.now + 1) ? stopped : running;
}

}  // namespace

ProgressState ProgressState::of(const LevelAnalysis& analysis, const Game& game) {
  ProgressState progress{.character = game::character_index(game)};
  for (const ObjectIndex key : analysis.keys) progress.keys.push_back(game.holds(key) ? 1 : 0);
  for (const ObjectIndex pickup : analysis.switches) progress.mechanisms.push_back(game.holds(pickup) ? 1 : 0);
  for (const ObjectIndex object : analysis.switched_platforms) {
    progress.mechanisms.push_back(state_of(*game::motion_track(game, object), game::motion_clock(game, object)));
  }
  return progress;
}

double door_timer_of(const LevelAnalysis& analysis, const Game& game) {
  std::int64_t ticks = 0;
  for (const ObjectIndex object : analysis.switched_platforms) {
    const game::MotionClock& clock = game::motion_clock(game, object);
    if (clock.direction > 0 && game::motion_track(game, object)->closes_by_itself()) ticks += clock.now;
  }
  return static_cast<double>(ticks) / game.tick_rate();
}

bool ProgressState::dominates(const ProgressState& other) const {
  return character == other.character && mechanisms == other.mechanisms &&
         std::ranges::equal(keys, other.keys, std::greater_equal());
}

bool ProgressState::probably_dominates(const ProgressState& other) const {
  const auto is_no_worse = [](std::uint8_t ours, std::uint8_t theirs) {
    return ours == theirs || ours == stopped || theirs == untouched;
  };
  return character == other.character && std::ranges::equal(keys, other.keys, std::greater_equal()) &&
         std::ranges::equal(mechanisms, other.mechanisms, is_no_worse);
}

int ProgressState::score() const {
  int count = 0;
  for (const std::uint8_t held : keys) count += 2 * held;
  // A door that is fully open is worth more than one that is still opening.
  for (const std::uint8_t state : mechanisms) count += state == stopped ? 2 : state == running ? 1 : 0;
  return count;
}

}  // namespace surefoot::planner
