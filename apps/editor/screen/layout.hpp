#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>

#include "editor/tools/workbench.hpp"

struct ImVec4;
namespace surefoot::viewer {
struct Notice;
}

namespace surefoot::editor {

class Filing;

/// In the window's pixels, from its top left corner.
struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

/// The room that the panels take, in font sizes. The designer changes it by dragging the gaps between them.
struct Room {
  bool shows_panels = true;
  float left = 16;
  float right = 20;
  float bottom = 11;
  float toolbox = 21;
};

struct Layout {
  Box view;
  Box toolbox;
  Box outliner;
  Box inspector;
  /// Under the view, for the assets and the problems.
  Box drawer;
  Box status;
};

// All of these belong within a frame of Dear ImGui.

/// Draws the gaps and lets them be dragged.
[[nodiscard]] Layout lay_out(Room& room);
void draw_in(const char* name, const Box& box, const std::function<void()>& fill);
/// Begins a popup in the middle of the window, which keeps the pointer from all else. If it returns true, fill it and
/// call `ImGui::EndPopup`. `width` is in font sizes.
[[nodiscard]] bool begin_sheet(const char* name, bool is_wanted, float width);

void write_wrapped(const std::string& words, const ImVec4& color);
void draw_labels(std::span<const Label> labels, const Box& view);
void draw_notices(const std::deque<viewer::Notice>& notices, const Box& view);
/// A hint on the left, and on the right the state of the work.
void draw_status(const Box& box, const std::string& hint, const Filing& filing);

}  // namespace surefoot::editor
