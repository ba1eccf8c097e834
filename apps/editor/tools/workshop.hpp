#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/tools/tool_settings.hpp"
#include "editor/tools/view.hpp"

namespace surefoot::editor {

using Counts = std::function<bool(std::size_t object)>;

/// What all the tools work with.
struct Workshop {
  Document& document;
  Scene& scene;
  ToolSettings settings;
  View view;
  /// The player's character.
  CharacterSettings hero;
  std::vector<std::string> refusals;

  [[nodiscard]] const Level& level() const { return document.level(); }
  /// Never zero.
  [[nodiscard]] Vec3 up_at(const Vec3& place) const;
  /// The degrees between a surface and level ground.
  [[nodiscard]] double slope_of(const Vec3& normal, const Vec3& place) const;

  /// What a length that the hand chose is rounded to. It is finer when the view is near.
  [[nodiscard]] double hand_unit(const Vec3& place) const;
  /// What a length that follows from others is rounded to, such as the height of a slope. It is well within the gap
  /// that the body keeps from solids.
  [[nodiscard]] double fine_unit() const { return hero.height / 1e4; }

  [[nodiscard]] std::optional<Pick> solid_at(const Pixel& pixel, const Counts& counts = {}) const;
  /// A tidy point of a surface near where it was picked, which is on the lines of the grid if that is asked for.
  [[nodiscard]] Pick settled(const Pick& pick, bool to_grid, const Counts& counts = {}) const;
  /// The same on the surface at a pixel, or else on the level plane through `nearby`, or else as far away as that is.
  [[nodiscard]] Vec3 place_at(const Pixel& pixel, const Vec3& nearby, bool to_grid) const;

  /// Has the scene follow, or notes the refusal and returns false.
  bool apply(const std::string& name, std::vector<Edit> edits);
  void refuse(const std::string& reason);
};

class Overlay;

/// What the left button does from its press to its release.
class Drag {
 public:
  virtual ~Drag() = default;
  virtual void follow(const Hand& hand, double seconds) = 0;
  virtual void finish() {}
  /// Its edits are taken back for it.
  virtual void cancel() {}
  /// Returns whether it wants the letter.
  virtual bool type(char /*letter*/) { return false; }
  virtual void show(Overlay& /*overlay*/) const {}
  /// Empty to leave that of the tool.
  [[nodiscard]] virtual std::string hint() const { return {}; }
  /// What its step is called. Empty if it edits nothing.
  [[nodiscard]] virtual std::string step_name() const { return {}; }
};

}  // namespace surefoot::editor
