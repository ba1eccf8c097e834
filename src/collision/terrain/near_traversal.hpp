#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "collision/terrain/terrain_data.hpp"

// Finds the cells of a terrain that a query could meet. Everything is in the terrain's own space.

namespace surefoot {

/// Measures the squared distance from a box, in a terrain whose axes are stretched by a scale.
class TerrainNearTest {
 public:
  /// Nothing further than `reach` is looked for.
  TerrainNearTest(const TerrainData& terrain, const Bounds& box, const Vec3& scale, double reach)
      : box_(terrain.padded(box)),
        scale_(scale),
        reach_(quotient(splat(reach), absolute(scale))),
        cells_(terrain.is_flat() ? CellRange{} : terrain.cells_under(grown(box_, reach_))) {}

  /// None for a flat terrain, which is met as a whole.
  [[nodiscard]] const CellRange& cells() const { return cells_; }

  [[nodiscard]] double squared_distance(const Bounds& bounds) const {
    return length_squared(product(gaps_between(bounds, box_), scale_));
  }

  /// False if the box is out of reach on the other side of the diagonal.
  [[nodiscard]] bool reaches_half(const TerrainQuad& quad, std::uint32_t half) const {
    const double beyond = half == 0 ? quad.side_of(box_.low.x, box_.high.z) : -quad.side_of(box_.high.x, box_.low.z);
    return beyond <= 0 || square(beyond) <= square(reach_.x * (quad.high_z - quad.low_z)) +
                                                square(reach_.z * (quad.high_x - quad.low_x));
  }

 private:
  Bounds box_;
  Vec3 scale_;
  Vec3 reach_;
  CellRange cells_;
};

/// Goes down the pyramid from the blocks of one level that hold `cells`, of which there are at most two by two. It
/// takes the nearest first, and visits the cells of each lowest block that is within `limit`.
template <class Visit>
void descend_pyramid(const TerrainData& terrain, const TerrainNearTest& test, const CellRange& cells,
                     std::uint32_t level, const double& limit, const Visit& visit) {
  std::array<std::pair<double, CellBlock>, 4> blocks;
  std::size_t count = 0;
  for_each_in(blocks_over(cells, level), [&](std::uint32_t column, std::uint32_t row) {
    const CellBlock block{level, column, row};
    const double squared_distance = test.squared_distance(terrain.bounds_of(block.cells(), terrain.range_of(block)));
    if (squared_distance == infinity) return;
    std::size_t at = count++;
    for (; at > 0 && blocks[at - 1].first >= squared_distance; --at) blocks[at] = blocks[at - 1];
    blocks[at] = {squared_distance, block};
  });
  for (std::size_t i = 0; i < count && blocks[i].first <= limit; ++i) {
    const CellRange within = intersection(blocks[i].second.cells(), cells);
    if (level == CellBlock::least_level) {
      terrain.for_each_quad(within, visit);
    } else {
      descend_pyramid(terrain, test, within, level - 1, limit, visit);
    }
  }
}

/// Visits the quads whose squared distance is within `limit`, roughly from near to far. `visit` may lower the limit.
template <class Visit>
void for_each_quad_in_order(const TerrainData& terrain, const TerrainNearTest& test, const double& limit,
                            const Visit& visit) {
  // Up to this many, reading every cell is quicker than reading the pyramid first.
  constexpr std::uint32_t few_cells = 36;
  const auto visit_if_near = [&](const TerrainQuad& quad) {
    if (const double squared_distance = test.squared_distance(quad.bounds());
        squared_distance <= limit && squared_distance < infinity)
      visit(quad);
  };
  if (terrain.is_flat()) {
    visit_if_near(terrain.flat_quad(terrain.cells()));
  } else if (test.cells().columns * test.cells().rows <= few_cells) {
    terrain.for_each_quad(test.cells(), visit_if_near);
  } else {
    // It starts no higher than it must, so a short query takes as long on a large terrain as on a small one.
    const auto too_many = [](const CellRange& blocks) { return blocks.columns > 2 || blocks.rows > 2; };
    std::uint32_t level = CellBlock::least_level;
    while (too_many(blocks_over(test.cells(), level))) ++level;
    descend_pyramid(terrain, test, test.cells(), level, limit, visit_if_near);
  }
}

}  // namespace surefoot
