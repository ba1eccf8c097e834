#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "surefoot/file_source.hpp"
#include "surefoot/result.hpp"

namespace surefoot {

/// What `Terrain::from_heights` takes: one height for each pixel, row after row from the top of the picture.
struct HeightMap {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  std::vector<float> heights;
};

/// How many samples a RAW file has along x and along z, since it has no header. With 0 for both, it must be square.
struct RawHeightSize {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
};

/// Whether the name ends in .raw or .r16, in any letter case.
[[nodiscard]] bool is_raw_height_file(const std::filesystem::path& file);

/// Reads a PNG whose pixels are all grey, or a RAW file of 16-bit little-endian samples. Black, or 0, is the height
/// `low` and white is `high`; gamma and alpha are ignored. A picture that is too large or too small for a `TerrainGrid`
/// is refused before its pixels are read.
[[nodiscard]] Result<HeightMap> load_height_map(const std::filesystem::path& file, double low = 0, double high = 1,
                                                const RawHeightSize& raw_size = {}, const FileSourcePtr& files = {});

}  // namespace surefoot
