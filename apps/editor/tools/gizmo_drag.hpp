#pragma once

#include <memory>

#include "editor/tools/gizmo.hpp"

namespace surefoot::editor {

/// Begins to move, rotate or scale the selection by one of the gizmo's handles.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_gizmo_drag(ToolContext& context, const Gizmo& gizmo,
                                                         const GizmoHandle& handle, const InputState& input);

}  // namespace surefoot::editor
