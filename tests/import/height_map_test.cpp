#include "surefoot/height_map.hpp"

#include <gtest/gtest.h>
#include <png.h>

#include <string>
#include <vector>

#include "io/temporary_folder.hpp"

namespace surefoot {
namespace height_map_test {

struct Picture {
  png_uint_32 columns = 3;
  png_uint_32 rows = 2;
  int bits = 8;
  int colour_type = PNG_COLOR_TYPE_GRAY;
  int interlace = PNG_INTERLACE_NONE;
  /// Without any, the file ends where the pixels would begin.
  std::vector<png_byte> pixels;
  std::vector<png_color> palette;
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
  if (!picture.palette.empty())
    png_set_PLTE(png, info, picture.palette.data(), static_cast<int>(picture.palette.size()));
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

TEST(HeightMap, ReadsGreyThatIsStoredAsColour) {
  for (const int bits : {8, 16}) {
    for (const int type : {PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA}) {
      Picture picture{.bits = bits, .colour_type = type};
      for (const png_byte grey : std::vector<png_byte>{0, 51, 102, 153, 204, 255}) {
        picture.pixels.insert(picture.pixels.end(), 3 * bits / 8, grey);
        if (type == PNG_COLOR_TYPE_RGBA) picture.pixels.insert(picture.pixels.end(), bits / 8, 7);
      }
      EXPECT_EQ(loaded(encoded(picture), 0, 5).value().heights, (std::vector<float>{0, 1, 2, 3, 4, 5})) << bits;
    }
  }
}

TEST(HeightMap, ReadsTheGreysOfAPaletteAndPixelsOfFewBits) {
  // Two bits for each pixel: 0, 1, 2 and then 2, 1, 0.
  Picture picture{.bits = 2, .pixels = {0b00011000, 0b10010000}};
  EXPECT_EQ(loaded(encoded(picture), 0, 3).value().heights, (std::vector<float>{0, 1, 2, 2, 1, 0}));
  picture.colour_type = PNG_COLOR_TYPE_PALETTE;
  picture.palette = {{255, 255, 255}, {0, 0, 0}, {51, 51, 51}, {255, 0, 0}};
  EXPECT_EQ(loaded(encoded(picture), 0, 5).value().heights, (std::vector<float>{5, 0, 1, 1, 0, 5}));
}

TEST(HeightMap, ReadsRawSamplesOfSixteenBitsWithTheLowByteFirst) {
  const TemporaryFolder folder;
  const std::string samples("\0\0\1\0\0\1\xff\xff\2\0\3\0", 12);
  const HeightMap square = load_height_map(folder.write("a.raw", samples.substr(0, 8)), 0, 65535).value();
  EXPECT_EQ(square.columns, 2);
  EXPECT_EQ(square.heights, (std::vector<float>{0, 1, 256, 65535}));
  const auto oblong = folder.write("b.R16", samples);
  EXPECT_EQ(load_height_map(oblong, 0, 65535, {3, 2}).value().heights, (std::vector<float>{0, 1, 256, 65535, 2, 3}));
  EXPECT_TRUE(load_height_map(oblong).error().message.ends_with("give its columns and rows"));
  EXPECT_TRUE(load_height_map(oblong, 0, 1, {3, 3})
                  .error()
                  .message.ends_with("b.R16: has 12 bytes, but 3 by 3 samples of 16 bits take 18"));
  EXPECT_TRUE(load_height_map(oblong, 0, 1, {3, 4}).error().message.ends_with("a depth of 16 bits, not 8"));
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
           {encoded({.columns = 2, .colour_type = PNG_COLOR_TYPE_RGB, .pixels = {1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 5, 5}}),
            "is in colour, first at column 0 of row 1"},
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

}  // namespace height_map_test
}  // namespace surefoot
