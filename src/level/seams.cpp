#include "level/seams.hpp"

#include <algorithm>
#include <array>

#include "collision/terrain/tile_edits.hpp"
#include "level/lane_curve.hpp"

namespace surefoot::level {
namespace {

/// One of a terrain's four outer edges.
struct TerrainEdge {
  TerrainGrid grid;
  /// Whether it runs along Z, and whether it is at the far end of the other axis.
  bool is_column;
  bool is_last;

  [[nodiscard]] std::uint32_t size() const { return is_column ? grid.rows : grid.columns; }
  [[nodiscard]] std::uint32_t last_across() const { return (is_column ? grid.columns : grid.rows) - 1; }
  [[nodiscard]] std::uint32_t depth_of(std::uint32_t column, std::uint32_t row) const {
    const std::uint32_t across = is_column ? column : row;
    return is_last ? last_across() - across : across;
  }
  /// In the terrain's own space.
  [[nodiscard]] Vec3 sample(const Terrain& terrain, std::uint32_t along) const {
    const std::uint32_t across = is_last ? last_across() : 0;
    const std::uint32_t column = is_column ? across : along;
    const std::uint32_t row = is_column ? along : across;
    return {column * grid.spacing, terrain.sample(column, row), row * grid.spacing};
  }
};

std::array<TerrainEdge, 4> edges_of(const Terrain& terrain) {
  const TerrainGrid grid = terrain.grid();
  return {{{grid, true, false}, {grid, true, true}, {grid, false, false}, {grid, false, true}}};
}

double cell_width(const PlacedTerrain& placed) { return placed.terrain.grid().spacing * placed.pose.width_scale(); }

/// Whether the two are parallel, and touch as seen from above.
bool may_border(const PlacedTerrain& terrain, const PlacedTerrain& other) {
  if (terrain.object == other.object || !terrain.pose.faces(other.pose.axis())) return false;
  const Vec3 end = other.terrain.bounds().high;
  Bounds area;
  for (const Vec3& corner : {Vec3{}, Vec3{end.x, 0, 0}, Vec3{0, 0, end.z}, horizontal(end)}) {
    area = merged(area, terrain.pose.to_local(other.pose.to_world(corner)));
  }
  return length(horizontal(gaps_between(area, terrain.terrain.bounds()))) <= terrain.terrain.grid().spacing;
}

/// The height, in the terrain's own space, of another that begins at a sample of its edge.
std::optional<double> height_beyond(const PlacedTerrain& terrain, const TerrainEdge& edge, std::uint32_t along,
                                    const PlacedTerrain& other) {
  const Vec3 sample = edge.sample(terrain.terrain, along);
  const double nudge = edge.grid.spacing / 1024;
  const Vec3 outward = (edge.is_column ? Vec3{1, 0, 0} : Vec3{0, 0, 1}) * (edge.is_last ? nudge : -nudge);
  // A corner is tested from a little way along its edge.
  const Vec3 aside = (edge.is_column ? Vec3{0, 0, 1} : Vec3{1, 0, 0}) * (along + 1 == edge.size() ? -nudge : nudge);
  const auto in_other = [&](const Vec3& point) { return other.pose.to_local(terrain.pose.to_world(point)); };
  const Vec3 outside = in_other(sample + aside + outward);
  const Vec3 inside = in_other(sample + aside - outward);
  const auto surface = other.terrain.surface_at(outside.x, outside.z);
  if (!surface || other.terrain.surface_at(inside.x, inside.z)) return std::nullopt;
  Vec3 at = in_other(sample);
  at.y = surface->height - dot(horizontal(at - outside), surface->normal) / surface->normal.y;
  return terrain.pose.to_local(other.pose.to_world(at)).y;
}

void stitch_edge(PlacedTerrain& placed, const TerrainEdge& edge, std::span<const PlacedTerrain* const> neighbours) {
  std::vector<double> rises(edge.size());
  for (std::uint32_t along = 0; along < edge.size(); ++along) {
    for (const PlacedTerrain* other : neighbours) {
      const auto height = height_beyond(placed, edge, along, *other);
      if (!height) continue;
      rises[along] = static_cast<float>(std::clamp(*height, -1e14, 1e14)) - edge.sample(placed.terrain, along).y;
      break;
    }
  }
  if (std::ranges::all_of(rises, [](double rise) { return rise == 0; })) return;
  const std::uint32_t depth = std::min(stitch_depth, edge.last_across());
  const auto is_near = [&](const CellRange& cells) {
    return std::min(edge.depth_of(cells.column, cells.row),
                    edge.depth_of(cells.column + cells.columns, cells.row + cells.rows)) < depth;
  };
  edit_tiles(placed.terrain, is_near, [&](const TileHeights& tile) {
    const CellRange& samples = tile.samples;
    for (std::uint32_t row = samples.row; row < samples.row + samples.rows; ++row) {
      for (std::uint32_t column = samples.column; column < samples.column + samples.columns; ++column) {
        if (edge.depth_of(column, row) >= depth) continue;
        const double share = eased(1 - static_cast<double>(edge.depth_of(column, row)) / depth);
        float& height = tile.at(column, row);
        height = static_cast<float>(height + rises[edge.is_column ? row : column] * share);
      }
    }
  });
}

}  // namespace

PlacedTerrain placed_terrain(const Level& level, std::size_t object, const Terrain& terrain) {
  const LevelObject& stated = level.objects[object];
  return {object, terrain, {transform_of(stated)}, std::get<TerrainShape>(stated.shape).stitch.value_or(false)};
}

bool gives_way(const PlacedTerrain& terrain, const PlacedTerrain& other) {
  return std::pair(cell_width(terrain), other.object) < std::pair(cell_width(other), terrain.object);
}

std::vector<SeamPoint> seam_between(const PlacedTerrain& terrain, const PlacedTerrain& other) {
  std::vector<SeamPoint> points;
  if (!may_border(terrain, other)) return points;
  for (const TerrainEdge& edge : edges_of(terrain.terrain)) {
    for (std::uint32_t along = 0; along < edge.size(); ++along) {
      const auto height = height_beyond(terrain, edge, along, other);
      if (!height) continue;
      const Vec3 sample = edge.sample(terrain.terrain, along);
      points.push_back(
          {terrain.pose.to_world(sample), std::abs((*height - sample.y) * terrain.pose.transform.scale.y)});
    }
  }
  return points;
}

Terrain stitched(const PlacedTerrain& terrain, std::span<const PlacedTerrain> all) {
  if (!terrain.is_stitched) return terrain.terrain;
  std::vector<const PlacedTerrain*> neighbours;
  for (const PlacedTerrain& other : all) {
    if ((!other.is_stitched || gives_way(terrain, other)) && may_border(terrain, other)) neighbours.push_back(&other);
  }
  // Where several meet at a corner, all follow the same one.
  std::ranges::sort(neighbours, [](const PlacedTerrain* a, const PlacedTerrain* b) { return gives_way(*b, *a); });
  PlacedTerrain result = terrain;
  for (const TerrainEdge& edge : edges_of(terrain.terrain)) stitch_edge(result, edge, neighbours);
  return result.terrain;
}

}  // namespace surefoot::level
