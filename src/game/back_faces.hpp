#pragma once

#include <optional>

#include "surefoot/world.hpp"

// Collision gives an open mesh no inside, so a body can stand within a boulder that has no bottom, or between the two
// faces of a slab. Only the winding shows it: from there, rays in all directions hit back faces.

namespace surefoot {

/// Tells which side of the level's triangles a point sees. Hollow and one-way solids have no back faces.
class BackFaces {
 public:
  /// `body_height` sets how near two surfaces must be to count as one.
  BackFaces(const World& world, const Filter& filter, double body_height);

  /// Whether a ray along the unit vector `direction` meets only back faces where it hits at `point`.
  [[nodiscard]] bool is_back(const Vec3& point, const Vec3& direction) const {
    return crossing_at(point, direction) > 0;
  }

  /// The mesh or terrain that a point is inside, if any: there are back faces above it, and either below it or on
  /// all sides. The sides are tested with `horizontal_rays` rays. `reach` must be long enough to get to every solid.
  [[nodiscard]] std::optional<ObjectId> enclosing_mesh(const Vec3& point, const Vec3& up, double reach,
                                                       int horizontal_rays) const;

 private:
  struct RayExit {
    /// The solid that the ray leaves without having entered it.
    std::optional<ObjectId> mesh;
    /// It ended on a box, sphere or capsule, which tells nothing.
    bool is_blocked = false;
  };

  /// 1 for a back face, -1 for a front face, and 0 for both or neither.
  [[nodiscard]] int crossing_at(const Vec3& point, const Vec3& direction) const;
  [[nodiscard]] RayExit exit_along(Vec3 from, const Vec3& direction, double reach) const;

  const World& world_;
  Filter filter_;
  double thickness_;
};

}  // namespace surefoot
