#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/level.hpp"
#include "surefoot/model.hpp"

namespace surefoot::checker {

/// A part of a level shape, in that shape's local space.
struct SubShape {
  /// The name of a model part that only collides or is only drawn. All other parts are merged into one, with no name.
  std::string name;
  Shape shape;
  bool collides = true;
  bool drawn = true;
};

using SubShapes = std::vector<SubShape>;

[[nodiscard]] Result<Mesh> mesh_of(const std::vector<Triangle>& triangles);

/// The triangles of a mesh that were dropped for having no area.
struct DroppedTriangles {
  /// In the mesh's local space.
  std::vector<Vec3> centroids;
  /// The index of the first, and the name of the model part that holds it.
  std::size_t first = 0;
  std::string part;
};

/// `mesh` must be the collision mesh that was built from the shape.
[[nodiscard]] DroppedTriangles dropped_triangles(const MeshShape& shape, const Mesh& mesh);

/// Gives rules the geometry of level shapes. Each model is loaded once, however many objects use it.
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
  struct CachedModel {
    Result<Model> model;
    std::shared_ptr<const SubShapes> sub_shapes;
    std::optional<DroppedTriangles> dropped;
  };

  CachedModel& open(const ModelShape& shape);

  /// Holds only the level's file name and file source, with which its models are found.
  Level empty_level_;
  std::map<std::string, CachedModel> models_;
};

}  // namespace surefoot::checker
