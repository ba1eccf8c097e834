#pragma once

#include <optional>

#include "character/support.hpp"

// Putting a body down on its support. These leave the body in place when they find none.

namespace surefoot {

/// After a stride along the ground, which may be zero: finds the support again, at most a step below the last.
[[nodiscard]] std::optional<Support> regain_ground(Body& body, const Support& from, const Vec3& stride);

/// The first half of that. Most strides stay on one flat face, or pass to another in its plane, which is quicker to
/// confirm than to sweep for. Returns whether it is so, and then brings the support up to date.
[[nodiscard]] bool keep_to_plane(Body& body, Support& support);
/// The second half.
[[nodiscard]] std::optional<Support> seek_ground(Body& body, const Support& from, const Vec3& stride);

/// For a body in the air: the support that it is touching now.
[[nodiscard]] std::optional<Support> touch_down(Body& body);

/// The same for a falling body that a surface has just stopped.
[[nodiscard]] std::optional<Support> land_on(Body& body, const ContactPoint& touch);

}  // namespace surefoot
