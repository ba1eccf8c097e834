#include <memory>
#include <vector>

#include "commands.hpp"
#include "io/text.hpp"
#include "level_argument.hpp"
#include "surefoot/game.hpp"
#include "surefoot/trace.hpp"

namespace surefoot::cli {
namespace {

struct SimOptions {
  LevelArgument level;
  std::optional<std::string> input;
  std::optional<std::string> ticks;
};

Result<std::uint64_t> ticks_to_play(const SimOptions& options, const std::vector<InputRow>& inputs) {
  if (!options.ticks) return inputs.empty() ? 0 : inputs.back().tick;
  const std::int64_t ticks = io::parse_integer(*options.ticks).value_or(-1);
  if (ticks >= 0 && static_cast<std::uint64_t>(ticks) <= max_tick) return static_cast<std::uint64_t>(ticks);
  return Error{"--ticks must be a whole number from 0 to " + std::to_string(max_tick) + ", but is " +
               io::quote(*options.ticks)};
}

Exit play(Game& game, const std::vector<InputRow>& inputs, std::uint64_t ticks) {
  bool writing = print(trace_header()) && print(trace_row(game));
  while (writing && game.ticks() < ticks) {
    const std::uint64_t tick = game.ticks() + 1;
    const TickResult result = game.tick(input_at(inputs, tick));
    if (result.status == StepStatus::bad_argument) {
      return refuse({"tick " + std::to_string(tick) + ": a number in the level or the input is too large to play"});
    }
    writing = print(trace_row(game, result.events));
  }
  return Exit::success;
}

Exit run_sim(const SimOptions& options) {
  if (!options.input && !options.ticks) return refuse({"sim needs --input FILE.csv, or --ticks N to stand still"});
  const auto level = open_level(options.level);
  if (!level) return refuse(level.error());
  const auto inputs = options.input ? load_inputs(*options.input) : std::vector<InputRow>();
  if (!inputs) return refuse(inputs.error());
  const auto ticks = ticks_to_play(options, *inputs);
  if (!ticks) return refuse(ticks.error());
  auto game = Game::start(*level);
  if (!game) return refuse(game.error());
  if (game->player().stuck) tell("the player starts stuck in a solid; --spawn X,Y,Z starts it somewhere else");
  return play(*game, *inputs, *ticks);
}

}  // namespace

Command sim_command() {
  const auto options = std::make_shared<SimOptions>();
  return {
      "sim", "Play an input in a level, with no window, and print the trace as CSV",
      with_level({{"--input", "FILE.csv", "What the player presses (default: nothing)", &options->input},
                  {"--ticks", "N", "How many ticks to play (default: up to the input's last row)", &options->ticks}},
                 options->level),
      R"(An input row holds until the next one. This runs along +X, and jumps after a second:
  tick,move_x,move_z,jump
  1,1,0,0
  65,1,0,1
The other columns are crouch, walk, move_y, use and facing.

Examples:
  surefoot sim examples/course.level.json --input examples/course.input.csv
  surefoot sim castle.glb --spawn 0,2,-5 --height 0.3 --input run.csv --ticks 640 > trace.csv)",
      [options] { return run_sim(*options); }};
}

}  // namespace surefoot::cli
