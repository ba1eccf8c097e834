#include <gtest/gtest.h>

#include "editor/model/commands.hpp"
#include "editor/scene/models.hpp"
#include "editor/scene/scene.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::editor {
namespace picking_test {

constexpr Vec3 below{0, -1, 0};

SelectionVolume region_of(const Vec3& low, const Vec3& high) {
  SelectionVolume region;
  for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    region.planes.push_back({low, axis});
    region.planes.push_back({high, -axis});
  }
  return region;
}

/// One of every prefab that is an object, a model, a missing model and the player, far apart.
EditorDocument gallery(const TemporaryFolder& folder, double height, const Vec3& start) {
  Level level = new_level(folder.path() / "level.json", height);
  level.objects.clear();
  level.player.position = start;
  EditorDocument document(std::move(level));
  const auto next = [&] {
    return start + Vec3{40 * height * static_cast<double>(document.level().objects.size() + 1), 0, 0};
  };
  for (int prefab = 0; prefab <= static_cast<int>(Prefab::goal); ++prefab) {
    EXPECT_FALSE(add(document, static_cast<Prefab>(prefab), next()));
  }
  EXPECT_FALSE(add_model(document, folder.path() / "missing.glb", next()));
  EXPECT_FALSE(add_model(document, folder.write("rock.obj", pyramid_obj(height)), next() + Vec3{0, 0, 100}));
  return document;
}

void expect_picked(const EditorScene& scene, const Item& item) {
  const Bounds bounds = scene.bounds_of(item);
  ASSERT_FALSE(bounds.empty());
  const double size = length(bounds.high - bounds.low);
  // Not on the seam between two stairs.
  const Vec3 middle = (bounds.low + bounds.high) / 2 + Vec3{0, 0, (bounds.high.z - bounds.low.z) / 50};
  const std::optional<PickHit> pick = scene.pick(middle - below * (3 * size), below);
  ASSERT_TRUE(pick);
  EXPECT_EQ(pick->item, item);
  EXPECT_NEAR(length(pick->point - (middle + below * (pick->distance - 3 * size))), 0, size / 1000);
  EXPECT_GT(pick->normal.y, 0);

  const Vec3 margin = Vec3{1, 1, 1} * (size / 100);
  EXPECT_EQ(scene.items_in(region_of(bounds.low - margin, bounds.high + margin)), std::vector{item});
  const Vec3 half_way{middle.x, bounds.high.y + size, bounds.high.z + size};
  EXPECT_TRUE(scene.items_in(region_of(bounds.low - margin, half_way)).empty());

  viewer::RenderScene render_scene;
  scene.show_outline(item, {}, render_scene);
  EXPECT_FALSE(render_scene.lines.empty());
}

TEST(Picking, FindsEveryKindOfObjectByAClickAndByAVolumeAtAnySizeAndPlace) {
  const TemporaryFolder folder;
  for (const auto& [height, far] : {std::pair(1.8, 0.0), std::pair(0.03, 1e5), std::pair(30.0, -1e7)}) {
    const EditorDocument document = gallery(folder, height, {far, far, far});
    EditorScene scene;
    scene.sync(document);
    expect_picked(scene, {ItemKind::player});
    for (std::size_t i = 0; i < document.level().objects.size(); ++i) {
      SCOPED_TRACE(document.level().objects[i].name + " at height " + std::to_string(height));
      expect_picked(scene, {ItemKind::object, i});
    }
  }
}

TEST(Picking, FindsASmallObjectInAGoalAndTheGoalBesideIt) {
  Level level = new_level("level.json");
  level.player.position = Vec3{20, 0, 20};
  EditorDocument document(std::move(level));
  ASSERT_FALSE(add(document, Prefab::goal, {}));
  ASSERT_FALSE(add(document, Prefab::pickup, {}));
  EditorScene scene;
  scene.sync(document);
  EXPECT_EQ(scene.pick({0, 9, 0}, below).value().item.index, 2U);
  EXPECT_EQ(scene.pick({0.8, 9, 0}, below).value().item.index, 1U);
  EXPECT_EQ(scene.pick({0.8, 2, 0}, below).value().item.index, 0U) << "from inside the goal";
  EXPECT_EQ(scene.pick_solid({0, 9, 0}, below).value().item.index, 0U);
  EXPECT_FALSE(scene.pick_solid({0, 9, 0}, below, [](std::size_t object) { return object != 0; }));
  EXPECT_FALSE(scene.pick({0, 9, 0}, -below));
}

TEST(Picking, FindsARenderMeshBeyondTheCollisionShape) {
  const LevelObject tree{.shape = BoxShape{{1, 1, 1}}, .look = LevelLook{.shape = SphereShape{3}}};
  const EditorDocument document({.player = {.position = Vec3{20, 0, 20}}, .objects = {tree}});
  EditorScene scene;
  scene.sync(document);
  EXPECT_NEAR(scene.pick({2, 9, 0}, below).value().point.y, 2.2, 0.1);
  EXPECT_FALSE(scene.pick_solid({2, 9, 0}, below));
  EXPECT_TRUE(scene.items_in(region_of({-1, -1, -1}, {1, 1, 1})).empty());
}

}  // namespace picking_test
}  // namespace surefoot::editor
