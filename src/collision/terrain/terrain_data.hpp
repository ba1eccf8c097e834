#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>

#include "base/function_ref.hpp"
#include "base/linear.hpp"
#include "collision/terrain/tile_size.hpp"
#include "surefoot/allocator.hpp"
#include "surefoot/terrain.hpp"

// How a terrain (a height field) is stored. Its cells lie in square, immutable tiles, so copies share every tile that a
// stroke left alone. A min-max pyramid of heights over blocks of 2^level cells lets long queries skip empty air.

namespace surefoot {

struct HeightRange {
  float low = std::numeric_limits<float>::infinity();
  float high = -std::numeric_limits<float>::infinity();

  void include(const HeightRange& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

/// A square of 2^level cells. Its column and row count such squares.
struct CellBlock {
  /// Smaller blocks would take more memory than their heights do.
  static constexpr std::uint32_t least_level = 2;

  std::uint32_t level;
  std::uint32_t column;
  std::uint32_t row;

  [[nodiscard]] CellRange cells() const { return {column << level, row << level, 1U << level, 1U << level}; }
};

inline CellRange intersection(const CellRange& a, const CellRange& b) {
  const std::uint32_t column = std::max(a.column, b.column);
  const std::uint32_t row = std::max(a.row, b.row);
  const std::uint64_t end_column = std::min(std::uint64_t{a.column} + a.columns, std::uint64_t{b.column} + b.columns);
  const std::uint64_t end_row = std::min(std::uint64_t{a.row} + a.rows, std::uint64_t{b.row} + b.rows);
  if (end_column <= column || end_row <= row) return {};
  return {column, row, static_cast<std::uint32_t>(end_column - column), static_cast<std::uint32_t>(end_row - row)};
}

/// The columns and rows of the blocks of one level that hold some cells.
inline CellRange blocks_over(const CellRange& cells, std::uint32_t level) {
  if (cells.empty()) return {};
  const std::uint32_t column = cells.column >> level;
  const std::uint32_t row = cells.row >> level;
  return {column, row, ((cells.column + cells.columns - 1) >> level) - column + 1,
          ((cells.row + cells.rows - 1) >> level) - row + 1};
}

/// The columns and rows of the samples at the corners of some cells.
inline CellRange corners_of(const CellRange& cells) {
  return cells.empty() ? cells : CellRange{cells.column, cells.row, cells.columns + 1, cells.rows + 1};
}

template <class Visit>
SUREFOOT_INLINE void for_each_in(const CellRange& range, const Visit& visit) {
  for (std::uint32_t row = range.row; row < range.row + range.rows; ++row) {
    for (std::uint32_t column = range.column; column < range.column + range.columns; ++column) visit(column, row);
  }
}

/// The two triangles of a cell, or of level ground. Drawing, collision and height queries all take them from here.
struct TerrainQuad {
  double low_x;
  double high_x;
  double low_z;
  double high_z;
  /// The heights at low and high x, along the edge at low z and along the one at high z.
  std::array<float, 2> first_row;
  std::array<float, 2> second_row;
  std::uint32_t first_triangle;

  /// The diagonal runs from the least corner to the greatest. Half 0 is on its side of greater z.
  [[nodiscard]] SUREFOOT_INLINE Triangle half(std::uint32_t index) const {
    const Vec3 least{low_x, first_row[0], low_z};
    const Vec3 greatest{high_x, second_row[1], high_z};
    if (index == 0) return {least, {low_x, second_row[0], high_z}, greatest};
    return {least, greatest, {high_x, first_row[1], low_z}};
  }

  /// How far a place is from the diagonal on the side of half 1, times the diagonal's length.
  [[nodiscard]] double side_of(double x, double z) const {
    return (x - low_x) * (high_z - low_z) - (z - low_z) * (high_x - low_x);
  }

  [[nodiscard]] Bounds bounds() const {
    return {{low_x, std::min(std::min(first_row[0], first_row[1]), std::min(second_row[0], second_row[1])), low_z},
            {high_x, std::max(std::max(first_row[0], first_row[1]), std::max(second_row[0], second_row[1])), high_z}};
  }
};

struct TerrainTile {
  static constexpr std::uint32_t level = terrain_tile_level;
  static constexpr std::uint32_t side = 1U << level;
  static constexpr std::uint32_t stride = side + 1;
  /// Where the ranges of each level below the tile's own begin, from the least level up, and where they all end.
  static constexpr std::array<std::uint32_t, 5> first_range{0, 256, 320, 336, 340};

  /// Neighbouring tiles both hold the samples of their border, so that a cell is read from one tile. The last sixteen
  /// are spare, so that a vector can be read from any sample.
  std::array<float, stride * stride + 16> heights{};
  /// A bit for each cell.
  std::array<std::uint64_t, side> holes{};
  std::array<HeightRange, first_range.back()> ranges;

  // These take the terrain's columns and rows, not the tile's.

  [[nodiscard]] bool is_hole(std::uint32_t column, std::uint32_t row) const {
    return (holes[row % side] >> (column % side) & 1U) != 0;
  }

  [[nodiscard]] static std::uint32_t range_index(const CellBlock& block) {
    const std::uint32_t across = side >> block.level;
    return first_range[block.level - CellBlock::least_level] + (block.row & (across - 1)) * across +
           (block.column & (across - 1));
  }

  /// The place in `heights` of a sample of the tile that holds `cells`.
  [[nodiscard]] static std::uint32_t sample_index(const CellRange& cells, std::uint32_t column, std::uint32_t row) {
    return (row - cells.row / side * side) * stride + (column - cells.column / side * side);
  }
};

struct TerrainData {
  TerrainGrid grid;
  /// Of all the samples.
  HeightRange range;
  std::size_t hole_count = 0;
  /// Row after row. A flat terrain has none.
  HookedVector<std::shared_ptr<const TerrainTile>> tiles;
  /// The ranges of whole tiles, and of each level above up to a single block.
  HookedVector<HookedVector<HeightRange>> upper_ranges;

  [[nodiscard]] bool is_flat() const { return tiles.empty(); }
  [[nodiscard]] CellRange cells() const { return {0, 0, grid.columns - 1, grid.rows - 1}; }

  [[nodiscard]] Bounds bounds_of(const CellRange& some, const HeightRange& heights) const {
    return {{some.column * grid.spacing, heights.low, some.row * grid.spacing},
            {(some.column + some.columns) * grid.spacing, heights.high, (some.row + some.rows) * grid.spacing}};
  }

  [[nodiscard]] Bounds bounds() const { return bounds_of(cells(), range); }

  /// A box widened to cover the rounding of tests between it and this terrain.
  [[nodiscard]] Bounds padded(const Bounds& box) const;
  /// The cells that a box is above or below.
  [[nodiscard]] CellRange cells_under(const Bounds& box) const;

  [[nodiscard]] float sample(std::uint32_t column, std::uint32_t row) const;

  /// For a terrain that is flat.
  [[nodiscard]] TerrainQuad flat_quad(const CellRange& some) const {
    const auto [low, high] = bounds_of(some, range);
    return {low.x, high.x, low.z, high.z, {range.low, range.low}, {range.low, range.low}, 0};
  }

  // The rest is for a terrain that is not flat, and for cells and blocks within it.

  /// A block's place in a list of all the blocks of its level.
  [[nodiscard]] std::size_t index_of(const CellBlock& block) const {
    return std::size_t{block.row} * (((grid.columns - 2) >> block.level) + 1) + block.column;
  }

  [[nodiscard]] const TerrainTile& tile_at(std::uint32_t column, std::uint32_t row) const {
    return *tiles[index_of({TerrainTile::level, column / TerrainTile::side, row / TerrainTile::side})];
  }

  [[nodiscard]] const HeightRange& range_of(const CellBlock& block) const {
    if (block.level >= TerrainTile::level) return upper_ranges[block.level - TerrainTile::level][index_of(block)];
    return tile_at(block.column << block.level, block.row << block.level).ranges[TerrainTile::range_index(block)];
  }

  /// `heights` points to the cell's first sample, in its tile.
  [[nodiscard]] SUREFOOT_INLINE TerrainQuad quad_at(std::uint32_t column, std::uint32_t row,
                                                    const float* heights) const {
    return {column * grid.spacing,
            (column + 1) * grid.spacing,
            row * grid.spacing,
            (row + 1) * grid.spacing,
            {heights[0], heights[1]},
            {heights[TerrainTile::stride], heights[TerrainTile::stride + 1]},
            2 * (row * (grid.columns - 1) + column)};
  }

  /// Visits the cells of a range that are not holes, row after row.
  template <class Visit>
  SUREFOOT_INLINE void for_each_quad(const CellRange& some, const Visit& visit) const {
    for_each_in(some, [&](std::uint32_t column, std::uint32_t row) {
      const TerrainTile& tile = tile_at(column, row);
      if (tile.is_hole(column, row)) return;
      visit(quad_at(column, row, &tile.heights[TerrainTile::sample_index({column, row, 1, 1}, column, row)]));
    });
  }
};

/// Is given a tile and its cells. Returns a copy with new heights or holes, or null to keep the tile.
using TileEdit = FunctionRef<std::shared_ptr<TerrainTile>(const TerrainTile&, const CellRange&)>;

/// The terrain after an edit of each tile that holds any of `cells`.
[[nodiscard]] TerrainData edited(const TerrainData& before, const CellRange& cells, const TileEdit& edit);

}  // namespace surefoot
