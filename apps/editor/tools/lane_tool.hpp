#pragma once

#include <memory>
#include <string>

#include "editor/tools/lane_handles.hpp"

// The drags that draw and reshape lanes.

namespace surefoot::editor {

/// A point is moved, or with Shift raised. An edge widens its stretch, or with Shift the whole lane. The middle line
/// gets a new point.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_lane_handle_drag(ToolContext& context, const LaneHandle& handle,
                                                               const InputState& input);

/// The lane tool: it takes a handle, removes a point with Control, lengthens the selected lane, or draws a new one.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_lane_drag(ToolContext& context, const InputState& input);

[[nodiscard]] std::string lane_hint(const ToolContext& context, const std::optional<LaneHandle>& hovered);

}  // namespace surefoot::editor
