#pragma once

#include "character/capsule/motion.hpp"
#include "character/common/character_tick.hpp"

// The capsule's side of `CharacterBody`, together with `CapsuleMover` and motion.hpp. controller/character_body.hpp
// says what each function is for.

namespace surefoot {

using CapsuleTick = CharacterTick<CapsuleMover>;

void load_motion(CapsuleTick& tick);
void store_motion(CapsuleTick& tick);
[[nodiscard]] bool place_body(CapsuleTick& tick);
[[nodiscard]] bool before_platforms(CapsuleTick& tick);
void after_platforms(CapsuleTick& tick, const Vec3& old_position, const Vec3& old_drift);
[[nodiscard]] bool depenetrate(CapsuleMover& mover, CapsuleMotion& motion);

inline void begin_move(CapsuleTick& tick) {
  tick.motion.carrier = tick.platform.carrier;
  tick.motion.drift = tick.platform.drift;
}

}  // namespace surefoot
