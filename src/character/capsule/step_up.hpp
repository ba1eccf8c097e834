#pragma once

#include <optional>

#include "character/capsule/support.hpp"

// Getting over what is too steep to walk on but low enough to step onto.

namespace surefoot {

/// Whether going on past a steep touch reaches a footing at most a step above `from`. The body ends where it began.
[[nodiscard]] bool can_step_up(CapsuleMover& mover, const ContactPoint& steep, const CapsuleSupport& from);

/// Makes part of a blocked level move by rising over the obstacle, or returns nothing and leaves the body in place.
/// `travel` is the displacement over a whole tick. The step replaces the blocked move instead of following it, or a run
/// along a kerb would gain speed.
[[nodiscard]] std::optional<CapsuleSupport> step_up(CapsuleMover& mover, const ContactPoint& obstacle,
                                                    const Vec3& travel, const CapsuleSupport& from);

}  // namespace surefoot
