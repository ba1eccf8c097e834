#pragma once

#include "character/box/box_body.hpp"
#include "character/locomotion/locomotion.hpp"

// Console-style locomotion, for the box body. Time is counted in ticks, so that whole figures stay whole. Each tick
// moves first and then applies gravity. On the ground, a probe ray that hits a box object cancels the tick's whole
// move.

namespace surefoot {

/// What `step` and `move` share.
struct ProbeLocomotion : LocomotionDefaults {
  static void end_move(BoxTick& tick);
};

/// For `step`.
struct ProbeWalkLocomotion : ProbeLocomotion {
  const Input& input;

  void begin_tick(BoxTick& tick) const;
  void request_move(BoxTick& tick) const;
  static void end_tick(BoxTick& tick);
};

/// For `move`.
struct ProbeDisplacementLocomotion : ProbeLocomotion {
  /// In world axes.
  Vec3 displacement;

  void begin_tick(BoxTick& tick) const;
  void request_move(BoxTick& tick) const;
};

}  // namespace surefoot
