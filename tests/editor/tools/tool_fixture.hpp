#pragma once

#include <gtest/gtest.h>

#include <string>

#include "editor/tools/camera.hpp"
#include "editor/tools/tool_settings.hpp"
#include "support/cases.hpp"

namespace surefoot::editor {

using tests::is_near;

struct WorldScale {
  const char* name;
  double body;
  Vec3 origin;

  friend std::ostream& operator<<(std::ostream& out, const WorldScale& world_scale) { return out << world_scale.name; }
};

inline auto all_scales() {
  return testing::Values(WorldScale{"Person", 1.8, {}}, WorldScale{"Banana", 0.3, {}}, WorldScale{"Giant", 30, {}},
                         WorldScale{"FarAway", 0.3, {4e6, -2000, -7e5}});
}

/// Drives the tools with simulated input, on a flat terrain 32 character heights wide with the player in its middle.
class ToolTest : public testing::TestWithParam<WorldScale> {
 protected:
  static constexpr double frame = 1.0 / 60;
  static constexpr Item ground{ItemKind::object, 0};

  ToolTest();

  /// A point of the level, in character heights from its middle.
  [[nodiscard]] Vec3 at(double x, double y, double z) const { return GetParam().origin + Vec3{x, y, z} * body; }
  [[nodiscard]] const Level& level() const { return document.level(); }
  [[nodiscard]] const LevelObject& object(const Item& item) const { return level().objects[item.index]; }
  [[nodiscard]] std::vector<Item> selection() const {
    return {document.selection().begin(), document.selection().end()};
  }
  [[nodiscard]] std::string text() const { return level_text(level()).value(); }
  [[nodiscard]] viewer::RenderScene render_scene() const;
  /// All the labels, a line each.
  [[nodiscard]] std::string label_text() const;
  /// Undoes everything, and returns how many undo entries there were.
  int undo_all();

  void edit(Edit edit);
  Item add(LevelObject object);
  /// The box stands on `place`, and its size is in character heights.
  Item add_box(const Vec3& place, const Vec3& size = {1, 1, 1});

  [[nodiscard]] ScreenPoint pixel(const Vec3& place) const { return tools.pixel_of(place).value(); }
  /// A point of the gizmo, in arrow lengths from the pivot.
  [[nodiscard]] Vec3 on_handle(const Vec3& pivot, const Vec3& way) const;

  void wait(double seconds);
  void point(const ScreenPoint& place);
  void press(const Vec3& place, bool InputState::*button = &InputState::left);
  /// Moves the pointer over several frames.
  void slide(const ScreenPoint& place, int frames = 6);
  void release();
  void click(const Vec3& place);
  void drag(const Vec3& from, const Vec3& to);
  void turn_wheel(double notches);
  void type(const std::string& letters);

  const double body = GetParam().body;
  EditorDocument document;
  EditorScene scene;
  ToolController tools{document, scene};
  ToolSettings& settings = tools.settings();
  InputState input{.is_over_view = true};
};

}  // namespace surefoot::editor
