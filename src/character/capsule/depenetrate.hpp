#pragma once

#include "character/capsule/capsule_mover.hpp"

namespace surefoot {

/// Whether the body is inside a solid, or has less than `gap` radii between it and one. `ground` is a mesh that it is
/// known to be outside, if any.
[[nodiscard]] bool is_closer_than(CapsuleMover& mover, double gap, ObjectId ground);

/// Leaps to the nearest free place, which may be where the body is. It looks no further than the body's height and
/// never passes through a wall. Returns false, leaving the body in place, if there is none.
[[nodiscard]] bool depenetrate(CapsuleMover& mover);

}  // namespace surefoot
