#pragma once

#include "surefoot/level.hpp"

namespace surefoot::editor {

/// Rounds to the greatest power of ten that is at most `unit`.
[[nodiscard]] double round_to_unit(double number, double unit);
[[nodiscard]] Vec3 round_to_unit(const Vec3& vector, double unit);

/// The sum without the last few bits that adding decimals leaves. What does not move keeps all its digits.
[[nodiscard]] Vec3 rounded_sum(const Vec3& point, const Vec3& delta, double unit);
/// A unit for `rounded_sum` that is far below anything that the level's hero could feel.
[[nodiscard]] double finest_unit(const Level& level);

}  // namespace surefoot::editor
