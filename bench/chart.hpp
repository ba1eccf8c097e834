#pragma once

#include <span>
#include <string>

#include "bench/report.hpp"

namespace surefoot::bench {

/// An SVG picture with a bar for each measure against its chief peer, on a scale of doublings.
[[nodiscard]] std::string to_chart(std::span<const Comparison> comparisons);

}  // namespace surefoot::bench
