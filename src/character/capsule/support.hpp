#pragma once

#include <optional>

#include "character/capsule/capsule_mover.hpp"
#include "character/common/plane_solver.hpp"

// What can hold a body up.
//
// A footing is a touch whose normal is within the slope limit, or a wedge: steep faces whose crease is within it.
// A perch is a steep touch on the way between two footings that are at most a step apart, such as a stair's edge.

namespace surefoot {

struct CapsuleSupport {
  ContactPoint contact;
  /// The plane that is walked on. Steps are measured from it. Under a perch it is that of the lower footing.
  Vec3 base;
  Vec3 surface_normal;
  bool perched = false;
  /// Held between steep faces. The touch is on one of them, with the normal of their crease.
  bool wedged = false;

  /// Measured straight up.
  [[nodiscard]] double height_of(const Vec3& point) const {
    return dot(point - base, surface_normal) / surface_normal.y;
  }

  /// Whether another touch is on the level edge that this support is on. There is then no need to try it again.
  [[nodiscard]] bool is_on_edge_of(const ContactPoint& other, const CapsuleTolerances& tolerances) const {
    const Vec3 apart = other.point - contact.point;
    return contact.on_edge && other.on_edge && std::abs(apart.y) <= tolerances.skin / 4 &&
           std::abs(dot(apart, other.normal)) <= tolerances.skin / 4;
  }

  [[nodiscard]] CapsuleSupport perched_on(const ContactPoint& steep) const {
    return {steep, base, surface_normal, true};
  }
};

[[nodiscard]] bool is_walkable(const CapsuleTolerances& tolerances, const ContactPoint& contact);

/// False once the ground, or the up direction, has turned so far that an old support is no guide to a stride.
[[nodiscard]] bool is_underfoot(const CapsuleTolerances& tolerances, const CapsuleSupport& support);

/// Whether the touch is on a real edge, and not on a mere bend between the triangles of a smooth surface.
[[nodiscard]] bool is_sharp(const ContactPoint& contact);

/// `from` is what the body stood on before, if anything.
[[nodiscard]] bool is_footing(const CapsuleTolerances& tolerances, const ContactPoint& contact,
                              const CapsuleSupport* from);

[[nodiscard]] CapsuleSupport footing_on(CapsuleMover& mover, const ContactPoint& contact);

/// The support that the planes give together, if they wedge the body. `point` is where it touches them.
[[nodiscard]] std::optional<CapsuleSupport> wedge_of(const CapsuleTolerances& tolerances, const PlaneSolver& planes,
                                                     const ContactPoint& contact);

/// Lets the body slip down from a steep touch until a footing holds it, or it has dropped by `depth`.
[[nodiscard]] std::optional<CapsuleSupport> slide_down(CapsuleMover& mover, const ContactPoint& steep, double depth,
                                                       const CapsuleSupport* from);

/// The surface straight below, if it is no more than a step down. Its depth is measured from the body's position.
[[nodiscard]] std::optional<SurfaceBelow> ground_below(CapsuleMover& mover);

}  // namespace surefoot
