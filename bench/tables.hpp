#pragma once

#include <span>
#include <string>

#include "bench/report.hpp"

namespace surefoot::bench {

/// Tables of the times beside the peers', of Surefoot against itself and of memory. Empty ones are left out.
[[nodiscard]] std::string to_markdown(std::span<const Comparison> comparisons);

}  // namespace surefoot::bench
