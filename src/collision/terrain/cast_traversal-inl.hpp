// A terrain as a hierarchy for `traverse_along`: a block has four by four children, two levels down its pyramid, and a
// leaf is four by four cells. Highway compiles this file once for each instruction set, hence the unusual guard.

#if defined(SUREFOOT_TERRAIN_PATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUREFOOT_TERRAIN_PATH_INL
#undef SUREFOOT_TERRAIN_PATH_INL
#else
#define SUREFOOT_TERRAIN_PATH_INL
#endif

#include "collision/bvh/cast_traversal-inl.hpp"
#include "collision/terrain/terrain_data.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {

inline constexpr std::uint32_t square_side = 4;
static_assert(square_side == 1U << CellBlock::least_level && square_side * square_side == BvhNode::slots);

/// The lanes from `first` on of a square of numbers, row after row. `load` reads a part of one row.
template <class Part, class Load>
HWY_INLINE hn::Vec<Part> square_lanes(Part part, std::size_t first, const Load& load) {
  if constexpr (hn::MaxLanes(Part()) <= square_side) {
    return load(part, first / square_side, first % square_side);
  } else {
#if HWY_TARGET != HWY_SCALAR
    const hn::Half<Part> half;
    return hn::Combine(part, square_lanes(half, first + hn::MaxLanes(half), load), square_lanes(half, first, load));
#endif
  }
}

/// The column and the row that each lane has in a square, plus an offset.
HWY_INLINE Floats column_lanes(std::size_t first, std::size_t offset) {
  static constexpr std::array<float, BvhNode::slots> columns{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  return hn::LoadU(tag, &columns[first]) + all(static_cast<float>(static_cast<int>(offset)));
}

HWY_INLINE Floats row_lanes(std::size_t first, std::size_t offset) {
  static constexpr std::array<float, BvhNode::slots> rows{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
  return hn::LoadU(tag, &rows[first]) + all(static_cast<float>(static_cast<int>(offset)));
}

/// Four by four cells of one tile, one in each lane.
class CellSquare {
 public:
  CellSquare() = default;
  HWY_INLINE CellSquare(const TerrainData& terrain, const CellBlock& block)
      : CellSquare(terrain, block.column * square_side, block.row * square_side) {}
  HWY_INLINE CellSquare(const TerrainData& terrain, std::uint32_t column, std::uint32_t row)
      : terrain_(&terrain), column_(column), row_(row) {
    heights_ = &terrain.tile_at(column_, row_).heights[TerrainTile::sample_index({column_, row_, 1, 1}, column_, row_)];
  }

  HWY_INLINE void prefetch() const {
    HWY_UNROLL(5)
    for (std::size_t row = 0; row <= square_side; ++row) SUREFOOT_PREFETCH(heights_ + row * TerrainTile::stride);
  }

  /// One bit for each cell that is within the terrain and is not a hole.
  [[nodiscard]] HWY_INLINE unsigned solid() const {
    const CellRange cells = terrain_->cells();
    const unsigned columns = (1U << std::min(cells.columns - column_, square_side)) - 1;
    unsigned bits = columns * 0x1111 & ((1U << square_side * std::min(cells.rows - row_, square_side)) - 1);
    if (terrain_->hole_count == 0) return bits;
    const TerrainTile& tile = terrain_->tile_at(column_, row_);
    for (std::uint32_t row = 0; row < square_side; ++row) {
      const std::uint64_t holes = tile.holes[(row_ + row) % TerrainTile::side] >> column_ % TerrainTile::side;
      bits &= ~(static_cast<unsigned>(holes & columns) << square_side * row);
    }
    return bits;
  }

  /// One corner of the cells from `first` on: `right` and `down` are 0 or 1.
  [[nodiscard]] HWY_INLINE Floats3 corner(std::size_t right, std::size_t down, std::size_t first) const {
    const Floats spacing = all(static_cast<float>(terrain_->grid.spacing));
    const auto load = [&](auto part, std::size_t row, std::size_t column) HWY_ATTR {
      return hn::LoadU(part, heights_ + (row + down) * TerrainTile::stride + column + right);
    };
    return {column_lanes(first, column_ + right) * spacing, square_lanes(tag, first, load),
            row_lanes(first, row_ + down) * spacing};
  }

  [[nodiscard]] HWY_INLINE TerrainQuad quad(std::uint32_t lane) const {
    const std::uint32_t right = lane % square_side;
    const std::uint32_t down = lane / square_side;
    return terrain_->quad_at(column_ + right, row_ + down, heights_ + down * TerrainTile::stride + right);
  }

 private:
  const TerrainData* terrain_;
  const float* heights_;
  std::uint32_t column_;
  std::uint32_t row_;
};

struct TerrainCastNodes {
  using NodeRef = CellBlock;

  const TerrainData& terrain;
  const SweptAabb& swept;

  [[nodiscard]] HWY_INLINE static bool is_leaf(const NodeRef& ref) { return ref.level == CellBlock::least_level; }
  [[nodiscard]] HWY_INLINE static NodeRef leaf_at(const NodeRef& ref) { return ref; }
  [[nodiscard]] HWY_INLINE static NodeRef child(const NodeRef& ref, std::size_t slot) {
    const auto lane = static_cast<std::uint32_t>(slot);
    return {ref.level - 2, ref.column * square_side + lane % square_side, ref.row * square_side + lane / square_side};
  }

  HWY_INLINE void prefetch(const NodeRef& ref) const {
    if (is_leaf(ref)) CellSquare(terrain, ref).prefetch();
  }

  template <class Take>
  HWY_INLINE void test_children(const NodeRef& ref, float limit, const Take& take) const {
    const CellBlock corner = child(ref, 0);
    std::array<float, 2 * BvhNode::slots> spare;
    const Rows rows = rows_from(corner, spare);
    const Floats size = all(static_cast<float>(terrain.grid.spacing) * static_cast<float>(1 << corner.level));
    const auto heights = [&](std::size_t first, std::size_t side) HWY_ATTR {
      return square_lanes(tag, first, [&](auto part, std::size_t row, std::size_t column) HWY_ATTR {
        hn::Vec<decltype(part)> low;
        hn::Vec<decltype(part)> high;
        hn::LoadInterleaved2(part, rows.numbers + 2 * (row * rows.stride + column), low, high);
        return side == 0 ? low : high;
      });
    };
    const std::size_t x = swept.first_side(0);
    const std::size_t z = swept.first_side(2);
    const FloatMask falls = all(static_cast<float>(static_cast<int>(swept.first_side(1)))) > all(0);
    for (std::size_t first = 0; first < BvhNode::slots; first += width) {
      const Floats low = heights(first, 0);
      const Floats high = heights(first, 1);
      take(first, intersect_slabs(swept.slab(0, column_lanes(first, corner.column + x) * size,
                                             column_lanes(first, corner.column + 1 - x) * size),
                                  swept.slab(1, hn::IfThenElse(falls, high, low), hn::IfThenElse(falls, low, high)),
                                  swept.slab(2, row_lanes(first, corner.row + z) * size,
                                             row_lanes(first, corner.row + 1 - z) * size),
                                  limit));
    }
  }

 private:
  /// Rows of height ranges, each a low and a high.
  struct Rows {
    const float* numbers;
    std::size_t stride;
  };

  /// A square that the terrain's edge cuts is copied to `spare`, and filled up with empty ranges.
  [[nodiscard]] HWY_INLINE Rows rows_from(const CellBlock& corner, std::span<float> spare) const {
    const auto* numbers = reinterpret_cast<const float*>(&terrain.range_of(corner));
    if (corner.level < TerrainTile::level) return {numbers, TerrainTile::side >> corner.level};
    const std::uint32_t columns = ((terrain.grid.columns - 2) >> corner.level) + 1;
    const std::uint32_t rows = ((terrain.grid.rows - 2) >> corner.level) + 1;
    if (corner.column + square_side <= columns && corner.row + square_side <= rows) return {numbers, columns};
    for (std::size_t slot = 0; slot < BvhNode::slots; ++slot) {
      spare[2 * slot] = HeightRange{}.low;
      spare[2 * slot + 1] = HeightRange{}.high;
    }
    for_each_in({0, 0, std::min(columns - corner.column, square_side), std::min(rows - corner.row, square_side)},
                [&](std::size_t column, std::size_t row) {
                  std::memcpy(&spare[2 * (row * square_side + column)], numbers + 2 * (row * columns + column),
                              sizeof(HeightRange));
                });
    return {spare.data(), square_side};
  }
};

/// Covers the cells with squares that start at their corner, which takes fewer than aligned blocks would. At the edge
/// of a tile two may overlap.
template <class Visit>
HWY_INLINE void for_each_square_over(const TerrainData& terrain, const CellRange& cells, const Visit& visit) {
  const auto within_tile = [](std::uint32_t start) {
    return std::min(start, (start | (TerrainTile::side - 1)) + 1 - square_side);
  };
  for (std::uint32_t row = cells.row; row < cells.row + cells.rows; row += square_side) {
    row = within_tile(row);
    for (std::uint32_t column = cells.column; column < cells.column + cells.columns; column += square_side) {
      column = within_tile(column);
      visit(CellSquare(terrain, column, row));
    }
  }
}

/// Visits the squares of cells that a swept AABB enters by `limit`, which `visit` may lower. The terrain must not be
/// flat. It starts no higher in the pyramid than it must, so a short cast is as quick on a large terrain as on a small.
template <class Visit>
HWY_INLINE void traverse_along(const TerrainData& terrain, const Bounds& box, const Vec3& displacement,
                               const float& limit, const Visit& visit) {
  const CellRange cells =
      terrain.cells_under(terrain.padded(merged(box, Bounds{box.low + displacement, box.high + displacement})));
  if (cells.empty()) return;
  if (std::max(cells.columns, cells.rows) <= 2 * square_side) return for_each_square_over(terrain, cells, visit);
  const std::uint32_t differing =
      (cells.column ^ (cells.column + cells.columns - 1)) | (cells.row ^ (cells.row + cells.rows - 1));
  const auto level = (static_cast<std::uint32_t>(std::bit_width(differing | square_side)) + 1) & ~1U;
  const SweptAabb swept(center_of(box), half_size_of(box), displacement);
  traverse_along(TerrainCastNodes{terrain, swept}, {level, cells.column >> level, cells.row >> level}, limit,
                 [&](const CellBlock& block) HWY_ATTR { visit(CellSquare(terrain, block)); });
}

}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
