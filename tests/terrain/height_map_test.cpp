#include "surefoot/height_map.hpp"

#include <gtest/gtest.h>
#include <png.h>

#include <string>
#include <vector>

#include "io/temporary_folder.hpp"

namespace surefoot {
namespace {

struct Picture {
  png_uint_32 columns = 3;
  png_uint_32 rows = 2;
  int bits = 8;
  int colour_type = PNG_COLOR_TYPE_GRAY;
  int interlace = PNG_INTERLACE_NONE;
  /// Without any, the file ends where the pixels would begin.
  std::vector<png_byte> pixels;
};

std::string encoded(Picture picture) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp from, png_bytep data, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_IHDR(png, info, picture.columns, picture.rows, picture.bits, picture.colour_type, picture.interlace, 0, 0);
  png_set_gAMA(png, info, 1 / 2.2);
  png_write_info(png, info);
  if (picture.pixels.empty()) {
    bytes.append(std::string("\0\0\0\1IDAT", 8));
  } else {
    std::vector<png_bytep> rows(picture.rows);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = &picture.pixels[row * png_get_rowbytes(png, info)];
    png_write_image(png, rows.data());
    png_write_end(png, nullptr);
  }
  png_destroy_write_struct(&png, &info);
  return bytes;
}

Result<HeightMap> loaded(const std::string& bytes, double low = 0, double high = 1) {
  const TemporaryFolder folder;
  return load_height_map(folder.write("land.png", bytes), low, high);
}

TEST(HeightMap, KeepsAllSixteenBitsAndIgnoresGamma) {
  for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
    const Picture picture{.bits = 16, .interlace = interlace, .pixels = {0, 0, 0, 1, 1, 0, 128, 0, 255, 254, 255, 255}};
    const HeightMap map = loaded(encoded(picture), -10, 65525).value();
    EXPECT_EQ(map.columns, 3);
    EXPECT_EQ(map.rows, 2);
    EXPECT_EQ(map.heights, (std::vector<float>{-10, -9, 246, 32758, 65524, 65525}));
  }
}

TEST(HeightMap, ReadsEightBitsAndIgnoresAlpha) {
  const std::vector<float> wanted{0, 1, 2, 3, 4, 5};
  EXPECT_EQ(loaded(encoded({.pixels = {0, 51, 102, 153, 204, 255}}), 0, 5).value().heights, wanted);
  const Picture clear{.colour_type = PNG_COLOR_TYPE_GA, .pixels = {0, 9, 51, 0, 102, 9, 153, 9, 204, 9, 255, 9}};
  EXPECT_EQ(loaded(encoded(clear), 0, 5).value().heights, wanted);
}

TEST(HeightMap, SaysWhichFileIsRefusedAndWhy) {
  const std::string good = encoded({.pixels = {1, 2, 3, 4, 5, 6}});
  std::string damaged = good;
  damaged[damaged.size() - 14] ^= 1;
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"GIF89a", "is not a PNG file"},
           {"version https://git-lfs.github.com/spec/v1", "is a Git LFS pointer"},
           {damaged, "cannot be read as a PNG: IDAT: CRC error"},
           {good.substr(0, good.size() - 20), "cannot be read as a PNG: the file is cut short"},
           {encoded({.colour_type = PNG_COLOR_TYPE_RGB}), "is in colour"},
           {encoded({.bits = 4}), "is 4-bit"},
           {encoded({.rows = 1}), "3 by 1 pixels cannot be a terrain"},
           {encoded({.columns = 30'000, .rows = 30'000}), "30000 by 30000 pixels cannot be a terrain"},
           {encoded({.columns = 8000, .rows = 8000}), "is too short to hold 8000 by 8000 pixels"}}) {
    const std::string message = loaded(bytes).error().message;
    EXPECT_NE(message.find("land.png: " + cause), std::string::npos) << message;
  }
  for (std::size_t size = 0; size < good.size(); ++size) EXPECT_FALSE(loaded(good.substr(0, size))) << size;
  EXPECT_FALSE(loaded(good, 0, 1e300));
  EXPECT_TRUE(load_height_map("missing.png").error().message.starts_with("missing.png: "));
}

}  // namespace
}  // namespace surefoot
