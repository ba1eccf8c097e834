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
inline constexpr std::uint64_t max_threads = 64;
inline constexpr std::uint64_t max_budget = 1'000'000'000'000;

/// A level or a bare model, and changes to its player, as they were typed.
struct LevelArgument {
  std::string file;
  std::optional<std::string> spawn;
  std::optional<std::string> height;
};

/// Appends LEVEL, --spawn and --height to a command's own options.
[[nodiscard]] std::vector<CommandOption> with_level(std::vector<CommandOption> own, LevelArgument& argument);

[[nodiscard]] Result<Level> open_level(const LevelArgument& argument);

/// Splits each list at its commas, and trims the items.
[[nodiscard]] std::vector<std::string> split_lists(const std::vector<std::string>& lists);

// These parse the value of the option `name`, which their errors start with.

/// X,Y,Z.
[[nodiscard]] Result<Vec3> point_option(std::string_view name, std::string_view text);
[[nodiscard]] Result<double> positive_option(std::string_view name, std::string_view text);
[[nodiscard]] Result<std::uint64_t> count_option(std::string_view name, std::string_view text, std::uint64_t least,
                                                 std::uint64_t most);

/// As `count_option`, but leaves `count` as it is if the option was not given.
template <class Count>
[[nodiscard]] std::optional<Error> read_count(std::string_view name, const std::optional<std::string>& text,
                                              std::uint64_t least, std::uint64_t most, Count& count) {
  if (!text) return std::nullopt;
  const auto number = count_option(name, *text, least, most);
  if (!number) return number.error();
  count = static_cast<Count>(*number);
  return std::nullopt;
}

}  // namespace surefoot::cli
