#pragma once

#include "character/box/motion.hpp"
#include "character/common/character_tick.hpp"

// The box's side of `CharacterBody`, together with `BoxMover` and motion.hpp. controller/character_body.hpp says what
// each function is for.

namespace surefoot {

using BoxTick = CharacterTick<BoxMover>;

void load_motion(BoxTick& tick);
void store_motion(BoxTick& tick);
[[nodiscard]] bool place_body(BoxTick& tick);
[[nodiscard]] bool before_platforms(BoxTick& tick);
void after_platforms(BoxTick& tick, const Vec3& old_position, const Vec3& old_drift);
[[nodiscard]] inline bool depenetrate(BoxMover& mover, BoxMotion& /*motion*/) { return mover.move_to_free_place(); }
void begin_move(BoxTick& tick);

}  // namespace surefoot
