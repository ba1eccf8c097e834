#pragma once

#include "surefoot/math.hpp"

// Headings: directions of length 1 that are perpendicular to an up direction.

namespace surefoot {

/// The heading for a yaw of `facing` degrees. With +Y up, 0 is +Z and 90 is +X.
[[nodiscard]] Vec3 forward_for(double facing, const Vec3& up);

/// `direction` projected onto the plane perpendicular to `up` and normalized, or zero if it is parallel to `up`.
[[nodiscard]] Vec3 across(const Vec3& direction, const Vec3& up);

/// The heading nearest to `forward`. One that is valid already keeps its bits, and one along `up` becomes yaw 0.
[[nodiscard]] Vec3 leveled(const Vec3& forward, const Vec3& up);

}  // namespace surefoot
