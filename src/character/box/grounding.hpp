#pragma once

#include <optional>

#include "character/box/box_mover.hpp"

// Ground snapping for a box.

namespace surefoot {

/// What a body stood on last.
struct BoxFooting {
  ObjectId object;
  /// Of the surface as it is walked.
  Vec3 normal = unit_y;
  /// The height of the feet when they last stood on walkable ground. Steps are measured from it.
  double base = 0;
};

struct BoxSupport : BoxFooting {
  BoxContact contact;
};

inline const Vec3& walked_normal(const BoxSupport& support) { return support.normal; }

/// Puts the box down on what it finds up to `depth` below, or up onto a low box object. `from` is nothing for an
/// airborne box, which lands on any object under it, and cannot perch on the steep side of a step.
[[nodiscard]] std::optional<BoxSupport> snap_to_ground(BoxMover& mover, double depth,
                                                       const std::optional<BoxFooting>& from);

/// The same for ground that the box is touching.
[[nodiscard]] inline std::optional<BoxSupport> snap_to_ground(BoxMover& mover) {
  return snap_to_ground(mover, mover.tolerances.touch_gap, std::nullopt);
}

struct StrideStart {
  MoverCheckpoint checkpoint;
  /// The `base` of the body's footing, before any turn pushed it up.
  double base = 0;
  /// The horizontal move that was asked for.
  Vec3 move;
};

/// The same after a horizontal move of `distance`, for ground that is no more than a step below the slope. A body that
/// has gone from walkable ground up onto a steep face is brought back to the foot of that face.
[[nodiscard]] std::optional<BoxSupport> find_ground_after_stride(BoxMover& mover, const BoxFooting& from,
                                                                 const StrideStart& start, double distance);

/// For a body that has come down against something. A steep face holds it only as one side of a wedge.
[[nodiscard]] std::optional<BoxSupport> rest_on(BoxMover& mover, const BoxContact& contact);

}  // namespace surefoot
