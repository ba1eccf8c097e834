#include "viewer/scene/terrain_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "base/rng.hpp"

namespace surefoot::viewer {
namespace {

struct SlopeBand {
  double from = 0;
  Color color;
};

std::vector<SlopeBand> bands_of(const TerrainPaint& look) {
  if (look.slopes.empty() && !look.color) return {{0, srgb(0x6fa348)}, {30, srgb(0x9a8156)}, {45, srgb(0x86827c)}};
  std::vector<SlopeBand> bands;
  if (look.color && (look.slopes.empty() || look.slopes[0].from > 0)) bands.push_back({0, color_of(*look.color)});
  for (const LevelSlopeColor& slope : look.slopes) bands.push_back({slope.from, color_of(slope.color)});
  return bands;
}

Color color_at_slope(const std::vector<SlopeBand>& bands, double degrees) {
  constexpr double blend_degrees = 8;
  Color color = bands[0].color;
  for (const SlopeBand& band : bands) {
    color = mixed(color, band.color, std::clamp((degrees - band.from) / blend_degrees + 0.5, 0.0, 1.0));
  }
  return color;
}

/// Smooth noise from -1 to 1, with features about 1 wide.
double value_noise(double x, double z) {
  const auto key = [](double place) { return static_cast<std::uint64_t>(place < 1e9 ? place : std::fmod(place, 1e9)); };
  const auto corner = [&](int across, int along) { return Rng(key(x) + across).with(key(z) + along).share(); };
  const auto eased = [](double place) {
    const double share = place - std::floor(place);
    return share * share * (3 - 2 * share);
  };
  const auto row = [&](int along) { return std::lerp(corner(0, along), corner(1, along), eased(x)); };
  return 2 * std::lerp(row(0), row(1), eased(z)) - 1;
}

/// One vertex per height sample. Its normal sums those of all adjacent triangles, including any outside `range`.
MeshGeometry indexed_triangles(const Terrain& terrain, const CellRange& range) {
  const std::uint32_t column = std::max(range.column, 1U) - 1;
  const std::uint32_t first_row = std::max(range.row, 1U) - 1;
  const std::size_t stride = range.columns + 3;
  std::vector<GpuVec3> normals(stride * (range.rows + 3));
  // For each sample, its vertex index plus 1, or 0.
  std::vector<std::uint32_t> numbers(normals.size());
  const double spacing = terrain.grid().spacing;
  const auto sample_of = [&](const Vec3& corner) {
    const auto nearest = [&](double place) { return static_cast<std::size_t>((place + spacing / 2) / spacing); };
    return (nearest(corner.z) - first_row) * stride + nearest(corner.x) - column;
  };
  MeshGeometry geometry;
  for (std::uint32_t row = first_row; row <= range.row + range.rows; ++row) {
    for (const auto& [a, b, c] : terrain.triangles({column, row, range.column + range.columns + 1 - column, 1})) {
      const Vec3 normal = normalized(cross(b - a, c - a));
      const double across = (a.x + b.x + c.x) / (3 * spacing) - range.column;
      const bool is_within = row - range.row < range.rows && across > 0 && across < range.columns;
      for (const Vec3& corner : {a, b, c}) {
        const std::size_t sample = sample_of(corner);
        normals[sample] = floats_of(vector_of(normals[sample]) + normal);
        if (!is_within) continue;
        if (numbers[sample] == 0) {
          geometry.vertices.push_back({.position = floats_of(corner)});
          numbers[sample] = static_cast<std::uint32_t>(geometry.vertices.size());
        }
        geometry.indices.push_back(numbers[sample] - 1);
      }
    }
  }
  for (std::size_t sample = 0; sample < numbers.size(); ++sample) {
    if (numbers[sample] != 0) geometry.vertices[numbers[sample] - 1].normal = normals[sample];
  }
  return geometry;
}

MeshGeometry corner_triangles(const Terrain& terrain, const CellRange& range) {
  MeshGeometry geometry{.indices = {0, 2, 3, 0, 3, 1}};
  const double spacing = terrain.grid().spacing;
  for (const std::uint32_t row : {range.row, range.row + range.rows}) {
    for (const std::uint32_t column : {range.column, range.column + range.columns}) {
      geometry.vertices.push_back({floats_of(Vec3{column * spacing, terrain.sample(column, row), row * spacing})});
    }
  }
  return geometry;
}

MeshGeometry colored(MeshGeometry geometry, const Terrain& terrain, const TerrainPaint& paint) {
  const std::vector<SlopeBand> bands = bands_of(paint);
  const Transform& transform = paint.transform;
  const Vec3& scale = transform.scale;
  const double noise_scale = std::max(paint.body_height / std::abs(scale.x), 1.5 * terrain.grid().spacing);
  const bool is_flat = terrain.is_flat();
  const bool has_one_up = std::holds_alternative<FixedUp>(paint.up);
  const Vec3 one_up = up_at(paint.up, {});
  for (Vertex& vertex : geometry.vertices) {
    const Vec3 at = vector_of(vertex.position);
    const Vec3 own = normalized(vector_of(vertex.normal));
    vertex.normal = floats_of(own);
    const Vec3 normal = rotate(transform.rotation, quotient(own, scale));
    const Vec3 upward = has_one_up ? one_up : up_at(paint.up, transform_point(transform, at));
    const double degrees = atan2_degrees(length(cross(normal, upward)), std::abs(dot(normal, upward)));
    // Noise mottles the ground, since one even color would give no sense of distance or speed.
    const auto fine = static_cast<float>(is_flat ? 0 : value_noise(at.x / noise_scale, at.z / noise_scale));
    const auto broad = static_cast<float>(is_flat ? 0 : value_noise(at.x / noise_scale / 5, at.z / noise_scale / 5));
    const Color mottle = Color{1 + 0.2F * broad, 1 + 0.08F * broad, 1} * (1 + 0.09 * fine);
    vertex.color = floats_of(color_at_slope(bands, degrees) * mottle);
  }
  return geometry;
}

std::shared_ptr<const RenderMesh> colored_mesh(MeshGeometry geometry, const Terrain& terrain,
                                               const TerrainPaint& paint) {
  if (geometry.indices.empty()) return nullptr;
  return mesh_of(colored(std::move(geometry), terrain, paint), {.glow = static_cast<float>(paint.glow)});
}

}  // namespace

MeshBuilder builder_of(const Terrain& terrain, const TerrainPaint& paint) {
  const CellRange all = terrain.cells();
  MeshGeometry geometry = terrain.is_flat() ? corner_triangles(terrain, all) : indexed_triangles(terrain, all);
  MeshBuilder builder;
  builder.submeshes.push_back({.geometry = colored(std::move(geometry), terrain, paint)});
  return builder;
}

std::vector<CellRange> tiles_of(const Terrain& terrain, std::uint32_t side) {
  const CellRange all = terrain.cells();
  std::vector<CellRange> tiles;
  for (std::uint32_t row = 0; row < all.rows; row += side) {
    for (std::uint32_t column = 0; column < all.columns; column += side) {
      tiles.push_back({column, row, std::min(side, all.columns - column), std::min(side, all.rows - row)});
    }
  }
  return tiles;
}

std::shared_ptr<const RenderMesh> tile_mesh(const Terrain& terrain, const CellRange& tile, const TerrainPaint& paint) {
  return colored_mesh(indexed_triangles(terrain, tile), terrain, paint);
}

std::shared_ptr<const RenderMesh> coarse_tile_mesh(const Terrain& terrain, const CellRange& tile,
                                                   const TerrainPaint& paint) {
  return colored_mesh(corner_triangles(terrain, tile), terrain, paint);
}

}  // namespace surefoot::viewer
