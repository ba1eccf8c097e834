#include <cmath>
#include <utility>

#include "game/recording/report.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {
namespace {

/// Tells -0 from 0, so that a replay is given the very bits that were played.
bool is_the_same_input(const PlayerInput& a, const PlayerInput& b) {
  const auto same_sign = [](double x, double y) { return std::signbit(x) == std::signbit(y); };
  const auto same_signs = [&](const Vec3& u, const Vec3& v) {
    return same_sign(u.x, v.x) && same_sign(u.y, v.y) && same_sign(u.z, v.z);
  };
  return a == b && same_signs(a.move, b.move) && same_signs(a.aim, b.aim) &&
         same_sign(a.facing.value_or(0), b.facing.value_or(0));
}

Error too_many_ticks() {
  return {"a recording holds at most " + std::to_string(max_recorded_ticks) + " ticks", ErrorCode::over_limit};
}

}  // namespace

struct Recorder::Data {
  StateHasher hash_of;
  Recording recording;
};

Recorder::Recorder(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Result<Recorder> Recorder::start(const Level& level, const Game& game) {
  if (game.ticks() != 0)
    return Error{"a recording starts at tick 0, but the game is at " + std::to_string(game.ticks())};
  const auto hash = level_hash(level);
  if (!hash) return hash.error();
  StateHasher hash_of(level);
  Recording recording{.level = level.file.generic_string(),
                      .level_hash = *hash,
                      .simulation = simulation_version(),
                      .hashes = {hash_of(game)},
                      .files = level.files};
  return Recorder(std::make_unique<Data>(Data{std::move(hash_of), std::move(recording)}));
}

std::optional<Error> Recorder::add(const Game& game, const PlayerInput& input, const TickResult& result) {
  if (result.status == StepStatus::bad_argument) return std::nullopt;
  Recording& recording = data_->recording;
  const std::uint64_t tick = game.ticks();
  if (tick == 0 || tick > recording.ticks() + 1) {
    return Error{"tick " + std::to_string(tick) + " cannot follow tick " + std::to_string(recording.ticks()) +
                 " in a recording"};
  }
  if (tick > max_recorded_ticks) return too_many_ticks();

  recording.hashes.resize(tick);
  recording.hashes.push_back(data_->hash_of(game, result.events));
  std::vector<InputRow>& inputs = recording.inputs;
  while (!inputs.empty() && inputs.back().tick >= tick) inputs.pop_back();
  if (inputs.empty() || !is_the_same_input(inputs.back().input, input)) inputs.push_back({tick, input});
  return std::nullopt;
}

const Recording& Recorder::recording() const { return data_->recording; }

Result<Recording> record(const Level& level, std::span<const InputRow> inputs, std::uint64_t ticks) {
  if (ticks > max_recorded_ticks) return too_many_ticks();
  auto game = Game::start(level);
  if (!game) return game.error();
  auto recorder = Recorder::start(level, *game);
  if (!recorder) return recorder.error();
  for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
    const PlayerInput input = input_at(inputs, tick);
    const TickResult result = game->tick(input);
    if (result.status == StepStatus::bad_argument) return Error{recording::unplayable_tick_message(tick)};
    if (auto error = recorder->add(*game, input, result)) return *error;
  }
  return recorder->recording();
}

}  // namespace surefoot
