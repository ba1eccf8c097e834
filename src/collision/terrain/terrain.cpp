#include "surefoot/terrain.hpp"

#include "collision/terrain/terrain_data.hpp"
#include "surefoot/allocator.hpp"

#include <algorithm>

namespace surefoot {
namespace {

/// Nothing for a hole.
std::optional<TerrainQuad> quad_of(const TerrainData& terrain, const CellRange& cell) {
  if (cell.empty()) return std::nullopt;
  if (terrain.is_flat()) return terrain.flat_quad(terrain.cells());
  std::optional<TerrainQuad> found;
  terrain.for_each_quad(cell, [&](const TerrainQuad& quad) { found = quad; });
  return found;
}

}  // namespace

TerrainGrid Terrain::grid() const { return data_->grid; }
CellRange Terrain::cells() const { return data_->cells(); }
Bounds Terrain::bounds() const { return data_->bounds(); }
bool Terrain::is_flat() const { return data_->is_flat(); }
float Terrain::sample(std::uint32_t column, std::uint32_t row) const { return data_->sample(column, row); }

bool Terrain::is_hole(std::uint32_t column, std::uint32_t row) const {
  return !quad_of(*data_, intersection({column, row, 1, 1}, cells()));
}

std::optional<TerrainPoint> Terrain::surface_at(double x, double z) const {
  const Vec3 place{x, 0, z};
  const std::optional<TerrainQuad> quad = quad_of(*data_, data_->cells_under({place, place}));
  if (!quad) return std::nullopt;
  const std::uint32_t half = quad->side_of(x, z) > 0 ? 1 : 0;
  const auto [a, b, c] = quad->half(half);
  const Vec3 area = cross(b - a, c - a);
  const double height = a.y - dot(horizontal(area), place - a) / area.y;
  return TerrainPoint{height, normalized(area), quad->first_triangle + half};
}

std::vector<Triangle> Terrain::triangles(const CellRange& range) const {
  const CellRange within = intersection(range, cells());
  std::vector<Triangle> found;
  const auto add = [&](const TerrainQuad& quad) { found.insert(found.end(), {quad.half(0), quad.half(1)}); };
  if (!is_flat()) {
    found.reserve(std::size_t{2} * within.columns * within.rows);
    data_->for_each_quad(within, add);
  } else if (!within.empty()) {
    add(data_->flat_quad(within));
  }
  return found;
}

std::vector<Triangle> Terrain::triangles() const { return triangles(cells()); }

std::size_t Terrain::triangle_count() const {
  return is_flat() ? 2 : 2 * (std::size_t{cells().columns} * cells().rows - data_->hole_count);
}

std::optional<Triangle> Terrain::triangle(std::uint32_t index) const {
  const std::uint32_t cell = index / 2;
  if (is_flat() && cell > 0) return std::nullopt;
  const CellRange all = cells();
  const auto quad = quad_of(*data_, intersection({cell % all.columns, cell / all.columns, 1, 1}, all));
  if (!quad) return std::nullopt;
  return quad->half(index % 2);
}

std::size_t Terrain::memory_bytes() const {
  // Ground that has never been sculpted is one tile, many times over.
  auto distinct = data_->tiles;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::size_t bytes = sizeof(TerrainData) + distinct.size() * sizeof(TerrainTile);
  bytes += data_->tiles.capacity() * sizeof(std::shared_ptr<const TerrainTile>);
  bytes += data_->upper_ranges.capacity() * sizeof(HookedVector<HeightRange>);
  for (const auto& level : data_->upper_ranges) bytes += level.capacity() * sizeof(HeightRange);
  return bytes;
}

}  // namespace surefoot
