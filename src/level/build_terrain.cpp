#include "level/build.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "level/files.hpp"
#include "surefoot/height_map.hpp"

namespace surefoot::level {
namespace {

/// A count that is out of range stays out of range, for the core to refuse.
std::uint32_t to_uint32(std::int64_t count) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, std::numeric_limits<std::uint32_t>::max()));
}

Result<Terrain> from_image(const TerrainGrid& grid, const LevelHeightImage& image, const Level& level) {
  const std::filesystem::path file = file_of(image.file, level);
  const auto map = load_height_map(file, image.low.value_or(0), image.high, {grid.columns, grid.rows}, level.files);
  if (!map) return map.error();
  if (map->columns == grid.columns && map->rows == grid.rows) return Terrain::from_heights(grid, map->heights);
  return Error{file.string() + ": has " + std::to_string(map->columns) + " x " + std::to_string(map->rows) +
               " pixels, but the terrain's columns and rows are " + std::to_string(grid.columns) + " x " +
               std::to_string(grid.rows)};
}

Result<Terrain> base_of(const TerrainShape& shape, const Level& level) {
  const TerrainGrid grid = grid_of(shape);
  if (shape.noise) return Terrain::from_noise(grid, noise_of(*shape.noise));
  if (shape.image) return from_image(grid, *shape.image, level);
  if (!shape.heights) return Terrain::flat(grid);
  std::vector<float> heights;
  heights.reserve(shape.heights->size());
  for (const double height : *shape.heights) heights.push_back(static_cast<float>(height));
  return Terrain::from_heights(grid, heights);
}

/// Cuts the hole with one narrow stroke for each row, through the centers of its cells.
std::optional<Error> cut(Terrain& terrain, const LevelHole& hole) {
  const double spacing = terrain.grid().spacing;
  const auto cell_center = [&](std::int64_t column, std::int64_t row) {
    return Vec3{static_cast<double>(column) + 0.5, 0, static_cast<double>(row) + 0.5} * spacing;
  };
  for (std::int64_t row = hole.row; row < hole.row + hole.rows.value_or(1); ++row) {
    const Vec3 end = cell_center(hole.column + hole.columns.value_or(1) - 1, row);
    const auto done = terrain.apply({Brush::cut, cell_center(hole.column, row), end, spacing / 2});
    if (!done) return done.error();
  }
  return std::nullopt;
}

}  // namespace

TerrainGrid grid_of(const TerrainShape& shape) {
  return {to_uint32(shape.columns), to_uint32(shape.rows), shape.spacing};
}

TerrainNoise noise_of(const LevelNoise& noise) {
  const TerrainNoise defaults;
  return {to_uint32(noise.seed.value_or(defaults.seed)), noise.amplitude, noise.wavelength,
          to_uint32(noise.octaves.value_or(defaults.octaves)), noise.roughness.value_or(defaults.roughness)};
}

Stroke stroke_of(const LevelStroke& stroke) {
  const Stroke defaults;
  return {stroke.brush,
          stroke.position,
          stroke.end,
          stroke.radius,
          stroke.strength.value_or(defaults.strength),
          stroke.hardness.value_or(defaults.hardness)};
}

Result<Terrain> make_terrain(const TerrainShape& shape, const Level& level) {
  auto terrain = base_of(shape, level);
  if (!terrain) return terrain;
  for (const LevelHole& hole : shape.holes) {
    if (auto error = cut(*terrain, hole)) return *error;
  }
  for (std::size_t i = 0; i < shape.strokes.size(); ++i) {
    const auto done = terrain->apply(stroke_of(shape.strokes[i]));
    if (!done) return Error{"strokes[" + std::to_string(i) + "]." + done.error().message, done.error().code};
  }
  return terrain;
}

}  // namespace surefoot::level
