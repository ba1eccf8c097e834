#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "surefoot/file_source.hpp"
#include "surefoot/math.hpp"
#include "surefoot/mesh.hpp"
#include "surefoot/result.hpp"

namespace surefoot {

/// The triangles of one node or object of a model file, placed in the model's space.
struct ModelPart {
  std::string name;
  /// The part's run of `Model::triangles`.
  std::size_t first_triangle = 0;
  std::size_t triangle_count = 0;
  bool collides = true;
  bool drawn = true;
};

/// A volume that the file marks as a trigger.
struct ModelTrigger {
  /// That of its node, or of the nearest one above it that has a name.
  std::string name;
  /// Convex, and in the model's space, so it can be the shape of a sensor.
  Mesh hull;
};

/// The geometry of a model file. Triangles keep their counter-clockwise front, under mirroring too.
struct Model {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
  std::vector<ModelPart> parts;
  /// The names of the materials that are used, and that of each triangle. Both lists are empty if none has one.
  MeshMaterials materials;
  std::vector<ModelTrigger> triggers;
};

/// Whether the name ends in .glb, .gltf or .obj, in any letter case.
[[nodiscard]] bool is_model_file(const std::filesystem::path& file);

[[nodiscard]] Result<Model> load_model(const std::filesystem::path& file, const FileSourcePtr& files = {});

/// The other files that `load_model` may read, which are a glTF's buffers, for a game that must fetch them first. It
/// reads the model but decodes nothing. Where a name has several spellings, it lists the first that is not known to be
/// missing, so ask again if one turns out to be.
[[nodiscard]] Result<std::vector<std::filesystem::path>> list_model_files(const std::filesystem::path& file,
                                                                          const FileSourcePtr& files = {});

/// One mesh of all the parts that collide, with their materials.
[[nodiscard]] Result<Mesh> collision_mesh(const Model& model);

}  // namespace surefoot
