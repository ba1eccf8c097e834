#include <filesystem>
#include <limits>
#include <memory>
#include <system_error>

#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "games/jungle.hpp"

namespace surefoot::cli {
namespace {

struct GenerateOptions {
  std::string seed;
  std::optional<std::string> output;
  bool force = false;
};

Exit run_generate(const GenerateOptions& options) {
  const auto seed = count_option("--seed", options.seed, 0, std::numeric_limits<std::int64_t>::max());
  if (options.output && options.output->empty()) throw Error{"--output must name a file"};
  std::error_code ignored;
  if (options.output && !options.force && std::filesystem::is_regular_file(*options.output, ignored)) {
    throw Error{*options.output + ": the file exists, and would be lost; choose another name, or add --force"};
  }

  const std::string text = value_or_throw(level_text(games::generate_jungle(seed)));
  if (!options.output) {
    print(text);
    return Exit::success;
  }
  throw_if_error(write_output(*options.output, FileKind::level, text));
  tell("wrote the jungle of seed " + std::to_string(seed) + " to " + *options.output);
  return Exit::success;
}

}  // namespace

Command generate_command() {
  const auto options = std::make_shared<GenerateOptions>();
  return {"generate",
          "Make a jungle corridor as a level document, to play or to edit",
          {{"--seed", "N", "A whole number from 0; the same one always gives the same level", &options->seed},
           {"--output", "OUT.level.json", "The file to write (default: standard output)", &options->output},
           {"--force", "", "Replace the file if it exists", &options->force}},
          R"(The level names no other file, so it works from any folder.

Example:
  surefoot generate --seed 7 --output mine.level.json
  surefoot play mine.level.json)",
          [options] { return run_generate(*options); }};
}

}  // namespace surefoot::cli
