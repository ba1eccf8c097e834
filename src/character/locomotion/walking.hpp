#pragma once

#include "character/capsule/capsule_body.hpp"
#include "character/locomotion/locomotion.hpp"

namespace surefoot {

/// Makes the rest of the tick's move a fall, from the present upward speed.
void apply_gravity(CapsuleTick& tick, double gravity);

/// The locomotion of `step` for a capsule: running, crouching, jumping and falling. Each change of speed is integrated
/// exactly, so that a run-up or a jump has the same shape at any tick rate.
class WalkLocomotion : public LocomotionDefaults {
 public:
  explicit WalkLocomotion(const Input& input) : input_(input) {}

  void begin_tick(CapsuleTick& tick);
  void request_move(CapsuleTick& tick) const;
  static void begin_fall(CapsuleTick& tick) { apply_gravity(tick, tick.settings.gravity); }
  void end_move(CapsuleTick& tick) const;

 private:
  const Input& input_;
  bool jumped_ = false;
  /// The velocity that was asked for, before walls reduced it.
  Vec3 requested_;
};

}  // namespace surefoot
