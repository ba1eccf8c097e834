#pragma once

#include "surefoot/level.hpp"

// Rounding that keeps computed positions short in the saved file.

namespace surefoot::editor {

/// Rounds to the greatest power of ten that is at most `unit`.
[[nodiscard]] double round_to_unit(double number, double unit);
[[nodiscard]] Vec3 round_to_unit(const Vec3& vector, double unit);

/// Adds and rounds, so that 0.1 + 0.2 is saved as 0.3. A coordinate that does not move keeps all its digits.
[[nodiscard]] Vec3 rounded_sum(const Vec3& point, const Vec3& delta, double unit);
/// A unit for `rounded_sum`, far below any length that matters to the player's character.
[[nodiscard]] double finest_unit(const Level& level);

}  // namespace surefoot::editor
