#include <memory>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "game/recording/files.hpp"
#include "io/text.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::cli {
namespace {

struct RecordOptions {
  LevelArgument level;
  std::optional<std::string> input;
  std::optional<std::string> ticks;
  std::string output;
};

Exit run_record(const RecordOptions& options) {
  if (!options.input && !options.ticks) throw Error{"record needs --input FILE.csv, or --ticks N to stand still"};
  const Level level = open_level(options.level);
  const auto inputs =
      options.input ? value_or_throw(load_inputs(*options.input, input_files())) : std::vector<InputRow>();
  if (!options.ticks && inputs.empty()) {
    throw Error{*options.input + ": has no rows, so there is nothing to record; --ticks N records standing still"};
  }
  const auto ticks =
      options.ticks ? count_option("--ticks", *options.ticks, 0, max_recorded_ticks) : inputs.back().tick;
  throw_if_error(check_output(options.output, FileKind::recording, level));
  if (!io::lower_case(options.output).ends_with(recording::file_ending)) {
    throw Error{options.output + ": the name must end in .recording, by which replay finds it in a folder"};
  }

  Recording recording = value_or_throw(record(level, inputs, ticks));
  if (options.level.spawn) recording.spawn = level.player.position;
  if (options.level.height) recording.height = player_character(level).height;
  // The models have been read only now.
  throw_if_error(check_output(options.output, FileKind::recording));
  throw_if_error(save_recording(recording, options.output));
  tell("recorded up to tick " + std::to_string(ticks) + " in " + options.output);
  return Exit::success;
}

}  // namespace

Command record_command() {
  const auto options = std::make_shared<RecordOptions>();
  return {
      "record", "Play an input in a level, and keep it with a hash of each tick for replay to check",
      with_level(
          {{"--input", "FILE.csv", "What the player presses, as for sim (default: nothing)", &options->input},
           {"--ticks", "N", "How many ticks to play (default: up to the input's last row)", &options->ticks},
           {"--output", "OUT.recording", "The file to write; it is replaced whole or not at all", &options->output}},
          options->level),
      R"(The recording holds the inputs, and the path from its own folder to the level. Keep the two together.

Example:
  surefoot record examples/ferry.level.json --input examples/ferry.input.csv --output ferry.recording)",
      [options] { return run_record(*options); }};
}

}  // namespace surefoot::cli
