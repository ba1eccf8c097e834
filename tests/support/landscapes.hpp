#pragma once

#include <cmath>
#include <vector>

#include "support/cases.hpp"

namespace surefoot::tests {

/// 37.5 by 20 m. It is not square, and ends part of the way through its third and second tiles.
inline constexpr TerrainGrid field{151, 81, 0.25};

inline Terrain hills(double scale = 1) {
  return Terrain::from_noise({field.columns, field.rows, field.spacing * scale},
                             {.seed = 7, .amplitude = 1.5 * scale, .wavelength = 9 * scale, .octaves = 3})
      .value();
}

/// Uses every brush, across the borders of tiles and over the edge of the grid.
inline Terrain sculpted(Terrain terrain, double scale = 1) {
  const std::vector<Stroke> strokes{
      {.brush = Brush::raise, .position = {16, 0, 16}, .radius = 5, .strength = 1.2, .hardness = 0.1},
      {.brush = Brush::lower, .position = {37, 0, 1}, .end = Vec3{25, 0, -1}, .radius = 4, .strength = 0.8},
      {.brush = Brush::flatten, .position = {8, 0.25, 8}, .radius = 4},
      {.brush = Brush::ramp, .position = {20, 0, 6}, .end = Vec3{33, 1.5, 16}, .radius = 3.5},
      {.brush = Brush::smooth, .position = {16, 0, 16}, .end = Vec3{32, 0, 16}, .radius = 5},
      {.brush = Brush::cut, .position = {4, 0, 16}, .radius = 2},
      {.brush = Brush::fill, .position = {4, 0, 16}, .radius = 0.6}};
  for (Stroke stroke : strokes) {
    stroke.position = stroke.position * scale;
    if (stroke.end) stroke.end = *stroke.end * scale;
    stroke.radius *= scale;
    if (stroke.brush == Brush::raise || stroke.brush == Brush::lower) stroke.strength *= scale;
    EXPECT_TRUE(terrain.apply(stroke));
  }
  return terrain;
}

inline World world_of(const Shape& shape, const Transform& transform = {}) {
  World world;
  EXPECT_TRUE(world.add(shape, transform));
  return world;
}

inline std::vector<float> heights_of(const Terrain& terrain) {
  std::vector<float> heights;
  for (std::uint32_t row = 0; row < terrain.grid().rows; ++row) {
    for (std::uint32_t column = 0; column < terrain.grid().columns; ++column) {
      heights.push_back(terrain.sample(column, row));
    }
  }
  return heights;
}

/// The height of the drawn triangle at a place, found without the terrain's own look-up.
inline std::optional<double> drawn_height(const std::vector<Triangle>& drawn, double x, double z) {
  const auto side = [&](const Vec3& p, const Vec3& q) { return (p.z - z) * (q.x - x) - (p.x - x) * (q.z - z); };
  for (const auto& [a, b, c] : drawn) {
    const Vec3 weights{side(b, c), side(c, a), side(a, b)};
    if (weights.x < 0 || weights.y < 0 || weights.z < 0) continue;
    return dot(weights, {a.y, b.y, c.y}) / (weights.x + weights.y + weights.z);
  }
  return std::nullopt;
}

}  // namespace surefoot::tests
