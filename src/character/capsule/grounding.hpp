#pragma once

#include <optional>

#include "character/capsule/support.hpp"

// Putting a body down on its support. These leave the body in place when they find none.

namespace surefoot {

/// After a stride along the ground, which may be zero: finds the support again, at most a step below the last.
[[nodiscard]] std::optional<CapsuleSupport> find_ground_again(CapsuleMover& mover, const CapsuleSupport& from,
                                                              const Vec3& stride);

/// The first half of that. Most strides stay on one flat face, or pass to another in its plane, which is quicker to
/// confirm than to sweep for. Returns whether it is so, and then brings the support up to date.
[[nodiscard]] bool confirm_same_plane(CapsuleMover& mover, CapsuleSupport& support);
/// The second half.
[[nodiscard]] std::optional<CapsuleSupport> sweep_for_ground(CapsuleMover& mover, const CapsuleSupport& from,
                                                             const Vec3& stride);

/// For a body in the air: the support that it is touching now.
[[nodiscard]] std::optional<CapsuleSupport> snap_to_ground(CapsuleMover& mover);

/// The same for a falling body that a surface has just stopped.
[[nodiscard]] std::optional<CapsuleSupport> land_on(CapsuleMover& mover, const ContactPoint& contact);

}  // namespace surefoot
