#pragma once

#include <vector>

#include "base/linear.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// Where a level is sampled from above. There is a column at each x and each z, and both lists are in rising order.
struct FloorGrid {
  std::vector<double> xs;
  std::vector<double> zs;
};

/// A few thousand points on the solids, in `frame`. They are densest where the level has the most triangles.
[[nodiscard]] std::vector<Vec3> sample_solids(const World& world, const Frame& frame);

/// A grid of bounded size whose lines are densest where `samples` are, so that a small town on a wide plain gets most
/// of the columns. One column is at `through`, and no two lines are nearer than `min_gap`.
[[nodiscard]] FloorGrid grid_for(const Bounds& bounds, const std::vector<Vec3>& samples, const Vec3& through,
                                 double min_gap);

}  // namespace surefoot
