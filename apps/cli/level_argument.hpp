#pragma once

#include <optional>
#include <string>

#include "surefoot/level.hpp"

namespace surefoot::cli {

/// A level or a bare model, and changes to its player, as they were typed.
struct LevelArgument {
  std::string file;
  std::optional<std::string> spawn;
  std::optional<std::string> height;
};

[[nodiscard]] Result<Level> open_level(const LevelArgument& argument);

}  // namespace surefoot::cli
