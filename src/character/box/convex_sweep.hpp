#pragma once

#include <optional>

#include "character/box/tolerances.hpp"
#include "collision/separating_axes.hpp"

// Overlap tests and sweeps of the box body against one convex shape. Unlike the world's queries they keep a skin, pass
// over seams, and let a box that overlaps move out.

namespace surefoot {

/// The body's box, and a smaller one with the same axes that is known to be on the right side of every surface. Where
/// the box overlaps a shape, the core tells which way is out.
struct BoxWithCore {
  Obb box;
  Obb core;

  [[nodiscard]] BoxWithCore moved(const Vec3& by) const { return {box.moved(by), core.moved(by)}; }
  /// For moving solids. The usual core is as tall as the box, so it allows no way out upward or downward.
  [[nodiscard]] BoxWithCore with_short_core(const BoxTolerances& tolerances) const;
};

struct BoxOverlap {
  /// The shortest way out that leaves the core on its side, or else the shortest of all.
  SeparatingPlane plane;
  bool holds_core = false;
};

/// The time of impact of a sweep. The plane's gap is the one at the start of the move.
struct BoxImpact : SeparatingPlane {
  /// The fraction of the move at which they would begin to overlap.
  double entry = 0;
  /// The fraction at which the box would be at its resting gap from the plane. Negative if it starts closer.
  double rest = 0;
  bool started_in_overlap = false;
  bool holds_core = false;
  /// Whether the plane is that of one of the shape's own faces.
  bool is_on_face = false;
};

/// To save time, it may leave out an overlap whose gap is above `max_gap`.
[[nodiscard]] std::optional<BoxOverlap> overlap_box(const BoxWithCore& body, const ConvexPiece& shape,
                                                    const BoxTolerances& tolerances, double max_gap = infinity);

/// A shape that overlaps at the start blocks only a move that goes deeper.
[[nodiscard]] std::optional<BoxImpact> sweep_box(const BoxWithCore& body, const ConvexPiece& shape, const Vec3& move,
                                                 const BoxTolerances& tolerances);

/// Whether the shape is a level triangle, and the point is straight above or below it.
[[nodiscard]] bool is_over_level_face(const Vec3& point, const ConvexPiece& shape);

/// If the box would clip a shape by less than a lip, the move perpendicular to `way` that clears it.
[[nodiscard]] std::optional<Vec3> lip_offset(const Obb& box, const ConvexPiece& shape, const Vec3& way,
                                             const BoxTolerances& tolerances);

}  // namespace surefoot
