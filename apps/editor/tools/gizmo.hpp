#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// One of the handles.
struct GizmoHandle {
  enum class Kind : std::uint8_t { axis, plane, free };

  Kind kind = Kind::free;
  /// The one that it lies along, or that its plane or its ring lies across.
  int axis = 0;

  /// Whether dragging it moves or scales along an axis.
  [[nodiscard]] constexpr bool affects_axis(int other) const {
    return kind == Kind::free || (kind == Kind::axis) == (other == axis);
  }
  friend constexpr bool operator==(const GizmoHandle&, const GizmoHandle&) = default;
};

/// The handles that move, turn or scale the selection. They are as large on the screen at any distance.
struct Gizmo {
  Tool tool = Tool::move;
  Vec3 pivot;
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

/// The length of an arrow and the radius of a ring, in pixels.
[[nodiscard]] double gizmo_pixels(const EditorCamera& view);
[[nodiscard]] viewer::Color color_of_axis(int axis);

/// Nothing if the tool has none, or nothing that is selected has a place.
[[nodiscard]] std::optional<Gizmo> gizmo_for(const ToolContext& context, Tool tool);
[[nodiscard]] std::optional<GizmoHandle> pick_handle(const EditorCamera& view, const Gizmo& gizmo,
                                                     const ScreenPoint& pixel);
/// With `only_highlighted` the others are left out.
void show_gizmo(const EditorCamera& view, const Gizmo& gizmo, const std::optional<GizmoHandle>& highlighted,
                bool only_highlighted, ToolOverlay& overlay);

}  // namespace surefoot::editor
