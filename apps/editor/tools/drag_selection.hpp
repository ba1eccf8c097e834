#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// What the selection turns and grows about. Nothing if none of it has a place.
[[nodiscard]] std::optional<Vec3> pivot_of_selection(const ToolContext& context);
/// The pose of the last item chosen that has a place.
[[nodiscard]] Transform active_transform(const ToolContext& context);

/// Stretches along three axes and turns, both about the pivot, and then moves.
struct DragTransform {
  Vec3 offset;
  Rotation rotation;
  Vec3 scaling{1, 1, 1};
  std::array<Vec3, 3> axes{};
};

/// The selection as it was when a drag began. Every step of the drag starts from here, so no rounding adds up.
class DragSelection {
 public:
  DragSelection(const ToolContext& context, const Vec3& pivot);

  [[nodiscard]] std::vector<Edit> edits_for(const DragTransform& drag) const;
  [[nodiscard]] bool has_object(std::size_t object) const { return is_dragged_[object]; }
  /// False if it is only points of paths, which belong in the air as much as on the ground.
  [[nodiscard]] bool can_snap_to_surface() const { return !poses_.empty() || player_ || !intents_.empty(); }
  /// Round what is hit, from the pivot and along the axes of a rotation. Ask before anything has moved.
  [[nodiscard]] Bounds extent(const Rotation& axes) const;

 private:
  /// An object with more to change than its pose: waypoints, or the spawn of a checkpoint.
  struct CopiedObject {
    std::size_t index = 0;
    LevelObject object;
    std::vector<std::size_t> waypoints;
  };

  [[nodiscard]] Vec3 transformed(const Vec3& point, const DragTransform& drag) const;
  [[nodiscard]] SetPose transformed(const SetPose& pose, const DragTransform& drag) const;
  [[nodiscard]] LevelObject transformed(const CopiedObject& copied, const DragTransform& drag) const;
  [[nodiscard]] LevelPlayer transformed(const LevelPlayer& player, const DragTransform& drag) const;

  const ToolContext& context_;
  Vec3 pivot_;
  Vec3 spawn_;
  double facing_;
  std::vector<bool> is_dragged_;
  std::vector<SetPose> poses_;
  /// From the end of the list to its start.
  std::vector<CopiedObject> copied_;
  std::optional<LevelPlayer> player_;
  std::vector<std::pair<std::size_t, LevelIntent>> intents_;
};

}  // namespace surefoot::editor
