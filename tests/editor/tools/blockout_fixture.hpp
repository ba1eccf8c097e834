#pragma once

#include "base/linear.hpp"
#include "editor/model/groups.hpp"
#include "editor/tools/tool_fixture.hpp"

namespace surefoot::editor {

/// Each origin is a point of the grid.
inline auto scales_on_grid() {
  return testing::Values(WorldScale{"Person", 1.8, {}}, WorldScale{"Giant", 30, {}},
                         WorldScale{"FarAway", 0.3, {3e6, -2100, -6e5}});
}

/// Drives the tools on a grid of half a character height, seen from +X, +Z and above.
class BlockoutTest : public ToolTest {
 protected:
  BlockoutTest() {
    tools.set_tool(Tool::draw);
    settings.snapping.grid_step = body / 2;
    tools.set_camera_pose({at(6, 14, 14), unit_y, {-0.3, 0, -1}, 42, 20 * body});
  }

  /// Returns the last object that it made.
  Item draw(BlockKind kind, const Vec3& from, const Vec3& to) {
    document.select({});
    tools.set_tool(Tool::draw);
    settings.blocks.kind = kind;
    drag(from, to);
    return {ItemKind::object, level().objects.size() - 1};
  }

  /// Four character heights wide and two tall, with its +Z face at `z`.
  Item add_wall(double z) { return add_box(at(0, 0, z - 0.125), {4, 2, 0.25}); }

  void cut(const Vec3& from, const Vec3& to) {
    tools.set_tool(Tool::cut);
    drag(from, to);
  }

  [[nodiscard]] testing::AssertionResult fills(const std::vector<Item>& items, const Vec3& low, const Vec3& high) {
    scene.sync(document);
    Bounds bounds;
    for (const Item& item : items) bounds = merged(bounds, scene.bounds_of(item));
    const testing::AssertionResult result = is_near(bounds.low, low, body / 1000);
    return result ? is_near(bounds.high, high, body / 1000) : result;
  }

  [[nodiscard]] bool is_clear(const Vec3& from, const Vec3& to) {
    scene.sync(document);
    return !scene.world().cast_ray(from, to - from);
  }

  [[nodiscard]] bool has_label(const std::string& words) const { return label_text().find(words) != std::string::npos; }
};

}  // namespace surefoot::editor
