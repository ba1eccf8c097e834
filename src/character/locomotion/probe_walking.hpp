#pragma once

#include "character/box/box_body.hpp"
#include "character/locomotion/locomotion.hpp"

// Console-style locomotion, for the box body. Time is counted in ticks, so that whole figures stay whole. Each tick
// moves first and then applies gravity. On the ground, a probe ray that hits a box object cancels the tick's whole
// move.

namespace surefoot {

/// Asks to travel by the velocity, unless the body is on the ground and a probe hits a box object. `extra_rise` is
/// added in the air.
void request_probed_travel(BoxTick& tick, double extra_rise);
void end_probed_move(BoxTick& tick);

struct ProbeWalkLocomotion : LocomotionDefaults {
  const Input& input;

  void begin_tick(BoxTick& tick) const;
  void request_move(BoxTick& tick) const;
  static void end_move(BoxTick& tick) { end_probed_move(tick); }
  static void end_tick(BoxTick& tick);
};

}  // namespace surefoot
