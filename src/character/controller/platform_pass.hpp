#pragma once

#include "character/common/character_tick.hpp"

namespace surefoot {

/// Applies what moving solids do to a body during a tick, before its own move. The body is carried by its ground, held
/// back by static solids and pushed by moving ones. It moves only by sweeps against the static solids, so nothing can
/// push it into them. Reports `crushed`, unless the body was so already.
template <class Mover>
void run_platform_pass(CharacterTick<Mover>& tick);

}  // namespace surefoot
