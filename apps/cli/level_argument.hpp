#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.hpp"
#include "surefoot/level.hpp"

namespace surefoot::cli {

/// A level or a bare model, and changes to its player, as they were typed.
struct LevelArgument {
  std::string file;
  std::optional<std::string> spawn;
  std::optional<std::string> height;
};

/// `own`, then LEVEL and the options that change its player.
[[nodiscard]] std::vector<Option> with_level(std::vector<Option> own, LevelArgument& argument);

[[nodiscard]] Result<Level> open_level(const LevelArgument& argument);

/// The value of an option such as "--spawn", typed as X,Y,Z.
[[nodiscard]] Result<Vec3> point_option(std::string_view name, std::string_view text);

/// The value of an option such as "--ticks".
[[nodiscard]] Result<std::uint64_t> count_option(std::string_view name, std::string_view text, std::uint64_t least,
                                                 std::uint64_t most);

}  // namespace surefoot::cli
