#include "viewer/gameplay/run.hpp"

#include <algorithm>
#include <utility>

#include "surefoot/trace.hpp"

namespace surefoot::viewer {
namespace {

constexpr std::uint64_t ticks_between_bookmarks = 256;

}  // namespace

Result<Run> Run::start(const Level& level) {
  auto game = Game::start(level);
  if (!game) return game.error();
  auto recorder = Recorder::start(level, *game);
  if (!recorder) return recorder.error();
  return Run(std::move(*game), std::move(*recorder));
}

Run::Run(Game game, Recorder recorder) : game_(std::move(game)), recorder_(std::move(recorder)) { add_bookmark(); }

void Run::add_bookmark() {
  bookmarks_.push_back({{}, past_});
  game_.save(bookmarks_.back().snapshot);
}

void Run::keep_trace() {
  trace_ = trace_header() + trace_row(game_);
  past_.trace_size = bookmarks_.front().past.trace_size = trace_.size();
}

TickResult Run::tick(const PlayerInput& input) {
  const TickResult result = game_.tick(input);
  if (result.status == StepStatus::bad_argument) return result;
  // It fails only once a recording is full, after days of play. The game goes on, and the recording ends there.
  static_cast<void>(recorder_.add(game_, input, result));
  for (const GameEvent& event : result.events) past_.near_misses += event.type == GameEventType::near_miss ? 1 : 0;
  if (game_.has_reached_goal() && !past_.goal_tick) past_.goal_tick = game_.ticks();
  if (!trace_.empty()) trace_ += trace_row(game_, result.events);
  past_.trace_size = trace_.size();
  if (game_.ticks() % ticks_between_bookmarks == 0) add_bookmark();
  return result;
}

void Run::wind_back(std::uint64_t tick) {
  bookmarks_.resize(std::min<std::size_t>(tick / ticks_between_bookmarks + 1, bookmarks_.size()));
  game_.restore(bookmarks_.back().snapshot);
  past_ = bookmarks_.back().past;
  trace_.resize(past_.trace_size);
}

// The recorder drops the ticks that were undone only when it is given the next one.
Recording Run::recording() const {
  Recording recording = recorder_.recording();
  recording.hashes.resize(std::min<std::size_t>(game_.ticks() + 1, recording.hashes.size()));
  std::erase_if(recording.inputs, [&](const InputRow& row) { return row.tick > game_.ticks(); });
  return recording;
}

std::optional<StateHash> Run::hash() const {
  const std::vector<StateHash>& hashes = recorder_.recording().hashes;
  if (game_.ticks() >= hashes.size()) return std::nullopt;
  return hashes[game_.ticks()];
}

}  // namespace surefoot::viewer
