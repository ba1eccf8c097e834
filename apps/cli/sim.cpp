#include <memory>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/explain.hpp"
#include "cli/output.hpp"
#include "io/text.hpp"
#include "surefoot/game.hpp"
#include "surefoot/trace.hpp"

namespace surefoot::cli {
namespace {

struct SimOptions {
  LevelArgument level;
  std::optional<std::string> input;
  std::optional<std::string> ticks;
  std::optional<std::string> explain;
};

Error rejected_tick(std::uint64_t tick) {
  return {"tick " + std::to_string(tick) + ": a number in the level or the input is too large to play"};
}

TickResult play_tick(Game& game, const std::vector<InputRow>& inputs) {
  const std::uint64_t tick = game.ticks() + 1;
  const TickResult result = game.tick(input_at(inputs, tick));
  if (result.status == StepStatus::bad_argument) throw rejected_tick(tick);
  return result;
}

Exit play(Game& game, const std::vector<InputRow>& inputs, std::uint64_t ticks) {
  bool writing = print(trace_header()) && print(trace_row(game));
  while (writing && game.ticks() < ticks) {
    const TickResult result = play_tick(game, inputs);
    writing = print(trace_row(game, result.events));
  }
  return Exit::success;
}

/// The input's last row holds for ever, so any tick can be explained, up to --ticks if that is given.
Exit explain(const Level& level, Game& game, const std::vector<InputRow>& inputs, const std::string& asked,
             std::uint64_t last) {
  const std::int64_t number = io::parse_integer(asked).value_or(0);
  const auto tick = static_cast<std::uint64_t>(number);
  if (number < 1 || tick > last) {
    throw Error{"--explain must be a tick from 1 to " + std::to_string(last) + ", but is " + io::quote(asked)};
  }
  while (game.ticks() + 1 < tick) play_tick(game, inputs);
  const auto text = explain_tick(level, game, input_at(inputs, tick));
  if (!text) throw rejected_tick(tick);
  print(*text);
  return Exit::success;
}

Exit run_sim(const SimOptions& options) {
  if (!options.input && !options.ticks && !options.explain)
    throw Error{"sim needs --input FILE.csv, or --ticks N to stand still"};
  const Level level = open_level(options.level);
  const auto inputs =
      options.input ? value_or_throw(load_inputs(*options.input, input_files())) : std::vector<InputRow>();
  const std::uint64_t last_row = inputs.empty() ? 0 : inputs.back().tick;
  const std::uint64_t ticks = options.ticks ? count_option("--ticks", *options.ticks, 0, max_tick) : last_row;
  Game game = value_or_throw(Game::start(level));
  if (game.player().stuck) tell("the player starts stuck in a solid; --spawn X,Y,Z starts it somewhere else");
  if (options.explain) return explain(level, game, inputs, *options.explain, options.ticks ? ticks : max_tick);
  return play(game, inputs, ticks);
}

}  // namespace

Command sim_command() {
  const auto options = std::make_shared<SimOptions>();
  return {"sim", "Play an input in a level, with no window, and print the trace as CSV",
          with_level({{"--input", "FILE.csv", "What the player presses (default: nothing)", &options->input},
                      {"--ticks", "N", "How many ticks to play (default: up to the input's last row)", &options->ticks},
                      {"--explain", "TICK", "Print each probe and sweep of that tick, in place of the trace",
                       &options->explain}},
                     options->level),
          R"(An input row holds until the next one. This runs along +X, and jumps after a second:
  tick,move_x,move_z,jump
  1,1,0,0
  65,1,0,1
The other columns are crouch, walk, move_y, use and facing.

Examples:
  surefoot sim examples/course.level.json --input examples/course.input.csv
  surefoot sim examples/yard.level.json --input examples/yard.input.csv --explain 7
  surefoot sim castle.glb --spawn 0,2,-5 --height 0.3 --input run.csv --ticks 640 > trace.csv)",
          [options] { return run_sim(*options); }};
}

}  // namespace surefoot::cli
