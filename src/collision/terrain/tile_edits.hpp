#pragma once

#include <cstddef>
#include <cstdint>

#include "base/function_ref.hpp"
#include "collision/terrain/tile_size.hpp"
#include "surefoot/terrain.hpp"

// Changes a terrain by whole tiles, for shaping that is not a stroke. Neighbouring tiles both hold the samples of their
// border, so the caller must give such a sample the same height in both.

namespace surefoot {

/// The heights of one tile.
struct TileHeights {
  /// The columns and rows of its samples, in the terrain.
  CellRange samples;
  float* first = nullptr;

  [[nodiscard]] float& at(std::uint32_t column, std::uint32_t row) const {
    constexpr std::size_t stride = (1U << terrain_tile_level) + 1;
    return first[(row - samples.row) * stride + (column - samples.column)];
  }
};

/// Is given a tile's cells.
using TileTest = FunctionRef<bool(const CellRange&)>;

void edit_tiles(Terrain& terrain, const TileTest& is_wanted, const FunctionRef<void(const TileHeights&)>& edit);

/// Copies heights and holes. Both terrains have the same grid.
void copy_tiles(Terrain& terrain, const Terrain& from, const TileTest& is_wanted);

}  // namespace surefoot
