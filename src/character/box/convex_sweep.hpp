#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "character/box/tolerances.hpp"
#include "collision/boxes.hpp"

// A turned box against one convex shape. Two such shapes are apart exactly when one of a few planes has a gap, and a
// straight move changes each gap steadily, so a sweep is exact at any speed.

namespace surefoot {

/// The body's box, and a smaller one with the same axes that is known to be on the right side of every surface. Where
/// the box overlaps a shape, the core tells which way is out.
struct BoxWithCore {
  Obb box;
  Obb core;

  [[nodiscard]] BoxWithCore moved(const Vec3& by) const;
  /// The usual core is as tall as the box, so it allows no way out upward or downward. A moving solid can come from
  /// there.
  [[nodiscard]] BoxWithCore with_short_core(const BoxTolerances& tolerances) const;
};

using ConvexPiece = std::variant<Triangle, Obb, Capsule>;

struct SeparatingPlane {
  /// From the shape towards the box.
  Vec3 normal;
  double gap = -infinity;
};

struct BoxOverlap {
  /// The shortest way out that leaves the core on its side, or else the shortest of all.
  SeparatingPlane plane;
  bool holds_core = false;
};

/// Where a moving box is stopped.
struct BoxImpact : SeparatingPlane {
  /// The share of the move after which they would overlap.
  double entry = 0;
  /// The share at which the box would be at rest against the plane. It is negative for one that starts closer.
  double rest = 0;
  bool started_in_overlap = false;
  bool holds_core = false;
};

[[nodiscard]] Bounds bounds_of(const Obb& box);

/// To save time, it may leave out an overlap whose gap is above `max_gap`.
[[nodiscard]] std::optional<BoxOverlap> overlap_box(const BoxWithCore& body, const ConvexPiece& shape,
                                                    const BoxTolerances& tolerances, double max_gap = infinity);

/// A shape that overlaps at the start blocks only a move that goes deeper.
[[nodiscard]] std::optional<BoxImpact> sweep_box(const BoxWithCore& body, const ConvexPiece& shape, const Vec3& move,
                                                 const BoxTolerances& tolerances);

/// The move across `way` that clears a shape which the box would clip by less than a lip.
[[nodiscard]] std::optional<Vec3> lip_offset(const Obb& box, const ConvexPiece& shape, const Vec3& way,
                                             const BoxTolerances& tolerances);

/// The middle of the part of the shape that is within `margin` of the box.
[[nodiscard]] Vec3 contact_point(const Obb& box, const ConvexPiece& shape, const Vec3& normal, double margin);

}  // namespace surefoot
