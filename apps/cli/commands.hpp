#pragma once

#include <optional>
#include <string>

#include "console.hpp"
#include "level_argument.hpp"

// One file for each command. Their options are declared in main.cpp, the only file to include the slow CLI11 header.

namespace surefoot::cli {

struct SimOptions {
  LevelArgument level;
  std::optional<std::string> input;
  std::optional<std::string> ticks;
};
[[nodiscard]] Exit run_sim(const SimOptions& options);

struct InfoOptions {
  LevelArgument level;
  bool json = false;
};
[[nodiscard]] Exit run_info(const InfoOptions& options);

struct ExportOptions {
  LevelArgument level;
  std::string obj;
};
[[nodiscard]] Exit run_export(const ExportOptions& options);

/// Plays the bundled level and says what happened.
[[nodiscard]] Exit run_example();

}  // namespace surefoot::cli
