#include "surefoot/model.hpp"

#include <exception>
#include <new>

#include "import/read.hpp"
#include "io/file.hpp"
#include "io/text.hpp"

namespace surefoot {
namespace {

std::optional<import::ModelFormat> format_of(const std::filesystem::path& file) {
  const std::string name = io::lower_case(file.filename().string());
  if (name.ends_with(".glb") || name.ends_with(".gltf")) return import::ModelFormat::gltf;
  if (name.ends_with(".obj")) return import::ModelFormat::obj;
  return std::nullopt;
}

Result<Model> load_file(const std::filesystem::path& file, ModelLook* look,
                        const std::function<void(const import::Reference&)>& on_reference = {}) {
  const std::optional<import::ModelFormat> format = format_of(file);
  if (!format) return Error{file.string() + ": a model's name must end in .glb, .gltf or .obj"};
  const import::ImportOptions options{.folder = file.parent_path(), .look = look, .on_reference = on_reference};
  Result<std::string> bytes = io::read_file(file, options.limits.file_bytes);
  if (!bytes) return bytes.error();
  Result<Model> model = import::read_model(std::move(*bytes), *format, options);
  if (!model) return Error{file.string() + ": " + model.error().message};
  return model;
}

}  // namespace

Result<Model> import::read_model(std::string bytes, ModelFormat format, const ImportOptions& options) {
  if (bytes.empty()) return Error{"the file is empty"};
  if (bytes.starts_with("version https://git-lfs")) {
    return Error{"is a Git LFS pointer, not the model itself; run \"git lfs pull\""};
  }
  try {
    Model model = format == ModelFormat::obj ? read_obj(std::move(bytes), options) : read_gltf(bytes, options);
    if (model.triangles.empty())
      return Error{"has no triangles to import (points, lines and -noimp parts are left out)"};
    return model;
  } catch (const std::bad_alloc&) {
    return Error{"there is not enough memory to load it"};
  } catch (const std::exception& error) {
    return Error{error.what()};
  }
}

void import::for_each_reference(const std::filesystem::path& file, const std::function<void(const Reference&)>& visit) {
  ModelLook look;
  (void)load_file(file, &look, visit);
}

bool is_model_file(const std::filesystem::path& file) { return format_of(file).has_value(); }

Result<Model> load_model(const std::filesystem::path& file) { return load_file(file, nullptr); }

Result<ModelLook> load_model_look(const std::filesystem::path& file) {
  ModelLook look;
  Result<Model> model = load_file(file, &look);
  if (!model) return model.error();
  look.model = std::move(*model);
  for (std::string& warning : look.warnings) warning.insert(0, file.string() + ": ");
  return look;
}

Result<Mesh> collision_mesh(const Model& model) {
  const std::span<const IndexedTriangle> all = model.triangles;
  std::vector<IndexedTriangle> colliding;
  for (const ModelPart& part : model.parts) {
    if (part.first_triangle > all.size() || part.triangle_count > all.size() - part.first_triangle) {
      return Error{"part " + io::quote(part.name) + ": its run goes past the model's " + std::to_string(all.size()) +
                   " triangles"};
    }
    if (!part.collides) continue;
    const auto run = all.subspan(part.first_triangle, part.triangle_count);
    colliding.insert(colliding.end(), run.begin(), run.end());
  }
  return Mesh::build(model.vertices, colliding);
}

}  // namespace surefoot
