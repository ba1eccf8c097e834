#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

// Finds the model files under a folder.

namespace surefoot::editor {

struct ModelListing {
  /// Paths relative to the folder, with forward slashes, in alphabetical order.
  std::vector<std::string> names;
  /// How many files and folders of any kind were looked at.
  std::size_t entries = 0;
  bool is_truncated = false;
};

/// Skips hidden files. It goes breadth first and stops at `max_entries`, since a level may lie at a disk's root.
[[nodiscard]] ModelListing list_models(const std::filesystem::path& folder, std::size_t max_entries = 100'000);

}  // namespace surefoot::editor
