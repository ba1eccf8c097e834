#include "level/files.hpp"

#include <algorithm>
#include <system_error>

#include "io/file.hpp"
#include "level/schema.hpp"
#include "surefoot/model.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

Level level_of_model(const fs::path& file) {
  return {.file = file, .objects = {{.shape = ModelShape{file.filename().string()}}}};
}

/// With links followed, because ".." leads out of the folder that a link points to.
fs::path real_folder_of(const fs::path& file) {
  std::error_code failure;
  const fs::path folder = fs::absolute(file.has_parent_path() ? file.parent_path() : ".", failure);
  const fs::path real = fs::weakly_canonical(folder, failure);
  return failure ? folder : real;
}

/// The model or image that a shape reads, or null. It is const if the shape is.
template <class AnyShape>
auto* file_named_by(AnyShape& shape) {
  if (auto* model = std::get_if<ModelShape>(&shape)) return &model->file;
  auto* terrain = std::get_if<TerrainShape>(&shape);
  return terrain != nullptr && terrain->image ? &terrain->image->file : nullptr;
}

/// Every shape that may name a file. They are const if the level is.
template <class AnyLevel, class Visit>
void for_each_shape(AnyLevel& level, const Visit& visit) {
  const auto visit_look = [&](auto& look) {
    if (!look) return;
    if (look->shape) visit(*look->shape);
    for (auto& part : look->parts) visit(part.shape);
  };
  for (auto& object : level.objects) {
    visit(object.shape);
    visit_look(object.look);
  }
  for (auto& scatter : level.scatter) visit_look(scatter.look);
}

Level moved_to(Level level, const fs::path& file) {
  const fs::path from = real_folder_of(level.file);
  const fs::path to = real_folder_of(file);
  // A level that was never in a file has no folder of its own, so its paths are taken to be meant for the new one.
  if (level.file.empty() || from == to) return level;
  const auto rewrite = [&](LevelShape& shape) {
    std::string* name = file_named_by(shape);
    if (name == nullptr || document::path_of(*name).is_absolute()) return;
    *name = (from / document::path_of(*name)).lexically_normal().lexically_proximate(to).generic_string();
  };
  for_each_shape(level, rewrite);
  return level;
}

}  // namespace

fs::path document::path_of(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

fs::path document::file_of(const std::string& name, const Level& level) {
  return level.file.parent_path() / path_of(name);
}

std::vector<fs::path> document::files_named_by(const Level& level) {
  std::vector<fs::path> files;
  const auto add = [&](const LevelShape& shape) {
    if (const std::string* name = file_named_by(shape)) files.push_back(file_of(*name, level));
  };
  for_each_shape(level, add);
  return files;
}

Result<Level> load_level(const fs::path& file) {
  if (is_model_file(file)) return level_of_model(file);
  const auto contents = io::read_file(file, document::max_file_bytes);
  if (!contents) return contents.error();
  return parse_level(*contents, file);
}

std::optional<Error> save_level(const Level& level, const fs::path& file) {
  if (is_model_file(file)) return Error{file.string() + ": a level cannot be saved under the name of a model"};
  const auto text = level_text(moved_to(level, file));
  if (!text) return text.error();
  return io::write_file(file, *text);
}

bool document::is_part_of(const Level& level, const fs::path& file) {
  std::error_code ignored;
  for (const fs::path& named : files_named_by(level)) {
    if (fs::equivalent(named, file, ignored)) return true;
  }
  return fs::equivalent(level.file, file, ignored);
}

}  // namespace surefoot
