#pragma once

#include "character/box/box_body.hpp"
#include "character/capsule/capsule_body.hpp"
#include "character/locomotion/locomotion.hpp"

namespace surefoot {

/// Makes the rest of the tick's move a fall, from the present upward speed.
template <class Mover>
void apply_gravity(CharacterTick<Mover>& tick, double gravity);

/// The locomotion of `step`: running, crouching, jumping and falling. Each change of speed is integrated
/// exactly, so that a run-up or a jump has the same shape at any tick rate.
template <class Mover>
class WalkLocomotion : public LocomotionDefaults {
 public:
  explicit WalkLocomotion(const Input& input) : input_(input) {}

  void begin_tick(CharacterTick<Mover>& tick);
  void request_move(CharacterTick<Mover>& tick) const;
  static void begin_fall(CharacterTick<Mover>& tick) { apply_gravity(tick, tick.settings.gravity); }
  void end_move(CharacterTick<Mover>& tick) const;

 private:
  const Input& input_;
  bool jumped_ = false;
  /// The velocity that was asked for, before walls reduced it.
  Vec3 requested_;
};

}  // namespace surefoot
