#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::editor {

struct ModelListing {
  /// The models' paths from the folder, with forward slashes, in the order of the alphabet.
  std::vector<std::string> names;
  /// How many files and folders of any kind were looked at.
  std::size_t entries = 0;
  bool is_truncated = false;
};

/// Leaves out what is hidden. The nearest folders come first, since a level may lie at the top of a whole disk.
[[nodiscard]] ModelListing list_models(const std::filesystem::path& folder, std::size_t max_entries = 100'000);

/// Whether each word of the search is somewhere in the name, in any letter case.
[[nodiscard]] bool matches(std::string_view name, std::string_view search);

}  // namespace surefoot::editor
