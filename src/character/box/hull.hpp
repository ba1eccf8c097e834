#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "character/box/measures.hpp"
#include "collision/boxes.hpp"

// A turned box against one convex shape. Two such shapes are apart exactly when one of a few planes has a gap, and a
// straight move changes each gap steadily, so a sweep is exact at any speed.

namespace surefoot::probes {

/// The body's box, and a smaller one with the same axes that is known to be on the right side of every surface. Where
/// the box overlaps a shape, the core tells which way is out.
struct Hull {
  Obb box;
  Obb core;

  [[nodiscard]] Hull moved(const Vec3& by) const;
};

using Convex = std::variant<Triangle, Obb, Capsule>;

struct Plane {
  /// From the shape towards the box.
  Vec3 normal;
  double gap = -infinity;
};

struct Overlap {
  /// The shortest way out that leaves the core on its side, or else the shortest of all.
  Plane plane;
  bool holds_core = false;
};

/// Where a moving box is stopped.
struct Meeting {
  /// As the move starts.
  Plane plane;
  /// The share of the move after which they would overlap.
  double entry = 0;
  /// The share at which the box would be at rest against the plane. It is negative for one that starts closer.
  double rest = 0;
  bool started_in_overlap = false;
  bool holds_core = false;
};

[[nodiscard]] Bounds bounds_of(const Obb& box);

/// To save time, it may leave out an overlap whose gap is above `greatest_gap`.
[[nodiscard]] std::optional<Overlap> overlap(const Hull& hull, const Convex& shape, const Measures& measures,
                                             double greatest_gap = infinity);

/// A shape that overlaps at the start blocks only a move that goes deeper.
[[nodiscard]] std::optional<Meeting> meet(const Hull& hull, const Convex& shape, const Vec3& move,
                                          const Measures& measures);

/// The move across `way` that clears a shape which the box would clip by less than a lip.
[[nodiscard]] std::optional<Vec3> way_round(const Obb& box, const Convex& shape, const Vec3& way,
                                            const Measures& measures);

/// The middle of the part of the shape that is within `margin` of the box.
[[nodiscard]] Vec3 touch_point(const Obb& box, const Convex& shape, const Vec3& normal, double margin);

}  // namespace surefoot::probes
