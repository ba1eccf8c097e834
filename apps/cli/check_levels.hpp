#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/result.hpp"

// Which levels `check` takes.

namespace surefoot::cli {

struct ListedLevel {
  /// As it was typed, or as it was found from a folder that was.
  std::string file;
  /// What the names of its saved inputs start with, such as "levels/keep".
  std::filesystem::path stem;
};

/// Each level once, in the order given, and those of a folder by name. Their inputs are kept in `routes`, or else
/// beside them.
[[nodiscard]] Result<std::vector<ListedLevel>> list_levels(const std::vector<std::string>& arguments,
                                                           const std::optional<std::string>& routes);

/// The share of the levels that a text such as "2/5" names. Neither their order nor the locale has a say in it.
[[nodiscard]] Result<std::vector<ListedLevel>> shard_of(const std::vector<ListedLevel>& levels, std::string_view shard);

}  // namespace surefoot::cli
