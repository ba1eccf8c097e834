#include <stb_image.h>

#include <cstdio>
#include <cstdlib>

#include "io/temporary_folder.hpp"
#include "viewer/render/rendering_fixture.hpp"

namespace surefoot::viewer {
namespace offscreen_test {

TEST(Offscreen, RefusesASizeThatCannotBeDrawn) {
  EXPECT_EQ(render_offscreen({}, 0, 9, Quality::low).error().message,
            "cannot draw a picture of 0 by 9: each side must be from 1 to 8192 pixels");
}

TEST(Offscreen, SaysWhatToInstallWhereThereIsNoDriver) {
  // EGL looks for its drivers once in a process, so this needs a new one.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto draw_with_no_driver = [] {
    ::setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "", 1);
    std::fputs(render_offscreen({}, 9, 9, Quality::low).error().message.c_str(), stderr);
    std::_Exit(0);
  };
  EXPECT_EXIT(draw_with_no_driver(), testing::ExitedWithCode(0), "cannot draw without a display.*libegl-mesa0");
}

TEST(Png, HoldsThePixelsOrNamesTheFileThatFailed) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "flag.png";
  const Image image = *flag(77);
  ASSERT_FALSE(save_png(image, file));
  Image loaded;
  std::uint8_t* pixels = stbi_load(file.c_str(), &loaded.width, &loaded.height, nullptr, 4);
  ASSERT_NE(pixels, nullptr);
  loaded.pixels.assign(pixels, pixels + 4 * loaded.width * loaded.height);
  stbi_image_free(pixels);
  EXPECT_EQ(loaded.pixels, image.pixels);
  EXPECT_TRUE(save_png({}, file).value_or(Error{}).message.starts_with(file.string()));
  EXPECT_TRUE(save_png(image, file / "flag.png").value_or(Error{}).message.starts_with(file.string()));
}

}  // namespace offscreen_test
}  // namespace surefoot::viewer
