#pragma once

#include "editor/model/placement.hpp"
#include "editor/tools/tool_controller.hpp"
#include "editor/tools/tool_settings.hpp"

namespace surefoot::editor {

/// That point, with the tools' grid if snapping is on.
[[nodiscard]] inline DropTarget drop_target(ToolController& tools, const Vec3& point) {
  const auto& snapping = tools.settings().snapping;
  return {point, snapping.to_grid ? snapping.grid_step : 0};
}

}  // namespace surefoot::editor
