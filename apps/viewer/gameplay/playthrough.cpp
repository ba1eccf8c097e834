#include "viewer/gameplay/playthrough.hpp"

#include <algorithm>
#include <utility>

#include "surefoot/trace.hpp"

namespace surefoot::viewer {
namespace {

constexpr std::uint64_t ticks_between_keyframes = 256;

}  // namespace

Result<Playthrough> Playthrough::start(const Level& level) {
  auto game = Game::start(level);
  if (!game) return game.error();
  auto recorder = Recorder::start(level, *game);
  if (!recorder) return recorder.error();
  return Playthrough(std::move(*game), std::move(*recorder));
}

Playthrough::Playthrough(Game game, Recorder recorder) : game_(std::move(game)), recorder_(std::move(recorder)) {
  add_keyframe();
}

void Playthrough::add_keyframe() {
  keyframes_.push_back({{}, totals_});
  game_.save(keyframes_.back().snapshot);
}

void Playthrough::keep_trace() {
  trace_ = trace_header() + trace_row(game_);
  totals_.trace_size = keyframes_.front().totals.trace_size = trace_.size();
}

TickResult Playthrough::tick(const PlayerInput& input) {
  const TickResult result = game_.tick(input);
  if (result.status == StepStatus::bad_argument) return result;
  // It fails only when the recording is full, after days of play. The game continues, and the recording ends there.
  static_cast<void>(recorder_.add(game_, input, result));
  for (const GameEvent& event : result.events) totals_.near_misses += event.type == GameEventType::near_miss ? 1 : 0;
  if (game_.has_reached_goal() && !totals_.goal_tick) totals_.goal_tick = game_.ticks();
  if (!trace_.empty()) trace_ += trace_row(game_, result.events);
  totals_.trace_size = trace_.size();
  if (game_.ticks() % ticks_between_keyframes == 0) add_keyframe();
  return result;
}

void Playthrough::rewind(std::uint64_t tick) {
  keyframes_.resize(std::min<std::size_t>(tick / ticks_between_keyframes + 1, keyframes_.size()));
  game_.restore(keyframes_.back().snapshot);
  totals_ = keyframes_.back().totals;
  trace_.resize(totals_.trace_size);
}

// After a rewind the recorder keeps the undone ticks until it is given a new one, so they are trimmed here.
Recording Playthrough::recording() const {
  Recording recording = recorder_.recording();
  recording.hashes.resize(std::min<std::size_t>(game_.ticks() + 1, recording.hashes.size()));
  std::erase_if(recording.inputs, [&](const InputRow& row) { return row.tick > game_.ticks(); });
  return recording;
}

std::optional<StateHash> Playthrough::hash() const {
  const std::vector<StateHash>& hashes = recorder_.recording().hashes;
  if (game_.ticks() >= hashes.size()) return std::nullopt;
  return hashes[game_.ticks()];
}

}  // namespace surefoot::viewer
