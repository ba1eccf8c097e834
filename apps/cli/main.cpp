#include <exception>
#include <new>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"

namespace surefoot::cli {
namespace {

void add_option(CLI::App& command, const CommandOption& option) {
  const bool is_argument = !option.name.starts_with('-');
  const auto add = [&]<class Value>(Value* target) {
    if constexpr (std::is_same_v<Value, bool>) {
      command.add_flag(option.name, *target, option.help);
    } else {
      constexpr bool is_list = std::is_same_v<Value, std::vector<std::string>>;
      CLI::Option* added = command.add_option(option.name, *target, option.help)->type_name(option.value);
      added->required(std::is_same_v<Value, std::string> || (is_list && is_argument));
      if (is_list) added->allow_extra_args(is_argument);
    }
  };
  std::visit(add, option.target);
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
  return refuse({"there is no command " + io::quote(words[0]) + "; " + io::suggestion(words[0], names)});
}

Exit run(int count, char** arguments) {
  CLI::App app("Surefoot moves game characters through 3D levels. With no arguments it opens its games.", "surefoot");
  app.set_version_flag("--version", "surefoot " SUREFOOT_VERSION, "Print the version and exit");
  app.require_subcommand(0, 1);
  app.footer(R"(Each command has its own --help. The exit status is 0 for success, 1 if the answer is no, and 2 for
bad input or usage.

Examples:
  surefoot play castle.glb
  surefoot edit first.level.json
  surefoot sim examples/course.level.json --input examples/course.input.csv
  surefoot solve examples/ferry.level.json --output route.csv
  surefoot check castle.glb --report castle.html)");

  const std::vector<Command> commands{play_command(),   edit_command(),   render_command(), sim_command(),
                                      record_command(), replay_command(), diff_command(),   solve_command(),
                                      check_command(),  info_command(),   export_command(), generate_command()};
  for (const Command& command : commands) {
    CLI::App* added = app.add_subcommand(command.name, command.summary)->footer(command.notes);
    for (const CommandOption& option : command.options) add_option(*added, option);
  }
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

  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run();
  }
  return run_without_command();
}

}  // namespace
}  // namespace surefoot::cli

int main(int count, char** arguments) {
  namespace cli = surefoot::cli;
  try {
    return cli::finish(cli::run(count, arguments));
  } catch (const surefoot::Error& error) {
    return cli::finish(cli::refuse(error));
  } catch (const std::bad_alloc&) {
    return cli::finish(cli::refuse({"there is not enough memory for this input"}));
  } catch (const std::exception& error) {
    return cli::finish(cli::refuse({error.what()}));
  }
}
