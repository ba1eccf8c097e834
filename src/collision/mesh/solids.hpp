#pragma once

#include <cstdint>
#include <span>

#include "surefoot/allocator.hpp"
#include "surefoot/mesh.hpp"

// The surfaces of the solids that are made of triangles, wound counter-clockwise as seen from outside. `Mesh` has a
// function of the same name for each, and says what its arguments mean.

namespace surefoot {

struct SolidSurface {
  HookedVector<Vec3> vertices;
  HookedVector<IndexedTriangle> triangles;
};

[[nodiscard]] Result<SolidSurface> hull_surface(std::span<const Vec3> points);
[[nodiscard]] Result<SolidSurface> cylinder_surface(double radius, double height);
[[nodiscard]] Result<SolidSurface> ramp_surface(const Vec3& size);
[[nodiscard]] Result<SolidSurface> stairs_surface(const Vec3& size, std::uint32_t steps);

}  // namespace surefoot
