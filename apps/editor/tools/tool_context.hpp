#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/character_scale.hpp"
#include "editor/tools/camera.hpp"
#include "editor/tools/stairs_gauge.hpp"
#include "editor/tools/tool_settings.hpp"

namespace surefoot::editor {

using ObjectFilter = std::function<bool(std::size_t object)>;

/// The state and helpers that all tools share.
struct ToolContext {
  EditorDocument& document;
  EditorScene& scene;
  ToolSettings settings;
  EditorCamera view;
  /// The player's character.
  CharacterSettings character;
  std::vector<std::string> rejections;
  /// What edits did that the user might not see.
  std::vector<std::string> notices;
  mutable StairsGauge stairs_gauge;

  [[nodiscard]] const Level& level() const { return document.level(); }
  /// Never zero.
  [[nodiscard]] Vec3 up_at(const Vec3& place) const { return up_or_y(level().up, place); }
  /// The degrees between a surface and level ground.
  [[nodiscard]] double slope_of(const Vec3& normal, const Vec3& place) const;

  /// The rounding unit for lengths that are chosen with the pointer. It is finer when the camera is close.
  [[nodiscard]] double pointer_unit(const Vec3& place) const;
  /// The rounding unit for derived lengths, such as a height on a slope. It is well below the controller's skin width.
  [[nodiscard]] double fine_unit() const { return character.height / 1e4; }

  /// Whether a drag snaps to the grid. Control inverts the setting.
  [[nodiscard]] bool is_on_grid(const InputState& input) const { return settings.snapping.to_grid != input.control; }
  /// What a dragged length snaps to: the grid, or else a round length of a few pixels.
  [[nodiscard]] double step_for(const InputState& input, const Vec3& place) const;

  /// False for what is hidden or locked.
  [[nodiscard]] bool can_edit(const Item& item) const { return scene.visibility().can_edit(document, item); }

  [[nodiscard]] std::optional<PickHit> solid_at(const ScreenPoint& pixel, const ObjectFilter& filter = {}) const;
  /// Moves a hit along its surface to a rounded position, or with `to_grid` onto the grid.
  [[nodiscard]] PickHit snap_hit(const PickHit& pick, bool to_grid, const ObjectFilter& filter = {}) const;
  /// A snapped point under a pixel: on a solid, or else on the level plane through `nearby`, or else at its distance.
  [[nodiscard]] Vec3 place_at(const ScreenPoint& pixel, const Vec3& nearby, bool to_grid) const;

  /// Applies the edits and syncs the scene. If they are rejected, it records why and returns false. It rejects
  /// strokes on a terrain that is hidden or locked, since a brush needs no selection.
  bool apply(const std::string& name, std::vector<Edit> edits);
  void reject(const std::string& reason);
};

struct ToolOverlay;

/// One use of a tool, from the press of the left button to its release.
class ToolDrag {
 public:
  virtual ~ToolDrag() = default;
  virtual void update(const InputState& input, double seconds) = 0;
  virtual void finish() {}
  /// The caller rolls back the drag's edits.
  virtual void cancel() {}
  /// Returns whether the drag used the character.
  virtual bool type(char /*letter*/) { return false; }
  /// Whether a letter's key has a meaning in the drag. Such a key does not fly the camera.
  [[nodiscard]] virtual bool takes_key(char /*letter*/) const { return false; }
  /// Returns whether the drag used the wheel.
  virtual bool turn_wheel(double /*notches*/) { return false; }
  virtual void show(ToolOverlay& /*overlay*/) const {}
  /// Empty to show the tool's own hint.
  [[nodiscard]] virtual std::string hint() const { return {}; }
  /// The name of the drag's undo entry. Empty if it edits nothing.
  [[nodiscard]] virtual std::string undo_name() const { return {}; }
};

}  // namespace surefoot::editor
