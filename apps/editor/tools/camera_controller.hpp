#pragma once

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// Moves the view as the hand asks.
class CameraController {
 public:
  /// `may_start` is false while the left button is a tool's.
  void update(ToolContext& context, const InputState& before, const InputState& input, double seconds, bool may_start);
  /// Whether a button that steers is down.
  [[nodiscard]] bool is_steering() const { return button_ != nullptr; }

 private:
  void start(const ToolContext& context, const InputState& before, const InputState& input);
  void steer(EditorCamera& view, const ScreenPoint& delta, bool pans);

  bool InputState::*button_ = nullptr;
  /// What was under the pointer when the button went down.
  Vec3 anchor_;
};

void zoom(ToolContext& context, const ScreenPoint& pixel, double notches);
/// Keeps the direction of the view.
void frame(ToolContext& context, const Bounds& bounds);
/// From so many heights of the hero away. It turns no further from the present heading than it must to see the place.
void look_from_open_side(ToolContext& context, const Vec3& place, double bodies);

}  // namespace surefoot::editor
