#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "editor/tools/tool_context.hpp"

// Applies a gizmo's transform to the selected items.

namespace surefoot::editor {

/// The point that the selection rotates and scales about. Nothing if no selected item has a position.
[[nodiscard]] std::optional<Vec3> pivot_of_selection(const ToolContext& context);
/// The transform of the last selected item that has a position.
[[nodiscard]] Transform active_transform(const ToolContext& context);

/// Scales along `axes` and rotates, both about the pivot, and then translates.
struct DragTransform {
  Vec3 offset;
  Rotation rotation;
  Vec3 scaling{1, 1, 1};
  std::array<Vec3, 3> axes{};
};

/// The selection as it was when a gizmo drag began. Each update transforms this copy, so rounding does not accumulate.
class DragSelection {
 public:
  DragSelection(const ToolContext& context, const Vec3& pivot);

  [[nodiscard]] std::vector<Edit> edits_for(const DragTransform& drag) const;
  [[nodiscard]] bool has_object(std::size_t object) const { return is_dragged_[object]; }
  /// False if only waypoints are dragged, since they belong in the air as often as on the ground.
  [[nodiscard]] bool can_snap_to_surface() const { return !poses_.empty() || player_ || !intents_.empty(); }
  /// The collision bounds, relative to the pivot and along the rotated axes. Call it before anything has moved.
  [[nodiscard]] Bounds extent(const Rotation& axes) const;

 private:
  /// An object of which the drag changes more than the pose: its waypoints, or a checkpoint's spawn.
  struct CopiedObject {
    std::size_t index = 0;
    LevelObject object;
    std::vector<std::size_t> waypoints;
  };

  [[nodiscard]] Vec3 transformed(const Vec3& point, const DragTransform& drag) const;
  [[nodiscard]] SetPose transformed(const SetPose& pose, const DragTransform& drag) const;
  [[nodiscard]] LevelObject transformed(const CopiedObject& copied, const DragTransform& drag) const;
  [[nodiscard]] LevelLane transformed(LevelLane lane, const DragTransform& drag) const;
  [[nodiscard]] LevelPlayer transformed(const LevelPlayer& player, const DragTransform& drag) const;

  const ToolContext& context_;
  Vec3 pivot_;
  Vec3 spawn_ = context_.scene.spawn();
  double facing_ = context_.scene.spawn_facing();
  std::vector<bool> is_dragged_;
  std::vector<SetPose> poses_;
  /// In descending order of index, so that their splices make one batch.
  std::vector<CopiedObject> copied_;
  std::optional<LevelPlayer> player_;
  std::vector<std::pair<std::size_t, LevelIntent>> intents_;
  std::vector<std::pair<std::size_t, LevelLane>> lanes_;
};

}  // namespace surefoot::editor
