#pragma once

#include <string>

#include "editor/model/rounding.hpp"
#include "surefoot/math.hpp"

// Snapping and rounding for the tools. Short decimals keep a saved level easy to read and to diff.

namespace surefoot::editor {

/// The nearest multiple of `step`, or the number itself if the step is not above 0.
[[nodiscard]] double snapped(double number, double step);
/// The nearest of 1, 2 or 5 times a power of ten. `number` must be finite and above 0.
[[nodiscard]] double nice_number(double number);

/// Euler angles for `Rotation::from_degrees`, to a thousandth of a degree. Of the equivalent sets it returns the one
/// closest to `before`, and an angle that has not changed keeps its exact value.
[[nodiscard]] Vec3 euler_degrees_of(const Rotation& rotation, const Vec3& before);

/// Such as "4.25 units", to the precision that matters at that character height. A level does not name its unit.
[[nodiscard]] std::string format_units(double distance, double body_height);
/// Such as "2.4 bodies".
[[nodiscard]] std::string format_bodies(double distance, double body_height);
[[nodiscard]] std::string format_degrees(double angle);

}  // namespace surefoot::editor
