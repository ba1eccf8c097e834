#pragma once

#include <optional>

#include "character/capsule/capsule_mover.hpp"
#include "character/common/plane_solver.hpp"

// What can hold a capsule up.
//
// - A footing is a contact whose normal is within the slope limit.
// - A wedge is a footing made of steep faces whose crease is within the limit, as in a gully.
// - A perch is a steep contact between two footings that are at most a step apart, such as on a stair's edge.

namespace surefoot {

struct CapsuleSupport {
  ContactPoint contact;
  /// A point and the normal of the plane that is walked on, from which steps are measured. For a perch, that of the
  /// lower footing.
  Vec3 base;
  Vec3 surface_normal;
  bool perched = false;
  /// The contact is then on one of the faces, with the normal of their crease.
  bool wedged = false;

  /// How far a point is straight above the plane.
  [[nodiscard]] double height_of(const Vec3& point) const {
    return dot(point - base, surface_normal) / surface_normal.y;
  }

  /// Whether another contact is on the same horizontal edge as this support, and so needs no new trial step.
  [[nodiscard]] bool is_on_edge_of(const ContactPoint& other, const CapsuleTolerances& tolerances) const {
    const Vec3 apart = other.point - contact.point;
    return contact.on_edge && other.on_edge && std::abs(apart.y) <= tolerances.skin / 4 &&
           std::abs(dot(apart, other.normal)) <= tolerances.skin / 4;
  }

  [[nodiscard]] CapsuleSupport perched_on(const ContactPoint& steep) const {
    return {steep, base, surface_normal, true};
  }
};

inline const Vec3& walked_normal(const CapsuleSupport& support) { return support.surface_normal; }

[[nodiscard]] bool is_walkable(const CapsuleTolerances& tolerances, const ContactPoint& contact);

/// False once the ground, or the up direction, has turned so far that the old support's plane cannot be walked on.
[[nodiscard]] bool is_underfoot(const CapsuleTolerances& tolerances, const CapsuleSupport& support);

/// Whether the contact is on a real edge, and not on a mere bend between the triangles of a smooth surface.
[[nodiscard]] bool is_sharp(const ContactPoint& contact);

/// `from` is what the body stood on before, if anything.
[[nodiscard]] bool is_footing(const CapsuleTolerances& tolerances, const ContactPoint& contact,
                              const CapsuleSupport* from);

[[nodiscard]] CapsuleSupport footing_on(CapsuleMover& mover, const ContactPoint& contact);

/// The support that the planes give together, if they wedge the capsule. `contact` is on one of them.
[[nodiscard]] std::optional<CapsuleSupport> wedge_of(const CapsuleTolerances& tolerances, const PlaneSolver& planes,
                                                     const ContactPoint& contact);

/// Slides the capsule down from a steep contact until a footing holds it, or it has dropped by `depth`.
[[nodiscard]] std::optional<CapsuleSupport> slide_down(CapsuleMover& mover, const ContactPoint& steep, double depth,
                                                       const CapsuleSupport* from);

/// The surface straight below, if it is no more than a step down. Its depth is measured from the body's position.
[[nodiscard]] std::optional<SurfaceBelow> ground_below(CapsuleMover& mover);

}  // namespace surefoot
