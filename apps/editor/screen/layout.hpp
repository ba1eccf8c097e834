#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>

#include "editor/tools/tool_controller.hpp"

struct ImVec4;
namespace surefoot::viewer {
struct Notice;
}

namespace surefoot::editor {

class FileController;

/// In the window's pixels, from its top left corner.
struct ScreenRect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

/// The room that the panels take, in font sizes. The designer changes it by dragging the gaps between them.
struct PanelSizes {
  bool shows_panels = true;
  float left = 16;
  float right = 20;
  float bottom = 11;
  float toolbox = 21;
};

struct ScreenLayout {
  ScreenRect view;
  ScreenRect toolbox;
  ScreenRect outliner;
  ScreenRect inspector;
  /// Under the view, for the assets and the problems.
  ScreenRect drawer;
  ScreenRect status;
};

// All of these belong within a frame of Dear ImGui.

/// Draws the gaps and lets them be dragged.
[[nodiscard]] ScreenLayout lay_out(PanelSizes& sizes);
void draw_in(const char* name, const ScreenRect& box, const std::function<void()>& fill);
/// Begins a popup in the middle of the window, which keeps the pointer from all else. If it returns true, fill it and
/// call `ImGui::EndPopup`. `width` is in font sizes.
[[nodiscard]] bool begin_modal(const char* name, bool is_wanted, float width);

void write_wrapped(const std::string& text, const ImVec4& color);
void draw_labels(std::span<const ViewLabel> labels, const ScreenRect& view);
void draw_notices(const std::deque<viewer::Notice>& notices, const ScreenRect& view);
/// A hint on the left, and on the right the state of the work.
void draw_status(const ScreenRect& box, const std::string& hint, const FileController& files);

}  // namespace surefoot::editor
