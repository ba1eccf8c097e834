#pragma once

#include "base/function_ref.hpp"
#include "navigation/nav_grid.hpp"

namespace surefoot::navigation {

/// A static triangle, sphere or capsule, clipped to an upright box. It is in the grid's frame.
struct SurfacePatch {
  Vec3 middle;
  double low = 0;
  double high = 0;
  /// As seen from above.
  double area = 0;
  /// By its winding. It is 0 for a sphere or capsule, whose `middle` is its top.
  double normal_y = 0;
  bool is_round = false;
  /// Whether it is the underside of a box or a closed mesh.
  bool is_underside = false;
};

/// Visits the patches within `prism`, in no set order.
void for_each_surface_patch(const NavLevel& level, const Filter& filter, const Bounds& prism,
                            FunctionRef<void(const SurfacePatch&)> visit);

}  // namespace surefoot::navigation
