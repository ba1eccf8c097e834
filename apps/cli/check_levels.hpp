#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Expands the arguments of `check` into a list of levels.

namespace surefoot::cli {

struct ListedLevel {
  /// The path as typed, or as found in a folder that was typed.
  std::string file;
  /// The prefix of its input files, such as "levels/keep".
  std::filesystem::path stem;
};

/// Lists each level once, in the order given, with those of a folder sorted by name. Their input files go in the folder
/// `routes`, or else beside them.
[[nodiscard]] std::vector<ListedLevel> list_levels(const std::vector<std::string>& arguments,
                                                   const std::optional<std::string>& routes);

/// The levels of a shard such as "2/5". The choice depends on neither their order nor the locale.
[[nodiscard]] std::vector<ListedLevel> shard_of(const std::vector<ListedLevel>& levels, std::string_view shard);

}  // namespace surefoot::cli
