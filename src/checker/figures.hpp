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
struct Piece {
  /// That of a model's part that only collides or is only drawn. All the other parts are one piece with no name.
  std::string name;
  Shape shape;
  bool collides = true;
  bool drawn = true;
};

using Figure = std::vector<Piece>;

/// The triangles of a mesh that were dropped for having no area.
struct Dropped {
  /// The middle of each, in the mesh's own space.
  std::vector<Vec3> middles;
  /// The first one's place in the list, and its part if it is of a model.
  std::size_t first = 0;
  std::string part;
};

/// `mesh` is what the world made of the shape.
[[nodiscard]] Dropped dropped_from(const MeshShape& shape, const Mesh& mesh);

struct OpenModel;

/// What the rules need to know of shapes. It opens each model once, however many objects name it.
class Figures {
 public:
  explicit Figures(const Level& level);

  [[nodiscard]] Result<std::shared_ptr<const Figure>> figure_of(const LevelShape& shape);

  /// Whether it is a model with a part that only collides or is only drawn.
  [[nodiscard]] bool has_split_parts(const LevelShape& shape);

  [[nodiscard]] const Dropped& dropped_from(const ModelShape& shape, const Mesh& mesh);

  /// Frees the models.
  void clear() { models_.clear(); }

 private:
  OpenModel& open(const ModelShape& shape);

  /// Has only the level's file, from whose folder others are found.
  Level home_;
  std::map<std::string, std::shared_ptr<OpenModel>> models_;
};

}  // namespace surefoot::checker
