#include "editor/assets/listing.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <system_error>
#include <utility>

#include "io/text.hpp"
#include "level/build.hpp"
#include "surefoot/model.hpp"

namespace surefoot::editor {

ModelListing list_models(const std::filesystem::path& folder, std::size_t max_entries) {
  namespace fs = std::filesystem;
  ModelListing listing;
  std::vector<std::pair<std::string, std::string>> found;
  // Symbolic links may form a cycle.
  std::set<fs::path> visited;
  for (std::deque<std::string> waiting{""}; !waiting.empty() && !listing.is_truncated; waiting.pop_front()) {
    const fs::path here = folder / "." / waiting.front();
    if (!visited.insert(level::canonical_path(here)).second) continue;
    std::error_code error_code;
    for (fs::directory_iterator entry(here, error_code); !error_code && entry != fs::directory_iterator();
         entry.increment(error_code)) {
      listing.is_truncated = ++listing.entries > max_entries;
      if (listing.is_truncated) break;
      const std::string own = entry->path().filename().string();
      if (own.starts_with('.')) continue;
      const std::string name = waiting.front() + own;
      std::error_code ignored;
      if (entry->is_directory(ignored)) waiting.push_back(name + '/');
      if (is_model_file(own) && entry->is_regular_file(ignored)) found.emplace_back(io::lower_case(name), name);
    }
  }
  std::ranges::sort(found);
  for (auto& [key, name] : found) listing.names.push_back(std::move(name));
  return listing;
}

}  // namespace surefoot::editor
