#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/console.hpp"

// Each command is described in a file of its own, and listed in main.cpp. Only that file includes CLI11, which is
// slow to compile.

namespace surefoot::cli {

/// A name that starts with "--" is an option, and any other is a positional argument. Values are stored as typed, and
/// each command parses its own.
struct CommandOption {
  std::string name;
  /// What the help shows for the value, such as "FILE.csv".
  std::string value;
  std::string help;
  /// Where the value is stored. A plain string is required, and so is a list of positional arguments. An option with a
  /// list may be repeated, with one value each time.
  std::variant<std::string*, std::optional<std::string>*, std::vector<std::string>*, bool*> target;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<CommandOption> options;
  /// Printed at the end of the help.
  std::string notes;
  /// Runs the command. It also owns the variables that the options point to.
  std::function<Exit()> run;
};

[[nodiscard]] Command play_command();
[[nodiscard]] Command edit_command();
[[nodiscard]] Command render_command();
[[nodiscard]] Command sim_command();
[[nodiscard]] Command record_command();
[[nodiscard]] Command replay_command();
[[nodiscard]] Command diff_command();
[[nodiscard]] Command solve_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command info_command();
[[nodiscard]] Command export_command();
[[nodiscard]] Command generate_command();

/// Opens the start menu. If no window can be opened, the planner plays Jungle and the result is printed.
[[nodiscard]] Exit run_without_command();

}  // namespace surefoot::cli
