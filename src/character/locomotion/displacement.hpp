#pragma once

#include "character/capsule/capsule_body.hpp"
#include "character/locomotion/locomotion.hpp"

namespace surefoot {

/// The locomotion of `move` for a capsule: the game gives the displacement, and no gravity is added.
struct DisplacementLocomotion : LocomotionDefaults {
  /// In world axes.
  Vec3 displacement;

  void begin_tick(CapsuleTick& tick) const {
    CapsuleMotion& motion = tick.motion;
    motion.travel = tick.mover.frame.vector_to_local(displacement);
    if (motion.support && tick.mover.tolerances.lifts_off(motion.travel, motion.support->surface_normal)) {
      motion.support.reset();
    }
  }

  static void request_move(CapsuleTick& tick) {
    CapsuleMotion& motion = tick.motion;
    const Vec3 asked = motion.travel;
    // A displacement up a slope keeps its whole length. The ground absorbs the part of one that points into it.
    if (motion.support) motion.travel = asked.y > 0 ? normalized(horizontal(asked)) * length(asked) : horizontal(asked);
    motion.velocity = motion.travel / tick.dt;
  }
};

}  // namespace surefoot
