#include <algorithm>
#include <utility>

#include "game/recording/report.hpp"
#include "io/errors.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {
namespace {

/// A seek replays fewer ticks than this, which takes about a millisecond, and an hour keeps 900 snapshots.
constexpr std::uint64_t ticks_between_snapshots = 256;

}  // namespace

std::optional<std::uint64_t> Verdict::first_difference() const {
  std::optional<std::uint64_t> first;
  for (const auto& tick : {player, progress, movers}) {
    if (tick) first = std::min(*tick, first.value_or(*tick));
  }
  return first;
}

struct Replayer::Data {
  Recording recording;
  Game game;
  StateHasher hash_of;
  GameHooks* hooks = nullptr;
  Verdict verdict;
  std::vector<Snapshot> snapshots;

  void compare_with_recording(std::span<const GameEvent> events) {
    const std::uint64_t tick = game.ticks();
    const StateHash played = hash_of(game, events);
    const StateHash& recorded = recording.hashes[tick];
    if (!verdict.player && played.player != recorded.player) verdict.player = tick;
    if (!verdict.progress && played.progress != recorded.progress) verdict.progress = tick;
    if (!verdict.movers && played.movers != recorded.movers) verdict.movers = tick;
    if (tick == snapshots.size() * ticks_between_snapshots) game.save(snapshots.emplace_back());
  }
};

Replayer::Replayer(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Replayer::Replayer(Replayer&& other) noexcept = default;
Replayer& Replayer::operator=(Replayer&& other) noexcept = default;
Replayer::~Replayer() = default;

Result<Replayer> Replayer::start(Recording recording, const Level& level, GameHooks* hooks) {
  if (recording.hashes.empty()) return io::in_file(recording.file, {"the recording has no hashes"});
  auto game = Game::start(level);
  if (!game) return io::in_file(recording.file, game.error());
  const auto hash = level_hash(level);
  if (!hash) return io::in_file(recording.file, hash.error());
  const Verdict verdict{*hash != recording.level_hash, simulation_version() != recording.simulation};
  auto data = std::make_unique<Data>(Data{std::move(recording), std::move(*game), StateHasher(level), hooks, verdict});
  data->compare_with_recording({});
  return Replayer(std::move(data));
}

Result<TickResult> Replayer::step() {
  const Recording& recording = data_->recording;
  Game& game = data_->game;
  const std::uint64_t tick = game.ticks() + 1;
  if (is_at_end()) return io::in_file(recording.file, {"there is no tick " + std::to_string(tick)});
  const PlayerInput input = input_at(recording.inputs, tick);
  const TickResult result = data_->hooks != nullptr ? game.tick(input, *data_->hooks) : game.tick(input);
  if (result.status == StepStatus::bad_argument) {
    return io::in_file(recording.file, {recording::unplayable_tick_message(tick)});
  }
  data_->compare_with_recording(result.events);
  return result;
}

std::optional<Error> Replayer::seek(std::uint64_t tick) {
  tick = std::min(tick, data_->recording.ticks());
  Game& game = data_->game;
  const std::uint64_t nearest = std::min<std::uint64_t>(tick / ticks_between_snapshots, data_->snapshots.size() - 1);
  if (game.ticks() > tick || game.ticks() < nearest * ticks_between_snapshots) game.restore(data_->snapshots[nearest]);
  while (game.ticks() < tick) {
    if (const auto result = step(); !result) return result.error();
  }
  return std::nullopt;
}

bool Replayer::is_at_end() const { return data_->game.ticks() == data_->recording.ticks(); }
const Game& Replayer::game() const { return data_->game; }
const Recording& Replayer::recording() const { return data_->recording; }
const Verdict& Replayer::verdict() const { return data_->verdict; }

Result<Verdict> replay(const Recording& recording, const Level& level) {
  auto replayer = Replayer::start(recording, level);
  if (!replayer) return replayer.error();
  if (auto error = replayer->seek(recording.ticks())) return *error;
  return replayer->verdict();
}

}  // namespace surefoot
