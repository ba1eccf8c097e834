#include "cli/check_levels.hpp"

#include <algorithm>
#include <set>
#include <system_error>

#include "io/text.hpp"
#include "surefoot/model.hpp"

namespace surefoot::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view level_ending = ".level.json";

bool is_level_file(const fs::path& file) { return io::lower_case(file.filename().string()).ends_with(level_ending); }

fs::path without_ending(const fs::path& file) {
  const std::string name = file.filename().string();
  return file.parent_path() /
         (is_level_file(file) ? name.substr(0, name.size() - level_ending.size()) : file.stem().string());
}

/// A folder's level files, or its models if it has none. Models that lie beside levels are assumed to be their props.
std::vector<std::string> files_in(const fs::path& folder) {
  std::vector<std::string> levels;
  std::vector<std::string> models;
  std::error_code failure;
  for (fs::recursive_directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory(ignored)) {
      if (is_level_file(entry->path())) levels.push_back(entry->path().generic_string());
      if (is_model_file(entry->path())) models.push_back(entry->path().generic_string());
    }
  }
  if (failure) throw Error{folder.string() + ": cannot list all of this folder: " + failure.message()};
  if (levels.empty()) levels = models;
  if (levels.empty()) throw Error{folder.string() + ": this folder holds no .level.json, .glb, .gltf or .obj file"};
  std::sort(levels.begin(), levels.end());
  return levels;
}

std::string plain_name(const std::string& file) { return fs::path(file).lexically_normal().generic_string(); }

}  // namespace

std::vector<ListedLevel> list_levels(const std::vector<std::string>& arguments,
                                     const std::optional<std::string>& routes) {
  std::vector<ListedLevel> levels;
  std::set<std::string> seen;
  for (const std::string& argument : arguments) {
    std::error_code ignored;
    const bool is_folder = fs::is_directory(argument, ignored);
    for (const std::string& file : is_folder ? files_in(argument) : std::vector{argument}) {
      if (!seen.insert(plain_name(file)).second) continue;
      const fs::path inner = is_folder ? fs::path(file).lexically_relative(argument) : fs::path(file).filename();
      levels.push_back({file, without_ending(routes ? *routes / inner : fs::path(file))});
    }
  }
  return levels;
}

std::vector<ListedLevel> shard_of(const std::vector<ListedLevel>& levels, std::string_view shard) {
  const std::size_t slash = std::min(shard.find('/'), shard.size());
  const std::int64_t number = io::parse_integer(io::trim(shard.substr(0, slash))).value_or(0);
  const std::int64_t count = io::parse_integer(io::trim(shard.substr(std::min(slash + 1, shard.size())))).value_or(0);
  if (number < 1 || number > count) {
    throw Error{"--shard must be I/N with I from 1 to N, such as 2/5, but is " + io::quote(shard)};
  }
  std::vector<std::string> names;
  names.reserve(levels.size());
  for (const ListedLevel& level : levels) names.push_back(plain_name(level.file));
  std::sort(names.begin(), names.end());
  std::vector<ListedLevel> share;
  for (const ListedLevel& level : levels) {
    const auto rank = std::lower_bound(names.begin(), names.end(), plain_name(level.file)) - names.begin();
    if (rank % count == number - 1) share.push_back(level);
  }
  return share;
}

}  // namespace surefoot::cli
