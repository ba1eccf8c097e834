#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/console.hpp"

// Each command describes itself in a file of its own. Only main.cpp includes the slow CLI11 header.

namespace surefoot::cli {

/// A name that starts with "--" is an option, and any other an argument. Values are kept as they were typed.
struct Option {
  std::string name;
  /// What the help shows for the value, such as "FILE.csv".
  std::string value;
  std::string help;
  /// A plain string must be given, and so must a list of arguments. A list of options takes one value each time.
  std::variant<std::string*, std::optional<std::string>*, std::vector<std::string>*, bool*> target;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// Ends the help.
  std::string notes;
  /// Owns what the options point to.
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

/// Opens the start menu. Where there can be no window, it has the planner play Jungle and says what happened.
[[nodiscard]] Exit run_example();

}  // namespace surefoot::cli
