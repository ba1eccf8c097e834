#pragma once

#include <optional>

#include "character/capsule/support.hpp"

// Step up for a capsule: getting over what is too steep to walk on but low enough to step onto.

namespace surefoot {

/// Whether going on past a steep contact reaches a footing at most a step above `from`. The body ends where it began.
[[nodiscard]] bool can_step_up(CapsuleMover& mover, const ContactPoint& steep, const CapsuleSupport& from);

/// Makes part of a blocked horizontal move by rising over the obstacle, or returns nothing and leaves the capsule in
/// place. `travel` is the displacement over a whole tick. The step replaces the blocked move instead of following it,
/// or a run along a kerb would gain speed.
[[nodiscard]] std::optional<CapsuleSupport> step_up(CapsuleMover& mover, const ContactPoint& obstacle,
                                                    const Vec3& travel, const CapsuleSupport& from);

}  // namespace surefoot
