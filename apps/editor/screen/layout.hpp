#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>

#include "editor/tools/tool_controller.hpp"

// The layout of the editor's window, and the parts of it that belong to no panel.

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

/// The panels' sizes, in multiples of the font size. The user changes them by dragging the splitters.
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
  /// Below the viewport, for the assets and the problems.
  ScreenRect drawer;
  ScreenRect status;
};

// All of these must be called within a Dear ImGui frame.

/// Computes the layout, and draws the splitters and handles their drags.
[[nodiscard]] ScreenLayout lay_out(PanelSizes& sizes);
void draw_in(const char* name, const ScreenRect& box, const std::function<void()>& fill);
/// Begins a centered modal popup. If it returns true, fill it and call `ImGui::EndPopup`. `width` is in font sizes.
[[nodiscard]] bool begin_modal(const char* name, bool is_wanted, float width);

void draw_labels(std::span<const ViewLabel> labels, const ScreenRect& view);
void draw_notices(const std::deque<viewer::Notice>& notices, const ScreenRect& view);
/// The status bar: a hint on the left, and on the right whether the level is saved.
void draw_status(const ScreenRect& box, const std::string& hint, const FileController& files);

}  // namespace surefoot::editor
