#include "surefoot/height_map.hpp"

#include <cmath>
#include <new>
#include <string>
#include <string_view>

#include "base/tolerances.hpp"
#include "import/height_png.hpp"
#include "io/errors.hpp"
#include "io/file.hpp"
#include "io/text.hpp"
#include "surefoot/terrain.hpp"

namespace surefoot {
namespace {

/// Room for the largest picture in 16-bit colour, with alpha and no compression.
constexpr std::uint64_t most_height_file_bytes = std::uint64_t{1} << 30U;

Result<import::HeightSamples> read_raw(std::string_view bytes, RawHeightSize size) {
  const std::string has_bytes = "has " + std::to_string(bytes.size()) + " bytes, ";
  const auto side = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(bytes.size()) / 2));
  const bool is_square = std::uint64_t{2} * side * side == bytes.size();
  if (size.columns == 0 && size.rows == 0) {
    if (!is_square)
      return io::bad_format(has_bytes + "which is no square of 16-bit samples; give its columns and rows");
    size = {side, side};
  }
  const std::string grid = std::to_string(size.columns) + " by " + std::to_string(size.rows) + " samples";
  if (const auto error = validate(TerrainGrid{size.columns, size.rows})) {
    return Error{grid + " cannot be a terrain (" + error->message + ")", error->code};
  }
  const std::size_t count = std::size_t{size.columns} * size.rows;
  if (bytes.size() != 2 * count) {
    std::string hint;
    if (is_square && side > 1) hint = "; it would fit " + std::to_string(side) + " columns and rows";
    if (bytes.size() == count) hint = "; export it with a depth of 16 bits, not 8";
    return io::bad_format(has_bytes + "but " + grid + " of 16 bits take " + std::to_string(2 * count) + hint);
  }
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  import::HeightSamples samples{size.columns, size.rows, 65535, std::vector<std::uint16_t>(count)};
  for (std::size_t i = 0; i < count; ++i) {
    samples.values[i] = static_cast<std::uint16_t>(byte(2 * i) + 256 * byte(2 * i + 1));
  }
  return samples;
}

Result<import::HeightSamples> read_samples(std::string_view bytes, bool is_raw, const RawHeightSize& raw_size) {
  if (io::is_lfs_pointer(bytes)) {
    return io::bad_format("is a Git LFS pointer, not the picture itself; run \"git lfs pull\"");
  }
  if (bytes.starts_with(is_raw ? "\x89PNG\r\n\x1a\n" : "\x89PNG")) return import::read_height_png(bytes);
  if (is_raw) return read_raw(bytes, raw_size);
  return io::bad_format("is not a PNG file, and its name does not end in .raw or .r16");
}

}  // namespace

bool is_raw_height_file(const std::filesystem::path& file) {
  const std::string name = io::lower_case(file.filename().string());
  return name.ends_with(".raw") || name.ends_with(".r16");
}

Result<HeightMap> load_height_map(const std::filesystem::path& file, double low, double high,
                                  const RawHeightSize& raw_size, const FileSourcePtr& files) {
  if (!(std::abs(low) <= tolerance::largest_coordinate))
    return io::in_file(file, {"low: must be finite and within 1e15"});
  if (!(std::abs(high) <= tolerance::largest_coordinate))
    return io::in_file(file, {"high: must be finite and within 1e15"});
  const Result<std::string> bytes = io::read_file(file, most_height_file_bytes, files);
  if (!bytes) return bytes.error();
  try {
    const Result<import::HeightSamples> samples = read_samples(*bytes, is_raw_height_file(file), raw_size);
    if (!samples) return io::in_file(file, samples.error());
    HeightMap map{samples->columns, samples->rows, std::vector<float>(samples->values.size())};
    for (std::size_t i = 0; i < map.heights.size(); ++i) {
      const double share = samples->values[i] / samples->white;
      map.heights[i] = static_cast<float>(low * (1 - share) + high * share);
    }
    return map;
  } catch (const std::bad_alloc&) {
    return io::in_file(file, io::over_limit("there is not enough memory to load it"));
  }
}

}  // namespace surefoot
