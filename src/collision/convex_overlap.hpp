#pragma once

#include "collision/collider.hpp"
#include "collision/separating_axes.hpp"

namespace surefoot {

/// The shortest way out of a convex mesh for a box that overlaps it, in the box's frame.
[[nodiscard]] SeparatingPlane way_out_of_convex_mesh(const Collider& collider, const Obb& box);

}  // namespace surefoot
