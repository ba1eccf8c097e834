#pragma once

#include <string>
#include <string_view>

#include "surefoot/result.hpp"

// The page of the manual that holds the figures.

namespace surefoot::bench {

/// The page with `figures` in place of what lay between its two marks.
[[nodiscard]] Result<std::string> with_figures(const std::string& page, std::string_view figures);

/// The processor and the compiler, as in "2 threads of AMD EPYC with AVX2, built by GCC 12".
[[nodiscard]] std::string describe_machine();

}  // namespace surefoot::bench
