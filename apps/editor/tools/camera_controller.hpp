#pragma once

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// Orbits, pans and flies the editor's camera from the mouse and keys.
class CameraController {
 public:
  /// `may_start` is false while a tool is using the left button.
  void update(ToolContext& context, const InputState& before, const InputState& input, double seconds, bool may_start);
  /// Whether a mouse button is moving the camera.
  [[nodiscard]] bool is_steering() const { return button_ != nullptr; }

 private:
  void start(const ToolContext& context, const InputState& before, const InputState& input);
  void steer(EditorCamera& view, const ScreenPoint& delta, bool pans);

  bool InputState::*button_ = nullptr;
  /// The point under the pointer at the press, which the camera orbits or pans by.
  Vec3 anchor_;
};

/// Turns the camera to look along an axis, with `focus` in the middle of the view at the scale that it had.
void make_orthographic(ToolContext& context, ViewMode mode, const Vec3& focus);
/// Backs the eye of an orthographic view away until all the level is ahead of it. The picture does not change.
void keep_eye_outside_level(ToolContext& context);

void zoom(ToolContext& context, const ScreenPoint& pixel, double notches);
/// Moves the camera to fit the bounds in view, and keeps its direction.
void frame(ToolContext& context, const Bounds& bounds);
/// Looks down on what has been placed in the level, without the ground that stretches away beyond it.
void look_over_level(ToolContext& context);
/// Looks at a point from `bodies` character heights away, turning no more than it must to get a clear view.
void look_from_open_side(ToolContext& context, const Vec3& place, double bodies);

}  // namespace surefoot::editor
