#include "collision/terrain/terrain_data.hpp"

#include <bit>
#include <utility>

#include "base/tolerances.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {
namespace {

std::size_t holes_in(const TerrainTile& tile) {
  std::size_t count = 0;
  for (const std::uint64_t row : tile.holes) count += std::popcount(row);
  return count;
}

/// Works out the ranges of the tile that holds `cells`, and returns that of the whole.
HeightRange compute_ranges(TerrainTile& tile, const CellRange& cells) {
  tile.ranges.fill({});
  HeightRange whole;
  for_each_in(blocks_over(cells, CellBlock::least_level), [&](std::uint32_t block_column, std::uint32_t block_row) {
    CellBlock block{CellBlock::least_level, block_column, block_row};
    HeightRange range;
    for_each_in(corners_of(intersection(block.cells(), cells)), [&](std::uint32_t column, std::uint32_t row) {
      const float height = tile.heights[TerrainTile::sample_index(cells, column, row)];
      range.include({height, height});
    });
    for (; block.level < TerrainTile::level; block = {block.level + 1, block.column / 2, block.row / 2}) {
      tile.ranges[TerrainTile::range_index(block)].include(range);
    }
    whole.include(range);
  });
  return whole;
}

/// Gives a flat terrain its tiles, which all share one allocation.
void create_tiles(TerrainData& terrain) {
  const auto tile = make_hooked_shared<TerrainTile>();
  tile->heights.fill(terrain.range.low);
  tile->ranges.fill(terrain.range);
  for (std::uint32_t level = TerrainTile::level;; ++level) {
    const CellRange blocks = blocks_over(terrain.cells(), level);
    if (terrain.upper_ranges.emplace_back(blocks.columns * blocks.rows, terrain.range).size() == 1) break;
  }
  terrain.tiles.assign(terrain.upper_ranges.front().size(), tile);
}

void compute_upper_ranges(TerrainData& terrain, const CellRange& changed) {
  for (std::uint32_t above = 1; above < terrain.upper_ranges.size(); ++above) {
    const std::uint32_t level = TerrainTile::level + above;
    for_each_in(blocks_over(changed, level), [&](std::uint32_t block_column, std::uint32_t block_row) {
      const CellBlock block{level, block_column, block_row};
      HeightRange range;
      const CellRange quarters = blocks_over(intersection(block.cells(), terrain.cells()), level - 1);
      for_each_in(quarters, [&](std::uint32_t column, std::uint32_t row) {
        range.include(terrain.range_of({level - 1, column, row}));
      });
      terrain.upper_ranges[above][terrain.index_of(block)] = range;
    });
  }
  terrain.range = terrain.upper_ranges.back().front();
}

}  // namespace

Bounds TerrainData::padded(const Bounds& box) const {
  const Bounds own = bounds();
  const double size = largest(greater(greater(own.high, -own.low), greater(box.high, -box.low)));
  return grown(box, splat(size * tolerance::double_rounding));
}

CellRange TerrainData::cells_under(const Bounds& box) const {
  const Vec3 end = bounds().high;
  if (!(box.high.x >= 0 && box.high.z >= 0 && box.low.x <= end.x && box.low.z <= end.z)) return {};
  const auto cell_at = [this](double place, std::uint32_t samples) {
    return static_cast<std::uint32_t>(std::clamp(place / grid.spacing, 0.0, samples - 2.0));
  };
  const std::uint32_t column = cell_at(box.low.x, grid.columns);
  const std::uint32_t row = cell_at(box.low.z, grid.rows);
  return {column, row, cell_at(box.high.x, grid.columns) - column + 1, cell_at(box.high.z, grid.rows) - row + 1};
}

float TerrainData::sample(std::uint32_t column, std::uint32_t row) const {
  if (is_flat()) return range.low;
  const CellRange cell{std::min(column, grid.columns - 2), std::min(row, grid.rows - 2), 1, 1};
  const auto at = TerrainTile::sample_index(cell, std::min(column, grid.columns - 1), std::min(row, grid.rows - 1));
  return tile_at(cell.column, cell.row).heights[at];
}

TerrainData edited(const TerrainData& before, const CellRange& cells, const TileEdit& edit) {
  TerrainData after = before;
  if (after.is_flat()) create_tiles(after);
  for_each_in(blocks_over(cells, TerrainTile::level), [&](std::uint32_t column, std::uint32_t row) {
    const CellBlock block{TerrainTile::level, column, row};
    const CellRange own_cells = intersection(block.cells(), after.cells());
    const std::size_t index = after.index_of(block);
    std::shared_ptr<TerrainTile> tile = edit(*after.tiles[index], own_cells);
    if (!tile) return;
    after.upper_ranges.front()[index] = compute_ranges(*tile, own_cells);
    after.hole_count = after.hole_count + holes_in(*tile) - holes_in(*after.tiles[index]);
    after.tiles[index] = std::move(tile);
  });
  compute_upper_ranges(after, cells);
  if (after.hole_count == 0 && after.range.low == after.range.high) return {after.grid, after.range};
  return after;
}

}  // namespace surefoot
