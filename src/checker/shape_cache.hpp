#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "checker/surfaces.hpp"
#include "surefoot/level.hpp"

namespace surefoot::checker {

/// Some of a shape, in the shape's own space.
struct SubShape {
  /// That of a model's part that only collides or is only drawn. All the other parts are one piece with no name.
  std::string name;
  Shape shape;
  bool collides = true;
  bool drawn = true;
};

using SubShapes = std::vector<SubShape>;

/// The triangles of a mesh that were dropped for having no area.
struct DroppedTriangles {
  /// The middle of each, in the mesh's own space.
  std::vector<Vec3> centroids;
  /// The first one's place in the list, and its part if it is of a model.
  std::size_t first = 0;
  std::string part;
};

/// `mesh` is what the world made of the shape.
[[nodiscard]] DroppedTriangles dropped_triangles(const MeshShape& shape, const Mesh& mesh);

struct CachedModel;

/// What the rules need to know of shapes. It opens each model once, however many objects name it.
class ShapeCache {
 public:
  explicit ShapeCache(const Level& level);

  [[nodiscard]] Result<std::shared_ptr<const SubShapes>> sub_shapes_of(const LevelShape& shape);

  /// Whether it is a model with a part that only collides or is only drawn.
  [[nodiscard]] bool has_split_parts(const LevelShape& shape);

  [[nodiscard]] const DroppedTriangles& dropped_triangles(const ModelShape& shape, const Mesh& mesh);

  /// Frees the models.
  void clear() { models_.clear(); }

 private:
  CachedModel& open(const ModelShape& shape);

  /// Has only the level's file, from whose folder others are found.
  Level empty_level_;
  std::map<std::string, std::shared_ptr<CachedModel>> models_;
};

}  // namespace surefoot::checker
