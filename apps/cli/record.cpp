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

Result<std::uint64_t> ticks_to_record(const RecordOptions& options, const std::vector<InputRow>& inputs) {
  if (!options.ticks) {
    if (!inputs.empty()) return inputs.back().tick;
    return Error{*options.input + ": has no rows, so there is nothing to record; --ticks N records standing still"};
  }
  return count_option("--ticks", *options.ticks, 0, max_recorded_ticks);
}

Exit run_record(const RecordOptions& options) {
  if (!options.input && !options.ticks) return refuse({"record needs --input FILE.csv, or --ticks N to stand still"});
  const auto level = open_level(options.level);
  if (!level) return refuse(level.error());
  const auto inputs = options.input ? load_inputs(*options.input, input_files()) : std::vector<InputRow>();
  if (!inputs) return refuse(inputs.error());
  const auto ticks = ticks_to_record(options, *inputs);
  if (!ticks) return refuse(ticks.error());
  if (const auto error = check_output(options.output, FileKind::recording, *level)) return refuse(*error);
  if (!io::lower_case(options.output).ends_with(recording::file_ending)) {
    return refuse({options.output + ": the name must end in .recording, by which replay finds it in a folder"});
  }

  auto recording = record(*level, *inputs, *ticks);
  if (!recording) return refuse(recording.error());
  if (options.level.spawn) recording->spawn = level->player.position;
  if (options.level.height) recording->height = player_character(*level).height;
  // The models have been read only now.
  if (const auto error = check_output(options.output, FileKind::recording)) return refuse(*error);
  if (const auto error = save_recording(*recording, options.output)) return refuse(*error);
  tell("recorded up to tick " + std::to_string(*ticks) + " in " + options.output);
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
