#pragma once

#include <optional>

#include "character/capsule/support.hpp"
#include "character/common/platform_motion.hpp"
#include "collision/rigid_motion.hpp"

// What moving solids do to a body during a tick, before it makes its own move. It goes with what carries it, is held
// back by still solids and is pushed by moving ones. It only ever moves by sweeps against the still ones, so nothing
// can push it into them.

namespace surefoot {

struct Ride : PlatformResult {
  /// What the body stands on, if that moves.
  const RigidMotion* carrier = nullptr;
  /// Otherwise, how far it drifts in the tick, in its own frame. A wall takes from it.
  Vec3 drift;
  /// What the body stood on when the tick began. It is pushed up steps from there.
  const CapsuleSupport* support = nullptr;
  bool up_is_turning = false;
  /// A mesh that the body is known to be outside.
  ObjectId left_mesh;

  /// Where the ride ended, if it has shown that the body overlaps nothing there.
  std::optional<Vec3> clear_at;
};

/// How far the body goes if nothing is in its way, in its own frame.
[[nodiscard]] Vec3 expected_ride(const CapsuleMover& mover, const Ride& ride);

/// Reports `crushed`, unless the body was so already.
void take_ride(CapsuleMover& mover, Ride& ride);

}  // namespace surefoot
