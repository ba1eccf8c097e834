#pragma once

#include <string>
#include <string_view>

#include "surefoot/level.hpp"

// An excerpt is some items of a level, written as a level, as on the clipboard. They may name items that it lacks, so
// it is not validated.

namespace surefoot::level {

/// Each item must come from a valid level.
[[nodiscard]] std::string excerpt_text(const Level& excerpt);

/// Checks only the JSON types of the values. An error gives the line and the path.
[[nodiscard]] Result<Level> parse_excerpt(std::string_view contents);

}  // namespace surefoot::level
