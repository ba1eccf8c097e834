#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/tools/camera.hpp"
#include "editor/tools/tool_settings.hpp"

namespace surefoot::editor {

using ObjectFilter = std::function<bool(std::size_t object)>;

/// What all the tools work with.
struct ToolContext {
  EditorDocument& document;
  EditorScene& scene;
  ToolSettings settings;
  EditorCamera view;
  /// The player's character.
  CharacterSettings character;
  std::vector<std::string> rejections;

  [[nodiscard]] const Level& level() const { return document.level(); }
  /// Never zero.
  [[nodiscard]] Vec3 up_at(const Vec3& place) const;
  /// The degrees between a surface and level ground.
  [[nodiscard]] double slope_of(const Vec3& normal, const Vec3& place) const;

  /// What a length that the hand chose is rounded to. It is finer when the view is near.
  [[nodiscard]] double pointer_unit(const Vec3& place) const;
  /// What a length that follows from others is rounded to, such as the height of a slope. It is well within the gap
  /// that the body keeps from solids.
  [[nodiscard]] double fine_unit() const { return character.height / 1e4; }

  [[nodiscard]] std::optional<PickHit> solid_at(const ScreenPoint& pixel, const ObjectFilter& filter = {}) const;
  /// A tidy point of a surface near where it was picked, which is on the lines of the grid if that is asked for.
  [[nodiscard]] PickHit snap_hit(const PickHit& pick, bool to_grid, const ObjectFilter& filter = {}) const;
  /// The same on the surface at a pixel, or else on the level plane through `nearby`, or else as far away as that is.
  [[nodiscard]] Vec3 place_at(const ScreenPoint& pixel, const Vec3& nearby, bool to_grid) const;

  /// Has the scene follow, or notes the refusal and returns false.
  bool apply(const std::string& name, std::vector<Edit> edits);
  void reject(const std::string& reason);
};

class ToolOverlay;

/// What the left button does from its press to its release.
class ToolDrag {
 public:
  virtual ~ToolDrag() = default;
  virtual void update(const InputState& input, double seconds) = 0;
  virtual void finish() {}
  /// Its edits are taken back for it.
  virtual void cancel() {}
  /// Returns whether it wants the letter.
  virtual bool type(char /*letter*/) { return false; }
  virtual void show(ToolOverlay& /*overlay*/) const {}
  /// Empty to leave that of the tool.
  [[nodiscard]] virtual std::string hint() const { return {}; }
  /// What its step is called. Empty if it edits nothing.
  [[nodiscard]] virtual std::string undo_name() const { return {}; }
};

}  // namespace surefoot::editor
