#pragma once

#include <string>

#include "surefoot/math.hpp"

// Numbers for a person to read.

namespace surefoot::io {

/// To about a hundredth of `size`, with no exponent at any usual size and no zeros at the end.
[[nodiscard]] std::string format_rounded(double number, double size);

/// Such as "(1.5, 0, -4.25)".
[[nodiscard]] std::string format_rounded(const Vec3& point, double size);

}  // namespace surefoot::io
