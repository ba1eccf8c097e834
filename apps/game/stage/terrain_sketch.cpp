#include "stage/terrain_sketch.hpp"

#include <algorithm>
#include <cmath>

#include "stage/chance.hpp"

namespace surefoot::game {
namespace {

struct SlopeBand {
  double from = 0;
  Color color;
};

std::vector<SlopeBand> bands_of(const LevelLook& look) {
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

/// Smooth, from -1 to 1, and about 1 wide.
double blotch_at(double x, double z) {
  const auto corner = [&](int across, int along) {
    const auto key = [](double place, int step) { return static_cast<std::uint64_t>(std::fmod(place, 1e9)) + step; };
    return Chance(key(x, across)).with(key(z, along)).share();
  };
  const auto eased = [](double place) {
    const double share = place - std::floor(place);
    return share * share * (3 - 2 * share);
  };
  const auto row = [&](int along) { return std::lerp(corner(0, along), corner(1, along), eased(x)); };
  return 2 * std::lerp(row(0), row(1), eased(z)) - 1;
}

/// Each sample is one vertex, with the mean normal of its triangles.
Piece joined_triangles(const Terrain& terrain) {
  const TerrainGrid grid = terrain.grid();
  const CellRange all = terrain.cells();
  const std::uint32_t rows_at_once = terrain.is_flat() ? all.rows : 1;
  Piece piece;
  // Of each sample's vertex, counted from 1, in the row before the cells and the row after them.
  std::array<std::vector<std::uint32_t>, 2> numbers{std::vector<std::uint32_t>(grid.columns)};
  for (std::uint32_t row = 0; row < all.rows; row += rows_at_once) {
    numbers[1].assign(grid.columns, 0);
    for (const Triangle& triangle : terrain.triangles({0, row, all.columns, rows_at_once})) {
      const Vec3 normal = normalized(cross(triangle.b - triangle.a, triangle.c - triangle.a));
      for (const Vec3& corner : {triangle.a, triangle.b, triangle.c}) {
        const bool is_after = std::lround(corner.z / grid.spacing) > row;
        std::uint32_t& number = numbers[is_after ? 1 : 0][std::lround(corner.x / grid.spacing)];
        if (number == 0) {
          piece.vertices.push_back({.position = floats_of(corner), .normal = {}});
          number = static_cast<std::uint32_t>(piece.vertices.size());
        }
        Vertex& vertex = piece.vertices[number - 1];
        vertex.normal = floats_of(vector_of(vertex.normal) + normal);
        piece.indices.push_back(number - 1);
      }
    }
    std::swap(numbers[0], numbers[1]);
  }
  return piece;
}

}  // namespace

Sketch sketch_of(const Terrain& terrain, const LevelLook& look, const Transform& transform, const LevelUp& up,
                 double body_height) {
  const std::vector<SlopeBand> bands = bands_of(look);
  const Vec3& scale = transform.scale;
  const double blotch = std::max(body_height / std::abs(scale.x), 1.5 * terrain.grid().spacing);
  Piece piece = joined_triangles(terrain);
  for (Vertex& vertex : piece.vertices) {
    const Vec3 at = vector_of(vertex.position);
    const Vec3 own = normalized(vector_of(vertex.normal));
    vertex.normal = floats_of(own);
    const Vec3 normal = rotate(transform.rotation, {own.x / scale.x, own.y / scale.y, own.z / scale.z});
    const Vec3 upward = up_at(up, transform_point(transform, at));
    const double degrees = atan2_degrees(length(cross(normal, upward)), std::abs(dot(normal, upward)));
    // Ground of one even color shows neither its distance nor how fast it goes by.
    const auto fine = static_cast<float>(terrain.is_flat() ? 0 : blotch_at(at.x / blotch, at.z / blotch));
    const auto broad = static_cast<float>(terrain.is_flat() ? 0 : blotch_at(at.x / blotch / 5, at.z / blotch / 5));
    const Color mottle = Color{1 + 0.2F * broad, 1 + 0.08F * broad, 1} * (1 + 0.09 * fine);
    vertex.color = floats_of(color_at_slope(bands, degrees) * mottle);
  }
  Sketch sketch;
  sketch.layers.push_back({.piece = std::move(piece)});
  return sketch;
}

}  // namespace surefoot::game
