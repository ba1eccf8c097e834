#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>

#include "surefoot/level.hpp"

// The steps of `build_world`, for one object at a time.

namespace surefoot::level {

/// The same for all the paths that lead to one file, which need not exist.
[[nodiscard]] std::filesystem::path canonical_path(const std::filesystem::path& file);

/// Turns a level's shapes into the world's, opening each model file once.
class ShapeFactory {
 public:
  /// The shape of one of the world's objects. Files are found from the level's folder.
  [[nodiscard]] Result<Shape> part(const LevelShape& shape, std::size_t index, const Level& level);
  /// Has a model opened again when it is next named.
  void forget(const std::filesystem::path& file);

 private:
  std::map<std::filesystem::path, Result<Mesh>> meshes_;
  /// Of all those meshes.
  std::uint64_t triangles_ = 0;
};

/// Only a set of boxes has more than one.
[[nodiscard]] std::size_t part_count(const LevelShape& shape);
[[nodiscard]] ObjectOptions options_of(const LevelObject& object, std::uint64_t user_data);

[[nodiscard]] TerrainGrid grid_of(const TerrainShape& shape);
[[nodiscard]] TerrainNoise noise_of(const LevelNoise& noise);
[[nodiscard]] Stroke stroke_of(const LevelStroke& stroke);

/// `shape` is valid. An image is found from the level's folder.
[[nodiscard]] Result<Terrain> make_terrain(const TerrainShape& shape, const Level& level);

}  // namespace surefoot::level
