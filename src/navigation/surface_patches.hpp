#pragma once

#include <functional>

#include "planner/analysis/level_analysis.hpp"

namespace surefoot::planner {

/// The part of a still surface that lies within an upright prism, in the lattice's frame.
struct SurfacePatch {
  Vec3 middle;
  double low = 0;
  double high = 0;
  /// As seen from above.
  double area = 0;
  /// The upward part of its normal, as it is wound. It is 0 for a round shape, whose `middle` is its top.
  double normal_y = 0;
  bool is_round = false;
  /// Whether it is the underside of something solid.
  bool is_underside = false;
};

/// Visits them in no set order.
void for_each_surface_patch(const LevelAnalysis& analysis, const Filter& filter, const Bounds& prism,
                            const std::function<void(const SurfacePatch&)>& visit);

}  // namespace surefoot::planner
