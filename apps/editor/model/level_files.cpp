#include "editor/model/level_files.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "editor/model/recovery.hpp"
#include "io/text.hpp"
#include "surefoot/model.hpp"

namespace surefoot::editor {

namespace fs = std::filesystem;

fs::path level_file_for(const fs::path& file) {
  return is_model_file(file) ? fs::path(file).replace_extension(".level.json") : file;
}

bool path_exists(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(file, ignored));
}

bool can_be_opened(const fs::path& file) { return path_exists(file) || !recovery_files_of(file).empty(); }

std::vector<std::string> names_to_open(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const std::string level = level_recovered_by(name).value_or(name);
    std::error_code ignored;
    if (name.starts_with('.')) continue;
    if (entry->is_directory(ignored)) {
      names.push_back(name + '/');
    } else if (io::lower_case(level).ends_with(".json") || is_model_file(name)) {
      names.push_back(level);
    }
  }
  std::ranges::sort(names, {}, [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace surefoot::editor
