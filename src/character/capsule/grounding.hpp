#pragma once

#include <optional>

#include "character/capsule/support.hpp"

// Ground snapping for a capsule. Each function leaves it in place if it finds no support.

namespace surefoot {

/// After a stride along the ground, which may be zero: finds the support again, at most a step below the last.
[[nodiscard]] std::optional<CapsuleSupport> find_ground_again(CapsuleMover& mover, const CapsuleSupport& from,
                                                              const Vec3& stride);

/// The fast path of that. Most strides stay on one flat face, or pass to another in its plane, which is quicker to
/// confirm than to sweep for. If so, it updates the support and returns true.
[[nodiscard]] bool confirm_same_plane(CapsuleMover& mover, CapsuleSupport& support);
/// The slow path, which sweeps down.
[[nodiscard]] std::optional<CapsuleSupport> sweep_for_ground(CapsuleMover& mover, const CapsuleSupport& from,
                                                             const Vec3& stride);

/// Puts an airborne capsule down on the support that it is touching, if there is one.
[[nodiscard]] std::optional<CapsuleSupport> snap_to_ground(CapsuleMover& mover);

/// The same for a falling body that a surface has just stopped.
[[nodiscard]] std::optional<CapsuleSupport> land_on(CapsuleMover& mover, const ContactPoint& contact);

}  // namespace surefoot
