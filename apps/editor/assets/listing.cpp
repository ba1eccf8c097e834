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
    std::error_code failure;
    for (fs::directory_iterator entry(here, failure); !failure && entry != fs::directory_iterator();
         entry.increment(failure)) {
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
  std::sort(found.begin(), found.end());
  for (auto& [key, name] : found) listing.names.push_back(std::move(name));
  return listing;
}

bool matches(std::string_view name, std::string_view search) {
  const std::string plain = io::lower_case(name);
  while (!search.empty()) {
    const std::size_t end = std::min(search.find(' '), search.size() - 1) + 1;
    if (plain.find(io::lower_case(io::trim(search.substr(0, end)))) == std::string::npos) return false;
    search.remove_prefix(end);
  }
  return true;
}

}  // namespace surefoot::editor
