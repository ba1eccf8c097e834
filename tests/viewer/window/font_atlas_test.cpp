#include "viewer/window/font_atlas.hpp"

#include <gtest/gtest.h>

#include <array>

#include "io/temporary_folder.hpp"
#include "viewer/window/system_fonts.hpp"

namespace surefoot::viewer {
namespace font_atlas_test {

/// Builds Dear ImGui's frames, with no window.
class Text : public testing::Test {
 protected:
  Text() {
    ImGui::SetCurrentContext(context);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {640, 480};
    atlas.build(std::array{16.0F});
  }
  ~Text() override { ImGui::DestroyContext(context); }

  /// Draws a frame, and returns the corners in the atlas at which the glyphs start.
  std::set<std::pair<float, float>> draw(const char* text) {
    if (atlas.is_stale()) atlas.build(std::array{16.0F});
    ImGui::NewFrame();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddText({10, 10}, IM_COL32_WHITE, text);
    std::set<std::pair<float, float>> glyphs;
    for (int i = 0; i < list.VtxBuffer.Size; i += 4) {
      const ImVec2 corner = list.VtxBuffer[i].uv;
      if (corner.y >= 0) glyphs.emplace(corner.x, corner.y);
    }
    ImGui::Render();
    atlas.find_placeholders(*ImGui::GetDrawData());
    return glyphs;
  }

  ImGuiContext* context = ImGui::CreateContext();
  FontAtlas atlas;
};

TEST_F(Text, HasAGlyphOfItsOwnForEachLetterOfAnyScriptFromTheSecondFrame) {
  for (const char* text : {"?Łódź", "?Киев", "?Αθήν", "?東京みち", "?서울특별", "?ไทยก"}) {
    draw(text);
    EXPECT_EQ(draw(text).size(), 5) << text << " needs the fonts that scripts/test installs";
    EXPECT_FALSE(atlas.is_stale());
  }
}

TEST_F(Text, AsksOnlyOnceForACharacterThatNoFontHas) {
  draw("a\u0378");
  EXPECT_EQ(draw("a\u0378").size(), 2);
  EXPECT_FALSE(atlas.is_stale());
}

TEST(SystemFont, IsRefusedIfItIsCutShortOrIsNoFont) {
  const TemporaryFolder folder;
  ASSERT_NE(interface_font(), nullptr);
  const std::string whole(interface_font()->bytes().begin(), interface_font()->bytes().end());
  EXPECT_TRUE(SystemFont::open(folder.write("whole.ttf", whole)));
  EXPECT_FALSE(SystemFont::open(folder.write("half.ttf", whole.substr(0, whole.size() / 2))));
  EXPECT_FALSE(SystemFont::open(folder.write("words.ttf", "These words are not a font.")));
  EXPECT_FALSE(SystemFont::open(folder.write("empty.ttf", "")));
  EXPECT_FALSE(SystemFont::open(folder.path() / "gone.ttf"));
}

}  // namespace font_atlas_test
}  // namespace surefoot::viewer
