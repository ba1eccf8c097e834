#pragma once

#include "character/common/character_tick.hpp"

// Locomotion decides what velocity a character asks for, and the controller decides what comes of it.
//
// A locomotion lives for one tick. There are three: walking and driving for either body, and walking with probes for
// the box. A movement mode is not one of them. It runs before the tick, and chooses or tunes one: see modes/.

namespace surefoot {

/// The controller calls these in this order.
template <class AnyLocomotion, class Mover>
concept Locomotion = requires(AnyLocomotion& locomotion, CharacterTick<Mover>& tick) {
  // Before platforms and depenetration. A body that crouches or leaves the ground here meets moving solids that way.
  locomotion.begin_tick(tick);
  // After them, unless the body is stuck. When it returns, `tick.motion` must hold the travel and velocity asked for.
  locomotion.request_move(tick);
  // Before each airborne part of the move, which may begin partway through the tick.
  locomotion.begin_fall(tick);
  // After the move, even for a body that is stuck. The motion is still relative to the old ground.
  locomotion.end_move(tick);
  // Just before the state is stored. The motion is now relative to the new ground.
  locomotion.end_tick(tick);
};

/// A base for those that have nothing to do at the later calls.
struct LocomotionDefaults {
  static void begin_fall(const auto& /*tick*/) {}
  static void end_move(const auto& /*tick*/) {}
  static void end_tick(const auto& /*tick*/) {}
};

}  // namespace surefoot
