#include "surefoot/height_map.hpp"

#include <png.h>

#include <cmath>
#include <csetjmp>
#include <cstring>
#include <new>
#include <optional>
#include <string>
#include <string_view>

#include "io/file.hpp"
#include "math/tolerances.hpp"
#include "surefoot/terrain.hpp"

namespace surefoot {
namespace {

/// Room for the largest picture with alpha and no compression.
constexpr std::uint64_t most_file_bytes = std::uint64_t{512} << 20U;
/// No deflate stream unpacks to more than this many times its size.
constexpr std::size_t best_compression = 1032;

struct Header {
  png_uint_32 columns = 0;
  png_uint_32 rows = 0;
  int bits = 0;
  int colour_type = 0;

  [[nodiscard]] std::size_t sample_bytes() const { return bits / 8; }
  [[nodiscard]] std::size_t row_bytes() const { return columns * sample_bytes(); }
};

/// libpng reports a fault by a long jump, so the functions that call it hold nothing that needs destroying.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  [[nodiscard]] bool read_header(Header& header) {
    if (info_ == nullptr) return false;
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, on_read);
    // The size is checked afterwards, with a clearer message.
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and colour profiles are of no use here, and may unpack to any size.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_get_IHDR(png_, info_, &header.columns, &header.rows, &header.bits, &header.colour_type, nullptr, nullptr,
                 nullptr);
    return true;
  }

  [[nodiscard]] bool read_pixels(const Header& header, png_byte* pixels) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_strip_alpha(png_);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (png_uint_32 row = 0; row < header.rows; ++row)
        png_read_row(png_, pixels + row * header.row_bytes(), nullptr);
    }
    png_read_end(png_, nullptr);
    return true;
  }

  [[nodiscard]] Error error() const { return {"cannot be read as a PNG: " + fault_}; }

 private:
  static void on_read(png_structp png, png_bytep to, std::size_t count) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "the file is cut short");
    std::memcpy(to, unread.data(), count);
    unread.remove_prefix(count);
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->fault_ = message;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  std::string_view unread_;
  std::string fault_ = "libpng could not start";
  png_structp png_;
  png_infop info_;
};

std::optional<Error> fault_of(const Header& header, std::size_t file_bytes) {
  if ((header.colour_type & PNG_COLOR_MASK_COLOR) != 0) return Error{"is in colour; save it as 16-bit or 8-bit grey"};
  if (header.bits < 8) return Error{"is " + std::to_string(header.bits) + "-bit; save it as 16-bit or 8-bit grey"};
  const std::string size = std::to_string(header.columns) + " by " + std::to_string(header.rows) + " pixels";
  if (const auto error = validate(TerrainGrid{header.columns, header.rows})) {
    return Error{size + " cannot be a terrain (" + error->message + ")"};
  }
  if (header.rows * header.row_bytes() > file_bytes * best_compression) return Error{"is too short to hold " + size};
  return std::nullopt;
}

Result<HeightMap> read_height_map(std::string_view bytes, double low, double high) {
  if (bytes.starts_with("version https://git-lfs")) {
    return Error{"is a Git LFS pointer, not the picture itself; run \"git lfs pull\""};
  }
  if (!bytes.starts_with("\x89PNG")) return Error{"is not a PNG file"};
  PngReader reader(bytes);
  Header header;
  if (!reader.read_header(header)) return reader.error();
  if (auto error = fault_of(header, bytes.size())) return *error;
  std::vector<png_byte> pixels(header.rows * header.row_bytes());
  if (!reader.read_pixels(header, pixels.data())) return reader.error();

  HeightMap map{header.columns, header.rows, std::vector<float>(std::size_t{header.columns} * header.rows)};
  for (std::size_t i = 0; i < map.heights.size(); ++i) {
    const double share = header.bits == 8 ? pixels[i] / 255.0 : (pixels[2 * i] * 256 + pixels[2 * i + 1]) / 65535.0;
    map.heights[i] = static_cast<float>(low * (1 - share) + high * share);
  }
  return map;
}

}  // namespace

Result<HeightMap> load_height_map(const std::filesystem::path& file, double low, double high) {
  const auto refusal = [&](const std::string& cause) { return Error{file.string() + ": " + cause}; };
  if (!(std::abs(low) <= tolerance::largest_coordinate)) return refusal("low: must be finite and within 1e15");
  if (!(std::abs(high) <= tolerance::largest_coordinate)) return refusal("high: must be finite and within 1e15");
  const Result<std::string> bytes = io::read_file(file, most_file_bytes);
  if (!bytes) return bytes.error();
  try {
    Result<HeightMap> map = read_height_map(*bytes, low, high);
    if (!map) return refusal(map.error().message);
    return map;
  } catch (const std::bad_alloc&) {
    return refusal("there is not enough memory to load it");
  }
}

}  // namespace surefoot
