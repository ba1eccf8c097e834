#pragma once

#include "character/common/character_tick.hpp"

// Locomotion decides what velocity a character asks for, and the controller decides what comes of it.
//
// To add a movement mode, write a type with the functions below in this folder, and pass it to `run_tick` in
// character.cpp. It lives for one tick, so what it must remember goes in `CharacterState::Memory`, where a snapshot
// restores it. displacement.hpp is the smallest example, and walking.hpp a whole one.

namespace surefoot {

/// The controller calls these in this order.
template <class Mode, class Mover>
concept Locomotion = requires(Mode& mode, CharacterTick<Mover>& tick) {
  // Before platforms and depenetration. A body that crouches or leaves the ground here meets moving solids that way.
  mode.begin_tick(tick);
  // After them, unless the body is stuck. When it returns, `tick.motion` must hold the travel and velocity asked for.
  mode.request_move(tick);
  // Before each airborne part of the move, which may begin partway through the tick.
  mode.begin_fall(tick);
  // After the move, even for a body that is stuck. The motion is still relative to the old ground.
  mode.end_move(tick);
  // Just before the state is stored. The motion is now relative to the new ground.
  mode.end_tick(tick);
};

/// A base for modes that have nothing to do at the later calls.
struct LocomotionDefaults {
  static void begin_fall(const auto& /*tick*/) {}
  static void end_move(const auto& /*tick*/) {}
  static void end_tick(const auto& /*tick*/) {}
};

}  // namespace surefoot
