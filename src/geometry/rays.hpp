#pragma once

#include <optional>

#include "surefoot/shapes.hpp"

// Rays from `origin` to `origin + displacement`. One that starts inside a solid hits at fraction 0.

namespace surefoot {

/// A ray that is ready to meet many triangles. It never slips between those that share an edge or a corner.
class Ray {
 public:
  Ray(const Vec3& origin, const Vec3& displacement);

  [[nodiscard]] std::optional<Hit> against(const Triangle& triangle) const;

 private:
  Vec3 origin_;
  Vec3 displacement_;
  /// Two directions across the ray.
  Vec3 right_;
  Vec3 up_;
};

[[nodiscard]] std::optional<Hit> ray_against_capsule(const Vec3& origin, const Vec3& displacement,
                                                     const Capsule& capsule);

/// For a box along the axes, centred on zero.
[[nodiscard]] std::optional<Hit> ray_against_box(const Vec3& origin, const Vec3& displacement, const Vec3& half_size);

[[nodiscard]] Vec3 closest_on_segment(const Vec3& point, const Vec3& a, const Vec3& b);

}  // namespace surefoot
