#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "surefoot/result.hpp"

namespace surefoot {

/// What `Terrain::from_heights` takes: one height for each pixel, row after row from the top of the picture.
struct HeightMap {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::vector<float> heights;
};

/// Reads a grey PNG of 8 or 16 bits. Black is the height `low` and white is `high`; gamma and alpha are ignored.
/// A picture that is too large or too small for a `TerrainGrid` is refused before its pixels are read.
[[nodiscard]] Result<HeightMap> load_height_map(const std::filesystem::path& file, double low = 0, double high = 1);

}  // namespace surefoot
