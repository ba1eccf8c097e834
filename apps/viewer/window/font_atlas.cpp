#include "viewer/window/font_atlas.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "viewer/window/imgui_compat.hpp"
#include "viewer/window/system_fonts.hpp"

namespace surefoot::viewer {
namespace {

/// Latin-1 is always loaded.
constexpr std::array<ImWchar, 3> latin_range{0x20, 0xff, 0};
/// A placeholder's V coordinate, which no real glyph has. Its U is the character.
constexpr float placeholder_v = -1;

/// The rest of the Basic Multilingual Plane, less surrogates and private use. That keeps a font below Dear ImGui's
/// limit of 65,535 glyphs.
constexpr std::array<std::pair<unsigned, unsigned>, 2> loadable_ranges{{{0x100, 0xd7ff}, {0xf900, 0xfffc}}};

ImFont* add_source(const SystemFont& font, float pixels, const ImWchar* ranges, bool is_merged) {
  ImFontConfig config;
  config.OversampleH = 2;
  config.MergeMode = is_merged;
  config.FontDataOwnedByAtlas = false;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(font.bytes().data(), static_cast<int>(font.bytes().size()), pixels,
                                                    &config, ranges);
}

std::vector<ImFontGlyph> placeholders(const std::set<ImWchar>& known, float pixels) {
  ImFontGlyph glyph{};
  glyph.Visible = 1;
  glyph.AdvanceX = glyph.Y1 = pixels / 2;
  glyph.V0 = glyph.V1 = placeholder_v;
  std::vector<ImFontGlyph> glyphs;
  for (const auto& [first, last] : loadable_ranges) {
    for (unsigned character = first; character <= last; ++character) {
      if (known.contains(static_cast<ImWchar>(character))) continue;
      glyph.Codepoint = static_cast<ImWchar>(character);
      glyph.U0 = glyph.U1 = static_cast<float>(character);
      glyphs.push_back(glyph);
    }
  }
  return glyphs;
}

}  // namespace

void FontAtlas::add_character(ImWchar character) {
  if (!characters_.insert(character).second) return;
  const SystemFont* font = interface_font();
  if (font == nullptr || !font->has_glyph(character)) font = fallback_font(character);
  if (font == nullptr) return;
  auto source = std::ranges::find(sources_, font, [](const auto& each) { return each.first; });
  if (source == sources_.end()) source = sources_.insert(source, {font, {0}});
  source->second.insert(source->second.end() - 1, {character, character});
}

ImFont* FontAtlas::add_font(float pixels) const {
  const SystemFont* main = interface_font();
  ImFont* font = nullptr;
  if (main != nullptr) {
    font = add_source(*main, std::round(pixels), latin_range.data(), false);
  } else {
    ImFontConfig config;
    config.SizePixels = std::round(pixels * 0.8F);  // The built-in font is much wider.
    font = ImGui::GetIO().Fonts->AddFontDefault(&config);
  }
  const float em = main != nullptr ? std::round(pixels) / main->line_height() : pixels * 0.7F;
  for (const auto& [source, ranges] : sources_) add_source(*source, em * source->line_height(), ranges.data(), true);
  return font;
}

std::vector<ImFont*> FontAtlas::build(std::span<const float> sizes) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (const ImWchar character : std::exchange(pending_, {})) add_character(character);
  std::vector<ImFont*> fonts;
  for (const float pixels : sizes) fonts.push_back(add_font(pixels));
  // Asking for the pixels builds the atlas.
  unsigned char* unused = nullptr;
  atlas.GetTexDataAsAlpha8(&unused, nullptr, nullptr);
  for (ImFont* font : fonts) imgui::add_missing_glyphs(*font, placeholders(characters_, imgui::font_size(*font)));
  return fonts;
}

void FontAtlas::find_placeholders(const ImDrawData& data) {
  for (int index = 0; index < data.CmdListsCount; ++index) {
    for (const ImDrawVert& vertex : data.CmdLists[index]->VtxBuffer) {
      if (vertex.uv.y == placeholder_v) pending_.insert(static_cast<ImWchar>(std::lround(vertex.uv.x)));
    }
  }
}

}  // namespace surefoot::viewer
