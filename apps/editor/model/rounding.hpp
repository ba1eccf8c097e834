#pragma once

#include "surefoot/math.hpp"

// Rounding that keeps computed numbers short in the saved file.

namespace surefoot::editor {

/// Rounds to the greatest power of ten that is at most `unit`.
[[nodiscard]] double round_to_unit(double number, double unit);
[[nodiscard]] Vec3 round_to_unit(const Vec3& vector, double unit);

/// Rounds to significant digits by arithmetic, with halves away from zero.
[[nodiscard]] double round_to_digits(double number, int digits);
/// Rounds to significant digits through decimal text, which is exact up to 15 digits and at any magnitude.
[[nodiscard]] double round_as_typed(double number, int digits = 3);

/// Adds and rounds, so that 0.1 + 0.2 is saved as 0.3. A coordinate that does not move keeps all its digits.
[[nodiscard]] Vec3 rounded_sum(const Vec3& point, const Vec3& delta, double unit);

}  // namespace surefoot::editor
