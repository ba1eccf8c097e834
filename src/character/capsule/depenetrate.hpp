#pragma once

#include "character/capsule/capsule_mover.hpp"

namespace surefoot {

/// Teleports the capsule to the nearest free place, which may be where it is. It looks no further than the capsule's
/// height plus its radius, and never through a wall. Returns false, leaving the capsule in place, if there is none.
[[nodiscard]] bool move_to_free_place(CapsuleMover& mover);

}  // namespace surefoot
