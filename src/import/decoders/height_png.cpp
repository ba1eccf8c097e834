#include "import/height_png.hpp"

#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "io/errors.hpp"
#include "surefoot/terrain.hpp"

namespace surefoot::import {
namespace {

/// No deflate stream unpacks to more than this many times its size.
constexpr std::size_t best_compression = 1032;

struct PngHeader {
  png_uint_32 columns = 0;
  png_uint_32 rows = 0;
  /// As the file stores a row, before it is compressed.
  std::size_t stored_row_bytes = 0;
  /// As it is read: 1 for grey, or 3 for red, green and blue, each of 1 or 2 bytes.
  std::size_t channels = 0;
  std::size_t channel_bytes = 0;

  [[nodiscard]] std::size_t pixel_bytes() const { return channels * channel_bytes; }
  [[nodiscard]] std::size_t row_bytes() const { return columns * pixel_bytes(); }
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

  [[nodiscard]] bool read_header(PngHeader& header) {
    if (info_ == nullptr) return false;
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, on_read);
    // The size is checked afterwards, with a clearer message.
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and colour profiles are of no use here, and may unpack to any size.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    header = {.columns = png_get_image_width(png_, info_),
              .rows = png_get_image_height(png_, info_),
              .stored_row_bytes = png_get_rowbytes(png_, info_),
              .channels = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_COLOR) != 0 ? 3U : 1U,
              .channel_bytes = png_get_bit_depth(png_, info_) == 16 ? 2U : 1U};
    return true;
  }

  [[nodiscard]] bool read_pixels(const PngHeader& header, png_byte* pixels) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    // A palette becomes its colours, and fewer than 8 bits become 8.
    png_set_expand(png_);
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

  [[nodiscard]] Error error() const { return io::bad_format("cannot be read as a PNG: " + libpng_error_); }

 private:
  static void on_read(png_structp png, png_bytep to, std::size_t count) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "the file is cut short");
    std::memcpy(to, unread.data(), count);
    unread.remove_prefix(count);
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->libpng_error_ = message;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  std::string_view unread_;
  std::string libpng_error_ = "libpng could not start";
  png_structp png_;
  png_infop info_;
};

std::optional<Error> check_header_size(const PngHeader& header, std::size_t file_bytes) {
  const std::string size = std::to_string(header.columns) + " by " + std::to_string(header.rows) + " pixels";
  if (const auto error = validate(TerrainGrid{header.columns, header.rows})) {
    return Error{size + " cannot be a terrain (" + error->message + ")", error->code};
  }
  if (header.rows * header.stored_row_bytes > file_bytes * best_compression)
    return io::bad_format("is too short to hold " + size);
  return std::nullopt;
}

}  // namespace

Result<HeightSamples> read_height_png(std::string_view bytes) {
  PngReader reader(bytes);
  PngHeader header;
  if (!reader.read_header(header)) return reader.error();
  if (auto error = check_header_size(header, bytes.size())) return *error;
  std::vector<png_byte> pixels(header.rows * header.row_bytes());
  if (!reader.read_pixels(header, pixels.data())) return reader.error();

  HeightSamples samples{header.columns, header.rows, header.channel_bytes == 1 ? 255.0 : 65535.0};
  samples.values.resize(std::size_t{header.columns} * header.rows);
  for (std::size_t i = 0; i < samples.values.size(); ++i) {
    const png_byte* pixel = &pixels[i * header.pixel_bytes()];
    if (!std::equal(pixel + header.channel_bytes, pixel + header.pixel_bytes(), pixel)) {
      return io::unsupported("is in colour, first at column " + std::to_string(i % header.columns) + " of row " +
                             std::to_string(i / header.columns) + "; save it as grey");
    }
    samples.values[i] = static_cast<std::uint16_t>(header.channel_bytes == 1 ? pixel[0] : pixel[0] * 256 + pixel[1]);
  }
  return samples;
}

}  // namespace surefoot::import
