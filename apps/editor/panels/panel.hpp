#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "editor/model/document.hpp"
#include "editor/scene/scene.hpp"
#include "editor/tools/tool_controller.hpp"

namespace surefoot::editor {

/// What every panel works on.
struct PanelContext {
  EditorDocument& document;
  EditorScene& scene;
  ToolController& tools;
  /// Shows the error of a command, if it has one.
  std::function<void(const std::optional<Error>&)> report;
  /// Where the view begins in the window. The workbench measures its pixels from there.
  ScreenPoint view_corner;
};

/// Fills the Dear ImGui window that is current. Where that window is, is not its business.
class Panel {
 public:
  virtual ~Panel() = default;
  /// Called in every frame of editing, whether or not the panel shows.
  virtual void update(PanelContext& /*context*/, double /*seconds*/) {}
  virtual void draw(PanelContext& context) = 0;
};

[[nodiscard]] std::unique_ptr<Panel> make_outliner();
[[nodiscard]] std::unique_ptr<Panel> make_inspector();
/// The tools, and the settings of the one that is chosen.
[[nodiscard]] std::unique_ptr<Panel> make_toolbox();
/// It makes thumbnails, so the OpenGL context must be current whenever it is used or destroyed.
[[nodiscard]] std::unique_ptr<Panel> make_asset_browser();

}  // namespace surefoot::editor
