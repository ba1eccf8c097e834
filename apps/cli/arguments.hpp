#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.hpp"
#include "surefoot/level.hpp"

namespace surefoot::cli {

/// How long a search runs between looks for Ctrl-C. It feels immediate even where a tick is slow.
inline constexpr std::uint64_t ticks_per_slice = 1000;
inline constexpr std::uint64_t max_budget = 1'000'000'000'000;

/// A level or a bare model, and changes to its player, as they were typed.
struct LevelArgument {
  std::string file;
  std::optional<std::string> spawn;
  std::optional<std::string> height;
};

/// Appends LEVEL, --spawn and --height to a command's own options.
[[nodiscard]] std::vector<CommandOption> with_level(std::vector<CommandOption> own, LevelArgument& argument);

[[nodiscard]] Level open_level(const LevelArgument& argument);

/// Splits each list at its commas, and trims the items.
[[nodiscard]] std::vector<std::string> split_lists(const std::vector<std::string>& lists);

// These parse the value of the option `name`, and throw an `Error` that starts with that name.

/// X,Y,Z.
[[nodiscard]] Vec3 point_option(std::string_view name, std::string_view text);
[[nodiscard]] double positive_option(std::string_view name, std::string_view text);
[[nodiscard]] std::uint64_t count_option(std::string_view name, std::string_view text, std::uint64_t least,
                                         std::uint64_t most);
/// The value of --threads, or 0 for one on each core.
[[nodiscard]] unsigned thread_count(const std::optional<std::string>& text);

}  // namespace surefoot::cli
