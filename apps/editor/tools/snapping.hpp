#pragma once

#include <string>

#include "editor/model/rounding.hpp"
#include "surefoot/math.hpp"

// Numbers that are short when they are written in decimal, so that a saved level can be read and compared.

namespace surefoot::editor {

[[nodiscard]] double round_to_digits(double number, int digits);
/// The nearest multiple of `step`, or the number itself if the step is not above 0.
[[nodiscard]] double snapped(double number, double step);
/// The nearest of 1, 2 and 5 times a power of ten, to a finite number above 0.
[[nodiscard]] double nice_number(double number);

/// The degrees for `Rotation::from_degrees`, to a thousandth. Of those that give the rotation, they are the most like
/// `before`, and the same to the bit where they have not changed.
[[nodiscard]] Vec3 euler_degrees_of(const Rotation& rotation, const Vec3& before);

/// Such as "4.25 units", as finely as matters to a hero of that height. A level does not say what its unit is.
[[nodiscard]] std::string format_units(double distance, double body_height);
/// Such as "2.4 bodies".
[[nodiscard]] std::string format_bodies(double distance, double body_height);
[[nodiscard]] std::string format_degrees(double angle);

}  // namespace surefoot::editor
