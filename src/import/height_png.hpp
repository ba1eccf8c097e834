#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "surefoot/result.hpp"

namespace surefoot::import {

/// Heights as a file stores them, row after row.
struct HeightSamples {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  /// The value that stands for the greatest height.
  double white = 0;
  std::vector<std::uint16_t> values;
};

/// Takes any kind of PNG whose pixels are all grey. An error does not name the file.
[[nodiscard]] Result<HeightSamples> read_height_png(std::string_view bytes);

}  // namespace surefoot::import
