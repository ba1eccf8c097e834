// Times saving and restoring a game, halfway through a recorded input.

#include <fmt/format.h>

#include <cstddef>
#include <cstdio>

#include "bench/timing.hpp"
#include "surefoot/game.hpp"
#include "surefoot/trace.hpp"

namespace surefoot::bench {
namespace {

constexpr int bad_usage = 2;
constexpr std::size_t calls = 200'000;

int refuse(const Error& error) {
  fmt::print(stderr, "surefoot_snapshot_bench: {}\n", error.message);
  return bad_usage;
}

template <class Call>
void report(const char* name, const Call& call) {
  Stopwatch stopwatch;
  stopwatch.time_each(calls, [&](std::size_t /*index*/) { call(); });
  fmt::print("{:<36}{:8.3f} us\n", name, stopwatch.timing().median);
}

int run(const char* level_file, const char* input_file) {
  const auto level = load_level(level_file);
  if (!level) return refuse(level.error());
  const auto inputs = load_inputs(input_file);
  if (!inputs) return refuse(inputs.error());
  auto started = Game::start(*level);
  if (!started) return refuse(started.error());

  Game& game = *started;
  const auto next_input = [&] { return input_at(*inputs, game.ticks() + 1); };
  while (!inputs->empty() && game.ticks() < inputs->back().tick / 2) game.tick(next_input());
  const PlayerInput input = next_input();
  Snapshot snapshot;
  fmt::print("The median of {} calls, at tick {}.\n", calls, game.ticks());
  report("save", [&] { game.save(snapshot); });
  report("restore", [&] { game.restore(snapshot); });
  report("restore, and play a tick", [&] { return game.restore(snapshot) && game.tick(input).events.empty(); });
  return 0;
}

}  // namespace
}  // namespace surefoot::bench

int main(int argc, char** argv) {
  if (argc != 3) return surefoot::bench::refuse({"takes a level and an input file"});
  return surefoot::bench::run(argv[1], argv[2]);
}
