#pragma once

#include <optional>

#include "surefoot/world.hpp"

// A mesh with open edges has no inside as far as collision goes, so a body can stand in a rock that has no bottom, or
// between the two faces of a slab. Only the winding tells: from there, the triangles all round are seen from behind.

namespace surefoot {

/// Tells which side of the level's triangles a point sees. Hollow and one-way solids have no back.
class BackFaces {
 public:
  /// `body_height` sets how near two surfaces must be to count as one.
  BackFaces(const World& world, const Filter& filter, double body_height);

  /// Whether a ray along the unit vector `direction` meets only backs where it hits at `point`.
  [[nodiscard]] bool is_back(const Vec3& point, const Vec3& direction) const {
    return crossing_at(point, direction) > 0;
  }

  /// The mesh or terrain that a point is inside, if any: backs are above it, and below it or all round it. The check
  /// all round casts `horizontal_rays` rays. Every solid is within `reach` of the point.
  [[nodiscard]] std::optional<ObjectId> enclosing_mesh(const Vec3& point, const Vec3& up, double reach,
                                                    int horizontal_rays) const;

 private:
  struct RayExit {
    /// The solid that the ray leaves without having entered it.
    std::optional<ObjectId> mesh;
    /// It ended on a box, sphere or capsule, which tells nothing.
    bool is_blocked = false;
  };

  /// 1 for a back, -1 for a front, and 0 for both or neither.
  [[nodiscard]] int crossing_at(const Vec3& point, const Vec3& direction) const;
  [[nodiscard]] RayExit exit_along(Vec3 from, const Vec3& direction, double reach) const;

  const World& world_;
  Filter filter_;
  double thickness_;
};

}  // namespace surefoot
