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

Level moved_to(Level level, const fs::path& file) {
  const fs::path from = real_folder_of(level.file);
  const fs::path to = real_folder_of(file);
  // A level that was never in a file has no folder of its own, so its paths are taken to be meant for the new one.
  if (level.file.empty() || from == to) return level;
  for (LevelObject& object : level.objects) {
    auto* model = std::get_if<ModelShape>(&object.shape);
    if (model == nullptr || document::path_of(*model).is_absolute()) continue;
    const fs::path target = (from / document::path_of(*model)).lexically_normal();
    model->file = target.lexically_proximate(to).generic_string();
  }
  return level;
}

}  // namespace

fs::path document::path_of(const ModelShape& model) {
  std::string text = model.file;
  std::replace(text.begin(), text.end(), '\\', '/');
  return text;
}

fs::path document::file_of(const ModelShape& model, const Level& level) {
  return level.file.parent_path() / path_of(model);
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

}  // namespace surefoot
