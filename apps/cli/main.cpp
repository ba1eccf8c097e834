#include <exception>
#include <new>
#include <sstream>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "io/text.hpp"
#include "level/spelling.hpp"

namespace surefoot::cli {
namespace {

void add_level(CLI::App& command, LevelArgument& level) {
  command.add_option("LEVEL", level.file, "A .level.json file, or a bare .glb, .gltf or .obj model")
      ->type_name("")
      ->required();
  command.add_option("--spawn", level.spawn, "Where the player's feet start (default: the level's, or open ground)")
      ->type_name("X,Y,Z");
  command.add_option("--height", level.height, "The player's height (default: the level's, or 1.8)")->type_name("H");
}

CLI::App* add_sim(CLI::App& app, SimOptions& options) {
  CLI::App* command = app.add_subcommand("sim", "Play an input in a level, with no window, and print the trace as CSV");
  command->add_option("--input", options.input, "What the player presses (default: nothing)")->type_name("FILE.csv");
  command->add_option("--ticks", options.ticks, "How many ticks to play (default: up to the input's last row)")
      ->type_name("N");
  add_level(*command, options.level);
  command->footer(R"(An input row holds until the next one. This runs along +X, and jumps after a second:
  tick,move_x,move_z,jump
  1,1,0,0
  65,1,0,1
The other columns are crouch, walk, move_y, use and facing.

Examples:
  surefoot sim examples/course.level.json --input examples/course.input.csv
  surefoot sim castle.glb --spawn 0,2,-5 --height 0.3 --input run.csv --ticks 640 > trace.csv)");
  return command;
}

CLI::App* add_info(CLI::App& app, InfoOptions& options) {
  CLI::App* command = app.add_subcommand("info", "Check a level or a model, and print its counts and bounds");
  command->add_flag("--json", options.json, "Print JSON, at full precision");
  add_level(*command, options.level);
  command->footer(R"(Triangles are counted as placed: those of each mesh and model, and 12 for each box. Spheres and
capsules collide as true curves and have none. Dropped triangles have no area, and do not collide.

Examples:
  surefoot info examples/course.level.json
  surefoot info castle.glb --json)");
  return command;
}

CLI::App* add_export(CLI::App& app, ExportOptions& options) {
  CLI::App* command = app.add_subcommand("export", "Write the triangles that collide, in world space");
  command->add_option("--obj", options.obj, "The file to write; it is replaced whole or not at all")
      ->type_name("OUT.obj")
      ->required();
  add_level(*command, options.level);
  command->footer(R"(Numbers are written at full precision. Spheres and capsules have no triangles, and are left out.

Example:
  surefoot export castle.glb --obj castle_collision.obj)");
  return command;
}

Exit refuse_usage(CLI::App& app, const CLI::ParseError& error) {
  if (const auto chosen = app.get_subcommands(); !chosen.empty()) {
    return refuse({error.what() + ("; see surefoot " + chosen[0]->get_name()) + " --help"});
  }
  const std::vector<std::string> words = app.remaining();
  if (words.empty() || words[0].starts_with('-')) return refuse({error.what() + std::string("; see surefoot --help")});
  if (words[0].find('.') != std::string::npos) {
    return refuse({"a command comes before the file, as in: surefoot info " + words[0]});
  }
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
  return refuse({"there is no command " + io::quote(words[0]) + "; " + document::suggestion(words[0], names)});
}

Exit run(int count, char** arguments) {
  CLI::App app("Surefoot moves game characters through 3D levels. With no arguments it plays an example.", "surefoot");
  app.set_version_flag("--version", "surefoot " SUREFOOT_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);
  app.footer(R"(Each command has its own --help. The exit status is 0 for success, and 2 for bad input or usage.

Examples:
  surefoot sim examples/course.level.json --input examples/course.input.csv
  surefoot info castle.glb
  surefoot export castle.glb --obj castle_collision.obj)");

  SimOptions sim_options;
  InfoOptions info_options;
  ExportOptions export_options;
  const CLI::App* sim = add_sim(app, sim_options);
  const CLI::App* info = add_info(app, info_options);
  const CLI::App* exporting = add_export(app, export_options);
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer);
    print(answer.str());
    return Exit::success;
  } catch (const CLI::ParseError& error) {
    return refuse_usage(app, error);
  }

  if (sim->parsed()) return run_sim(sim_options);
  if (info->parsed()) return run_info(info_options);
  if (exporting->parsed()) return run_export(export_options);
  return run_example();
}

}  // namespace
}  // namespace surefoot::cli

int main(int count, char** arguments) {
  namespace cli = surefoot::cli;
  try {
    return cli::finish(cli::run(count, arguments));
  } catch (const std::bad_alloc&) {
    return cli::finish(cli::refuse({"there is not enough memory for this input"}));
  } catch (const std::exception& error) {
    return cli::finish(cli::refuse({error.what()}));
  }
}
