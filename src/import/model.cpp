#include "surefoot/model.hpp"

#include <algorithm>
#include <exception>
#include <new>
#include <span>
#include <utility>

#include "import/parse_error.hpp"
#include "import/read.hpp"
#include "io/errors.hpp"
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

/// Runs an importer, and turns what it throws into an error.
template <class Import>
auto run_importer(const Import& run) -> Result<decltype(run())> {
  try {
    return run();
  } catch (const import::ParseError& thrown) {
    return thrown.error;
  } catch (const std::bad_alloc&) {
    return io::over_limit("there is not enough memory to load it");
  } catch (const std::exception& error) {
    return io::bad_format(error.what());
  }
}

Result<Model> load_file(const std::filesystem::path& file, const FileSourcePtr& files, ModelLook* look) {
  const std::optional<import::ModelFormat> format = format_of(file);
  if (!format) return io::in_file(file, io::unsupported("a model's name must end in .glb, .gltf or .obj"));
  const import::ImportOptions options{.folder = file.parent_path(), .look = look, .files = files};
  Result<std::string> bytes = io::read_file(file, options.limits.file_bytes, files);
  if (!bytes) return bytes.error();
  Result<Model> model = import::read_model(std::move(*bytes), *format, options);
  if (!model) return io::in_file(file, model.error());
  return model;
}

/// The materials of the `count` triangles that collide, or none if they have none. Every part's run must be in range.
Result<MeshMaterials> colliding_materials(const Model& model, std::size_t count) {
  const std::vector<std::string>& names = model.materials.names;
  const std::vector<std::uint16_t>& of_triangle = model.materials.of_triangle;
  if (of_triangle.empty()) return MeshMaterials{};
  // A game may add triangles to a model that it has loaded. They get the first name, which is the empty one.
  if (of_triangle.size() < model.triangles.size() && (names.empty() || !names.front().empty())) {
    return Error{"materials: must have one entry for each triangle, or none"};
  }
  std::vector<std::uint16_t> kept;
  kept.reserve(count);
  for (const ModelPart& part : model.parts) {
    if (!part.collides) continue;
    for (std::size_t i = part.first_triangle; i < part.first_triangle + part.triangle_count; ++i) {
      kept.push_back(i < of_triangle.size() ? of_triangle[i] : std::uint16_t{0});
    }
  }
  const auto is_none = [&](std::size_t index) { return index < names.size() && names[index].empty(); };
  return std::ranges::all_of(kept, is_none) ? MeshMaterials{} : MeshMaterials{names, std::move(kept)};
}

}  // namespace

Result<Model> import::read_model(std::string bytes, ModelFormat format, const ImportOptions& options) {
  if (bytes.empty()) return io::bad_format("the file is empty");
  if (io::is_lfs_pointer(bytes))
    return io::bad_format("is a Git LFS pointer, not the model itself; run \"git lfs pull\"");
  Result<Model> model = run_importer(
      [&] { return format == ModelFormat::obj ? read_obj(std::move(bytes), options) : read_gltf(bytes, options); });
  if (!model || !model->triangles.empty()) return model;
  if (!model->triggers.empty()) return Error{"has only triggers, and a model needs at least one mesh or collider too"};
  return Error{"has no triangles to import (points, lines and -noimp parts are left out)"};
}

bool is_model_file(const std::filesystem::path& file) { return format_of(file).has_value(); }

Result<Model> load_model(const std::filesystem::path& file, const FileSourcePtr& files) {
  return load_file(file, files, nullptr);
}

Result<std::vector<std::filesystem::path>> list_model_files(const std::filesystem::path& file,
                                                            const FileSourcePtr& files) {
  if (format_of(file) != import::ModelFormat::gltf) return std::vector<std::filesystem::path>();
  const import::ImportOptions options{.folder = file.parent_path(), .files = files};
  const Result<std::string> bytes = io::read_file(file, options.limits.file_bytes, files);
  if (!bytes) return bytes.error();
  auto buffers = run_importer([&] { return list_gltf_buffers(*bytes, options); });
  if (!buffers) return io::in_file(file, buffers.error());
  return buffers;
}

Result<ModelLook> load_model_look(const std::filesystem::path& file, const FileSourcePtr& files) {
  ModelLook look;
  Result<Model> model = load_file(file, files, &look);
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
  Result<MeshMaterials> materials = colliding_materials(model, colliding.size());
  if (!materials) return materials.error();
  return Mesh::build(model.vertices, colliding, *materials);
}

}  // namespace surefoot
