#include "planner/rollout/rollout.hpp"

#include <algorithm>

namespace surefoot::planner {
namespace {

/// In seconds: how long `finish_fall` plays, with and without a `kill_y`.
constexpr double max_fall_shown = 30;
constexpr double endless_fall_shown = 2;
/// The extra cost, in ticks, of a tick in which the body is stuck. Depenetration is slow when it fails.
constexpr std::uint64_t stuck_tick_cost = 32;

void note_support(const CharacterState& body, RolloutStats& stats) {
  stats.last_ground = body.position;
  stats.was_anchored = static_cast<bool>(body.memory.anchor);
  stats.last_ground_solid = stats.was_anchored ? body.memory.anchor : body.ground.object;
}

}  // namespace

void Rollout::restart(const Snapshot& snapshot) {
  game_.restore(snapshot);
  stats_ = {};
  note_support(body(), stats_);
  last_tick_ = {};
  inputs_.clear();
}

void Rollout::save(SavePoint& save_point) const {
  game_.save(save_point.snapshot);
  save_point.stats = stats_;
  save_point.input_count = inputs_.size();
}

void Rollout::restore(const SavePoint& save_point) {
  game_.restore(save_point.snapshot);
  stats_ = save_point.stats;
  last_tick_ = {};
  inputs_.resize(save_point.input_count);
}

bool Rollout::tick(PlayerInput input) {
  if (const auto facing = analysis.objective.facing_to_hold(game_)) input.facing = facing;
  // The sum turns -0 into 0, which is what a saved input reads back as.
  input.move += Vec3{};
  input.aim += Vec3{};
  return tick_as_given(input);
}

bool Rollout::tick_as_given(const PlayerInput& input) {
  if (!is_playing()) return false;
  ++spent;
  inputs_.push_back(input);
  last_tick_ = game_.tick(input);
  if (body().stuck) spent += stuck_tick_cost;
  if (last_tick_.status == StepStatus::bad_argument) stats_.status = RolloutStatus::died;
  for (const GameEvent& event : last_tick_.events) handle_event(event);
  if (!is_playing()) return false;
  if (is_supported()) {
    note_support(body(), stats_);
  } else {
    stats_.was_airborne = true;
  }
  if (analysis.objective.is_reached(game_, last_tick_.events)) {
    stats_.status = RolloutStatus::arrived;
  } else if (has_fallen_out()) {
    stats_.status = RolloutStatus::fell_out;
  }
  return is_playing();
}

void Rollout::handle_event(const GameEvent& event) {
  switch (event.type) {
    case GameEventType::jumped:
      stats_.has_jumped = true;
      break;
    case GameEventType::hit:
    case GameEventType::crushed:
      stats_.harmed_by = event.object;
      if (!analysis.allows_harm) stats_.status = RolloutStatus::harmed;
      break;
    case GameEventType::respawn: {
      // A respawn with no other event, below `kill_y`, is a fall. Otherwise the event before it was the cause.
      const bool fell = !last_tick_.legs.empty() &&
                        dot(last_tick_.legs.back().to, game_.player().kill_axis) < game_.player_settings().kill_y;
      stats_.status = fell && last_tick_.events.size() == 1 ? RolloutStatus::fell_out : RolloutStatus::died;
      if (last_tick_.events.size() > 1) stats_.harmed_by = last_tick_.events[last_tick_.events.size() - 2].object;
      break;
    }
    case GameEventType::pickup:
    case GameEventType::goal:
    case GameEventType::checkpoint:
      if (event.object) stats_.sensor_hits.push_back({*event.object, game_.ticks()});
      break;
    default:
      break;
  }
}

bool Rollout::has_fallen_out() const {
  if (is_supported() || dot(body().velocity, body().up) >= 0) return false;
  return analysis.height_of(body().position) + body().height < analysis.bottom;
}

void Rollout::finish_fall() {
  const bool ends = game_.player_settings().kill_y > -infinity;
  for (int left = ticks_in(ends ? max_fall_shown : endless_fall_shown); left > 0; --left) {
    if (std::ranges::count(last_tick_.events, GameEventType::respawn, &GameEvent::type) > 0) return;
    inputs_.emplace_back();
    last_tick_ = game_.tick({});
  }
}

int Rollout::ticks_in(double seconds) const { return std::max(static_cast<int>(seconds * game_.tick_rate()), 1); }

std::vector<InputRow> Rollout::rows(std::uint64_t last_tick) const {
  std::vector<InputRow> rows;
  const std::uint64_t count = std::min<std::uint64_t>(inputs_.size(), last_tick + 1 - analysis.first_tick);
  for (std::size_t i = 0; i < count; ++i) {
    if (i == 0 || i + 1 == count || inputs_[i] != inputs_[i - 1]) rows.push_back({analysis.first_tick + i, inputs_[i]});
  }
  return rows;
}

}  // namespace surefoot::planner
