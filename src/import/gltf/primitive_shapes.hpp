#pragma once

#include "import/gltf/geometry.hpp"

// The shapes of the physics extensions as triangles. Each is centred on the origin, and a round one stands along Y.
// The corners of a round shape lie on its true surface, and its faces within a hundredth of its radius.

namespace surefoot::import {

/// With no size along Y, it is one rectangle that faces +Y.
[[nodiscard]] Geometry box_geometry(const Vec3& size);

[[nodiscard]] Geometry cylinder_geometry(double height, double bottom_radius, double top_radius);

/// The convex hull of two spheres whose centres are `mid_height` apart. With 0, it is a sphere.
[[nodiscard]] Geometry capsule_geometry(double mid_height, double bottom_radius, double top_radius);

}  // namespace surefoot::import
