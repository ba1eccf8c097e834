#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "editor/model/document.hpp"
#include "editor/scene/scene.hpp"
#include "editor/tools/tool_controller.hpp"

namespace surefoot::editor {

/// The parts of the editor that every panel works with.
struct PanelContext {
  EditorDocument& document;
  EditorScene& scene;
  ToolController& tools;
  /// Shows a command's error, if there is one.
  std::function<void(const std::optional<Error>&)> report;
  /// The viewport's top left corner in the window. The tools' screen points are relative to it.
  ScreenPoint view_corner;
  /// Set it to open the popup that renames that group.
  std::optional<std::string> group_to_rename;
};

/// A panel fills the current Dear ImGui window. The caller decides where that window is.
class Panel {
 public:
  virtual ~Panel() = default;
  /// Called every frame while editing, even if the panel is hidden.
  virtual void update(PanelContext& /*context*/, double /*seconds*/) {}
  virtual void draw(PanelContext& context) = 0;
};

[[nodiscard]] std::unique_ptr<Panel> make_outliner();
[[nodiscard]] std::unique_ptr<Panel> make_inspector(EditorDocument& document);
/// It renders thumbnails, so the OpenGL context must be current whenever it is used or destroyed.
[[nodiscard]] std::unique_ptr<Panel> make_asset_browser();
/// Fills the current window with the tool buttons, and the settings of the active tool.
void draw_toolbox(PanelContext& context);

}  // namespace surefoot::editor
