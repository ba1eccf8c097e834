#pragma once

#include <optional>

#include "surefoot/shapes.hpp"

// Rays from `origin` to `origin + displacement`. One that starts inside a solid hits at fraction 0.

namespace surefoot {

/// No ray slips between two triangles that share an edge.
[[nodiscard]] std::optional<Hit> ray_against_triangle(const Vec3& origin, const Vec3& displacement,
                                                      const Triangle& triangle);

[[nodiscard]] std::optional<Hit> ray_against_capsule(const Vec3& origin, const Vec3& displacement,
                                                     const Capsule& capsule);

/// For a box along the axes, centred on zero.
[[nodiscard]] std::optional<Hit> ray_against_box(const Vec3& origin, const Vec3& displacement, const Vec3& half_size);

[[nodiscard]] Vec3 closest_on_segment(const Vec3& point, const Vec3& a, const Vec3& b);

}  // namespace surefoot
