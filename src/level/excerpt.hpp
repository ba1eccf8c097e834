#pragma once

#include <string>
#include <string_view>

#include "surefoot/level.hpp"

// Some items of a level, written as a level. They may name others that were left behind, so they are not validated.

namespace surefoot::level {

/// Each item must come from a valid level.
[[nodiscard]] std::string excerpt_text(const Level& excerpt);

/// Checks only the kinds of the values. An error gives the line and the place.
[[nodiscard]] Result<Level> parse_excerpt(std::string_view contents);

}  // namespace surefoot::level
