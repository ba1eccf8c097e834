#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace surefoot::level {

/// The line, from 1, of the value that keys and list indices lead to in well-formed JSON. If a step is missing, it is
/// the line of the last value reached. The parser keeps no positions, so the text is scanned again after an error.
[[nodiscard]] std::size_t line_of(std::string_view json, std::span<const std::string> steps);

}  // namespace surefoot::level
