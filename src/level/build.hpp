#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

#include "surefoot/level.hpp"

// The steps of `build_world`, for one object at a time.

namespace surefoot::level {

/// The same for all the paths that lead to one file, which need not exist.
[[nodiscard]] std::filesystem::path canonical_path(const std::filesystem::path& file);

struct ModelCollision {
  Mesh mesh;
  std::vector<ModelTrigger> triggers;
};

/// Turns a level's shapes into the world's, opening each model file once.
class ShapeFactory {
 public:
  /// One shape for each of the world's objects, which is more than one only for a set of boxes. `shape` must be valid.
  /// Files are found from the level's folder.
  [[nodiscard]] Result<std::vector<Shape>> build(const LevelShape& shape, const Level& level);
  /// Those of a model that has been built. Any other shape has none.
  [[nodiscard]] std::vector<ModelTrigger> triggers_of(const LevelShape& shape, const Level& level);
  /// Drops a model from the cache, so that it is read again when it is next used.
  void forget(const std::filesystem::path& file);

 private:
  const Result<ModelCollision>& load(const std::filesystem::path& file, const FileSourcePtr& files);

  std::map<std::filesystem::path, Result<ModelCollision>> meshes_;
  /// The total in `meshes_`, which has a limit.
  std::uint64_t triangles_ = 0;
};

[[nodiscard]] ObjectOptions options_of(const LevelObject& object, std::uint64_t user_data);

[[nodiscard]] TerrainGrid grid_of(const TerrainShape& shape);
[[nodiscard]] TerrainNoise noise_of(const LevelNoise& noise);
[[nodiscard]] Stroke stroke_of(const LevelStroke& stroke);

/// Without the level's lanes and seams. `shape` is valid. An image is found from the level's folder.
[[nodiscard]] Result<Terrain> make_terrain(const TerrainShape& shape, const Level& level);

}  // namespace surefoot::level
