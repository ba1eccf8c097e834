#include "viewer/window/canvas.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "viewer/window/imgui_compat.hpp"

namespace surefoot::viewer {

ImU32 faded(ImU32 color, double share) {
  const auto alpha = static_cast<ImU32>((color >> IM_COL32_A_SHIFT) * std::clamp(share, 0.0, 1.0));
  return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

Canvas::Canvas(const Fonts& fonts) : fonts_(fonts), list_(*ImGui::GetBackgroundDrawList()) {}

float Canvas::width() const { return ImGui::GetIO().DisplaySize.x / fonts_.unit; }

float Canvas::height() const { return ImGui::GetIO().DisplaySize.y / fonts_.unit; }

ImFont& Canvas::font(FontSize type) const {
  return *(type == FontSize::small ? fonts_.small : type == FontSize::medium ? fonts_.medium : fonts_.large);
}

ImVec2 Canvas::pixel(float x, float y) const { return {std::round(x * fonts_.unit), std::round(y * fonts_.unit)}; }

float Canvas::width_of(std::string_view label, FontSize type) const {
  if (label.empty()) return 0;
  const float size = imgui::font_size(font(type));
  return font(type).CalcTextSizeA(size, FLT_MAX, 0, label.data(), label.data() + label.size()).x / fonts_.unit;
}

void Canvas::panel(const CanvasRect& area, ImU32 color, float rounding) const {
  list_.AddRectFilled(pixel(area.x, area.y), pixel(area.x + area.width, area.y + area.height), color,
                      rounding * fonts_.unit);
}

void Canvas::gradient(const CanvasRect& area, ImU32 color) const {
  list_.AddRectFilledMultiColor(pixel(area.x, area.y), pixel(area.x + area.width, area.y + area.height), color,
                                faded(color, 0), faded(color, 0), color);
}

void Canvas::text(float x, float y, std::string_view label, FontSize type, ImU32 color, float alignment) const {
  if (label.empty()) return;
  const float size = imgui::font_size(font(type));
  list_.AddText(&font(type), size, pixel(x - width_of(label, type) * alignment, y - size / fonts_.unit / 2), color,
                label.data(), label.data() + label.size());
}

void Canvas::outlined_text(float x, float y, std::string_view label, FontSize type, ImU32 color,
                           float alignment) const {
  const float edge = std::max(type == FontSize::large ? 2.5F : 1.5F, 1 / fonts_.unit);
  const double opacity = (color >> IM_COL32_A_SHIFT) / 255.0;
  const ImU32 dark = faded(palette::ink, opacity * opacity * 0.6);
  for (const float down : {-edge, edge / 2, 2 * edge}) {
    for (const float across : {-edge, edge}) text(x + across, y + down, label, type, dark, alignment);
  }
  text(x, y, label, type, color, alignment);
}

void Canvas::pill(float x, float y, std::string_view label, ImU32 color, float alignment) const {
  const float whole = width_of(label, FontSize::small) + 30;
  const float left = x - whole * alignment;
  panel({left, y - 17, whole, 34}, faded(palette::ink, 0.66), 17);
  text(left + 15, y, label, FontSize::small, color);
}

float Canvas::note(float bottom, const std::string& label, ImU32 background, double opacity) const {
  // A longer message would cover the game.
  const std::string shown = label.size() > 600 ? label.substr(0, 600) + "..." : label;
  const float wrap = 860 * fonts_.unit;
  const float font_size = imgui::font_size(*fonts_.small);
  const ImVec2 size = fonts_.small->CalcTextSizeA(font_size, FLT_MAX, wrap, shown.c_str());
  const float whole = size.x / fonts_.unit + 36;
  const float tall = size.y / fonts_.unit + 20;
  const CanvasRect area{(width() - whole) / 2, bottom - tall, whole, tall};
  panel(area, faded(background, 0.88 * opacity), 12);
  list_.AddText(fonts_.small, font_size, pixel(area.x + 18, area.y + 10), faded(palette::cream, opacity), shown.c_str(),
                nullptr, wrap);
  return area.y;
}

float Canvas::cap_width(std::string_view key) const { return std::max(width_of(key, FontSize::small) + 16, 26.0F); }

float Canvas::key_cap(float x, float y, std::string_view key, float alignment, double opacity) const {
  const float whole = cap_width(key);
  const float left = x - whole * alignment;
  panel({left, y - 13, whole, 26}, faded(palette::cream, 0.94 * opacity), 6);
  text(left + whole / 2, y, key, FontSize::small, faded(palette::ink, opacity), align::middle);
  return whole;
}

void Canvas::hints(float x, float y, std::span<const KeyHint> hints, float alignment, double opacity) const {
  constexpr float after_key = 8;
  constexpr float margin = 18;
  float whole = margin;
  for (const KeyHint& hint : hints)
    whole += cap_width(hint.key) + after_key + width_of(hint.label, FontSize::small) + margin;
  x -= whole * alignment;
  panel({x, y - 21, whole, 42}, faded(palette::ink, 0.66 * opacity), 14);
  for (const KeyHint& hint : hints) {
    x += margin + key_cap(x + margin, y, hint.key, align::left, opacity) + after_key;
    text(x, y, hint.label, FontSize::small, faded(palette::cream, opacity));
    x += width_of(hint.label, FontSize::small);
  }
}

// Each area is an ImGui window of its own, so that ImGui captures the mouse only there. A drag elsewhere turns the
// camera.
PointerState Canvas::interact(const std::string& name, const CanvasRect& area) const {
  const ImVec2 corner = pixel(area.x, area.y);
  const ImVec2 size = pixel(area.width, area.height);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name.c_str(), nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing);
  const bool is_clicked = ImGui::InvisibleButton("area", size);
  const PointerState pointer{ImGui::IsItemHovered(), ImGui::IsItemActive(), is_clicked,
                             std::clamp((ImGui::GetIO().MousePos.x - corner.x) / size.x, 0.0F, 1.0F)};
  ImGui::End();
  ImGui::PopStyleVar(2);
  return pointer;
}

}  // namespace surefoot::viewer
