#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "surefoot/game.hpp"

// Formats numbers and object names for findings and reports.

namespace surefoot::checker {

/// To three significant digits, with no exponent at any usual size.
[[nodiscard]] std::string format_brief(double number);

/// Such as "1 pickup" or "12,000 places".
[[nodiscard]] std::string format_count(std::uint64_t count, std::string_view noun);

/// Such as "0.45 (0.25 body lengths)".
[[nodiscard]] std::string format_length(double length, double body_height);

/// Such as `the solid "gate"`, or `the solid objects[3]` for one with no name.
[[nodiscard]] std::string describe_object(const Level& level, ObjectIndex object);

}  // namespace surefoot::checker
