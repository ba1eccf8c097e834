#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "editor/tools/tool_context.hpp"

// The transform gizmo: where its handles are, and how they are picked, drawn and dragged.

namespace surefoot::editor {

/// One handle of the gizmo: an arrow or ring, a plane's square, or the center.
struct GizmoHandle {
  enum class Kind : std::uint8_t { axis, plane, free };

  Kind kind = Kind::free;
  /// The axis of an arrow, or the normal of a square or a ring.
  int axis = 0;

  /// Whether dragging it moves or scales along an axis.
  [[nodiscard]] constexpr bool affects_axis(int other) const {
    return kind == Kind::free || (kind == Kind::axis) == (other == axis);
  }
  friend constexpr bool operator==(const GizmoHandle&, const GizmoHandle&) = default;
};

/// The transform gizmo, which moves, rotates or scales the selection. Its size on screen is the same at any distance.
struct Gizmo {
  Tool tool = Tool::move;
  Vec3 pivot;
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

/// The length of an arrow and the radius of a ring, in pixels.
[[nodiscard]] double gizmo_pixels(const EditorCamera& view);
[[nodiscard]] viewer::Color color_of_axis(int axis);

/// Nothing if the tool has no gizmo, or if no selected item has a position.
[[nodiscard]] std::optional<Gizmo> gizmo_for(const ToolContext& context, Tool tool);
[[nodiscard]] std::optional<GizmoHandle> pick_handle(const EditorCamera& view, const Gizmo& gizmo,
                                                     const ScreenPoint& pixel);
/// Draws the gizmo, or with `only_highlighted` just that handle.
void show_gizmo(const EditorCamera& view, const Gizmo& gizmo, const std::optional<GizmoHandle>& highlighted,
                bool only_highlighted, ToolOverlay& overlay);

/// Begins to move, rotate or scale the selection by one of the gizmo's handles.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_gizmo_drag(ToolContext& context, const Gizmo& gizmo,
                                                         const GizmoHandle& handle, const InputState& input);

}  // namespace surefoot::editor
