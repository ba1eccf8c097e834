#pragma once

#include <imgui.h>

#include <set>
#include <span>
#include <utility>
#include <vector>

namespace surefoot::viewer {

class SystemFont;

/// Fills the current Dear ImGui context's atlas with the characters that have been drawn, from whichever installed
/// fonts have them. All of Unicode would take seconds to rasterize.
///
/// Dear ImGui does not say which characters it lacked. So each one that is not loaded gets a placeholder glyph with no
/// width, whose texture coordinates name it, and `find_placeholders` looks for those in a frame's vertices.
class FontAtlas {
 public:
  /// Replaces the atlas's fonts with one for each size in pixels. Call it between frames, and then upload the texture.
  std::vector<ImFont*> build(std::span<const float> sizes);
  void find_placeholders(const ImDrawData& data);
  /// Whether a character has been drawn that the last `build` did not know of.
  [[nodiscard]] bool is_stale() const { return !pending_.empty(); }

 private:
  void add_character(ImWchar character);
  [[nodiscard]] ImFont* add_font(float pixels) const;

  /// Those beyond Latin-1 that have been drawn, even if no font has them.
  std::set<ImWchar> characters_;
  /// The glyph ranges to take from each font, as pairs that end with a zero. The atlas points into them.
  std::vector<std::pair<const SystemFont*, std::vector<ImWchar>>> sources_;
  /// Those that the next `build` adds.
  std::set<ImWchar> pending_;
};

}  // namespace surefoot::viewer
