#pragma once

#include "camera/interpolated_world.hpp"
#include "surefoot/shapes.hpp"

namespace surefoot {

/// A sphere that touches nothing, at `point` or close by. Where one of the wanted radius does not fit, it is smaller.
/// Its radius is 0 if the point is in a solid, and further than `reach` from a way out.
[[nodiscard]] Sphere fit_sphere(const InterpolatedWorld& world, const Vec3& point, double radius, double reach);

}  // namespace surefoot
