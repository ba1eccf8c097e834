#include "level/files.hpp"

#include <algorithm>
#include <set>
#include <system_error>

#include "io/file.hpp"
#include "level/build.hpp"
#include "level/shapes.hpp"
#include "surefoot/model.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

/// Symbolic links are resolved, because ".." leads out of the folder that a link points to.
fs::path real_folder_of(const fs::path& file) {
  std::error_code failure;
  const fs::path folder = fs::absolute(file.has_parent_path() ? file.parent_path() : ".", failure);
  const fs::path real = fs::weakly_canonical(folder, failure);
  return failure ? folder : real;
}

/// The model or image that a shape reads, or null. It is const if the shape is.
template <class AnyShape>
auto* file_used_by(AnyShape& shape) {
  if (auto* model = std::get_if<ModelShape>(&shape)) return &model->file;
  auto* terrain = std::get_if<TerrainShape>(&shape);
  return terrain != nullptr && terrain->image ? &terrain->image->file : nullptr;
}

/// Visits the name of every model and image of a level, an object or a patch of scatter.
template <class Record, class Visit>
void for_each_file(Record& record, const Visit& visit) {
  if constexpr (requires { record.objects; }) {
    for (auto& object : record.objects) for_each_file(object, visit);
    for (auto& scatter : record.scatter) for_each_file(scatter, visit);
  } else {
    level::for_each_shape(record, [&](auto& shape) {
      if (auto* name = file_used_by(shape)) visit(*name);
    });
  }
}

std::vector<fs::path> files_in(const auto& record, const Level& level) {
  std::vector<fs::path> files;
  for_each_file(record, [&](const std::string& name) { files.push_back(level::file_of(name, level)); });
  return files;
}

bool rebase_files(auto& record, const level::PathRebaser& rebase) {
  bool has_changed = false;
  for_each_file(record, [&](std::string& name) { has_changed |= rebase(name); });
  return has_changed;
}

}  // namespace

Level level::rebased(Level level, const fs::path& file) {
  rebase_files(level, PathRebaser(level.file, file));
  return level;
}

std::string level::relative_name(const fs::path& level_file, const fs::path& file) {
  std::error_code ignored;
  const fs::path folder = real_folder_of(level_file);
  // A file under a symbolic link in the level's folder is named through that link, and not by the link's target.
  const fs::path whole = fs::absolute(file, ignored).lexically_normal();
  for (const fs::path& start : {folder, fs::absolute(level_file, ignored).lexically_normal().parent_path()}) {
    const fs::path inside = whole.lexically_relative(start);
    if (!inside.empty() && *inside.begin() != "..") return inside.generic_string();
  }
  return (real_folder_of(file) / file.filename()).lexically_proximate(folder).generic_string();
}

std::string level::absolute_name(const fs::path& level_file, const std::string& name) {
  return (real_folder_of(level_file) / path_of(name)).lexically_normal().generic_string();
}

void level::change_paths(Level& level, const std::function<std::string(const std::string&)>& change) {
  for_each_file(level, [&](std::string& name) { name = change(name); });
}

// A level that was never in a file has no folder of its own, so its paths are taken to be meant for the new one.
level::PathRebaser::PathRebaser(const fs::path& from_file, const fs::path& to_file)
    : from_(real_folder_of(from_file.empty() ? to_file : from_file)), to_(real_folder_of(to_file)) {}

bool level::PathRebaser::operator()(std::string& name) const {
  if (from_ == to_ || path_of(name).is_absolute()) return false;
  name = (from_ / path_of(name)).lexically_normal().lexically_proximate(to_).generic_string();
  return true;
}

bool level::PathRebaser::operator()(LevelObject& object) const { return rebase_files(object, *this); }
bool level::PathRebaser::operator()(LevelScatter& scatter) const { return rebase_files(scatter, *this); }

fs::path level::path_of(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

fs::path level::file_of(const std::string& name, const Level& level) {
  return level.file.parent_path() / path_of(name);
}

std::vector<fs::path> level::files_used_by(const Level& level) { return files_in(level, level); }

std::vector<fs::path> level::files_used_by(const LevelObject& object, const Level& level) {
  return files_in(object, level);
}

std::vector<fs::path> level::files_used_by(const LevelScatter& scatter, const Level& level) {
  return files_in(scatter, level);
}

Result<Level> load_level(const fs::path& file, const FileSourcePtr& files) {
  if (is_model_file(file)) {
    return Level{.file = file, .objects = {{.shape = ModelShape{file.filename().string()}}}, .files = files};
  }
  const auto contents = io::read_file(file, level::max_file_bytes, files);
  if (!contents) return contents.error();
  Result<Level> level = parse_level(*contents, file);
  if (level) level->files = files;
  return level;
}

std::vector<fs::path> list_level_files(const Level& level) {
  std::set<fs::path> files;
  for (const LevelObject& object : level.objects) {
    const std::string* name = file_used_by(object.shape);
    if (name != nullptr) files.insert(io::source_or_disk(level.files).canonical(level::file_of(*name, level)));
  }
  return {files.begin(), files.end()};
}

std::optional<Error> save_level(const Level& level, const fs::path& file) {
  if (auto error = level::check_save_target(level, file)) return error;
  const auto text = level_text(level::rebased(level, file));
  if (!text) return text.error();
  return io::write_file(file, *text);
}

bool level::uses_file(const Level& level, const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return false;
  const auto is_it = [&](const fs::path& used) { return fs::equivalent(used, file, ignored); };
  return std::ranges::any_of(files_used_by(level), is_it);
}

std::optional<Error> level::check_save_target(const Level& level, const fs::path& file) {
  if (is_model_file(file) || is_model_file(canonical_path(file))) {
    return Error{file.string() + ": a level cannot be saved under the name of a model"};
  }
  if (uses_file(level, file)) return Error{file.string() + ": the level uses this file, which would be lost"};
  return std::nullopt;
}

}  // namespace surefoot
