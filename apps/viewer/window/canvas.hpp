#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>

#include "viewer/window/imgui_backend.hpp"

namespace surefoot::viewer {

namespace palette {
inline constexpr ImU32 cream = IM_COL32(255, 248, 232, 255);
inline constexpr ImU32 sand = IM_COL32(222, 214, 196, 255);
inline constexpr ImU32 carrot = IM_COL32(255, 158, 44, 255);
inline constexpr ImU32 gold = IM_COL32(255, 216, 92, 255);
inline constexpr ImU32 berry = IM_COL32(196, 48, 44, 255);
inline constexpr ImU32 ink = IM_COL32(20, 22, 28, 255);
}  // namespace palette

[[nodiscard]] ImU32 faded(ImU32 color, double share);

struct CanvasRect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

/// A key and what it does.
struct KeyHint {
  std::string_view key;
  std::string_view label;
};

/// The mouse's state over an area.
struct PointerState {
  bool is_hovered = false;
  bool is_held = false;
  bool is_clicked = false;
  /// From 0 at the area's left to 1 at its right.
  float along = 0;
};

enum class FontSize : std::uint8_t { small, medium, large };

/// Horizontal alignment, as the fraction of an item's width that lies to the left of its x.
namespace align {
inline constexpr float left = 0;
inline constexpr float middle = 0.5F;
inline constexpr float right = 1;
}  // namespace align

/// Draws the HUD and menus. Coordinates are layout units, which scale with the window, from its top left corner. Text
/// is centered vertically on its y.
class Canvas {
 public:
  explicit Canvas(const Fonts& fonts);

  [[nodiscard]] float width() const;
  [[nodiscard]] float height() const;
  [[nodiscard]] float width_of(std::string_view label, FontSize type) const;

  void panel(const CanvasRect& area, ImU32 color, float rounding) const;
  /// Fades from `color` at the left to transparent at the right.
  void gradient(const CanvasRect& area, ImU32 color) const;
  void text(float x, float y, std::string_view label, FontSize type, ImU32 color, float alignment = align::left) const;
  /// The dark outline keeps it readable over any scene.
  void outlined_text(float x, float y, std::string_view label, FontSize type, ImU32 color, float alignment) const;
  void pill(float x, float y, std::string_view label, ImU32 color, float alignment) const;
  /// Draws wrapped text in a centered panel whose lower edge is at `bottom`. Returns the panel's top.
  [[nodiscard]] float note(float bottom, const std::string& label, ImU32 background, double opacity) const;
  /// Returns its width.
  float key_cap(float x, float y, std::string_view key, float alignment, double opacity = 1) const;
  void hints(float x, float y, std::span<const KeyHint> hints, float alignment, double opacity = 1) const;

  /// Makes an area respond to the mouse. `name` must be unique within the frame.
  [[nodiscard]] PointerState interact(const std::string& name, const CanvasRect& area) const;

 private:
  [[nodiscard]] ImFont& font(FontSize type) const;
  [[nodiscard]] ImVec2 pixel(float x, float y) const;
  [[nodiscard]] float cap_width(std::string_view key) const;

  const Fonts& fonts_;
  ImDrawList& list_;
};

}  // namespace surefoot::viewer
