#pragma once

#include <memory>
#include <optional>

#include "editor/model/block_set.hpp"
#include "editor/tools/tool_context.hpp"

// Resizing the selected blocks by dragging a face. Each face has a handle at its middle, which also reaches the faces
// that are turned away.

namespace surefoot::editor {

/// The face whose handle is at a pixel. With `takes_whole_face`, any point of it will do, as will its edge in an
/// orthographic view.
[[nodiscard]] std::optional<BoxFace> face_at(const ToolContext& context, const ScreenPoint& pixel,
                                             bool takes_whole_face);
void show_face_handles(const ToolContext& context, const std::optional<BoxFace>& highlighted, ToolOverlay& overlay);
/// `face` must come from `face_at`.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_resize_drag(ToolContext& context, const BoxFace& face,
                                                          const InputState& input);

}  // namespace surefoot::editor
