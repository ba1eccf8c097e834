#include <gtest/gtest.h>

#include "io/temporary_folder.hpp"
#include "surefoot/level.hpp"

namespace surefoot {
namespace build_test {

constexpr const char* triangle = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n";

Bounds bounds_with(const LevelObject& object) { return build_world({.objects = {object}}).value().bounds; }

const MeshData* mesh_at(const LevelWorld& solids, std::size_t index) {
  return &std::get<Mesh>(solids.world.find(solids.ids[index])->shape).data();
}

TEST(Objects, AreScaledThenTurnedAboutZXAndYThenMoved) {
  // The centre goes from +X to +Y, to +Z, and back to +X.
  const Bounds bounds = bounds_with({.shape = BoxShape{{1, 2, 3}, Vec3{5, 0, 0}},
                                     .position = Vec3{0, 100, 0},
                                     .rotation = Vec3{90, 90, 90},
                                     .scale = Vec3{2, 2, 4}});
  EXPECT_LT(length(bounds.low - Vec3{9, 94, -2}), 1e-12);
  EXPECT_LT(length(bounds.high - Vec3{11, 106, 2}), 1e-12);
}

TEST(Objects, ThatAreRoundHaveTheirWholeHeightAboutTheirCenter) {
  EXPECT_EQ(bounds_with({.shape = CapsuleShape{0.5, 3, Vec3{0, 1.5, 0}}}), (Bounds{{-0.5, 0, -0.5}, {0.5, 3, 0.5}}));
  EXPECT_EQ(bounds_with({.shape = SphereShape{1}, .scale = Vec3{-2, 2, 2}}), (Bounds{{-2, -2, -2}, {2, 2, 2}}));
}

TEST(Objects, TakeTheirLayersAndHollownessIntoTheWorld) {
  const LevelWorld solids = build_world(load_level(SAMPLES "/format_1.level.json").value()).value();
  ASSERT_EQ(solids.ids.size(), 5);
  EXPECT_EQ(solids.world.find(solids.ids[0])->options.layers, 1);
  EXPECT_EQ(solids.world.find(solids.ids[1])->options.layers, 6);
  EXPECT_TRUE(solids.world.find(solids.ids[3])->options.hollow);
  EXPECT_EQ(solids.world.find(solids.ids[4])->options.user_data, 4);
}

TEST(Objects, ThatNameOneFileInAnyWayShareOneMesh) {
  const TemporaryFolder folder;
  folder.write("art/a.obj", triangle);
  folder.write("art/b.obj", triangle);
  Level level{.file = folder.path() / "a.level.json"};
  for (const std::string& file : std::vector<std::string>{"art/b.obj", "art/a.obj", "./art/../art/a.obj", "art\\a.obj",
                                                          (folder.path() / "art/a.obj").string()}) {
    level.objects.push_back({.shape = ModelShape{file}});
  }
  const LevelWorld solids = build_world(level).value();
  EXPECT_NE(mesh_at(solids, 0), mesh_at(solids, 1));
  for (std::size_t i = 2; i < solids.ids.size(); ++i) EXPECT_EQ(mesh_at(solids, i), mesh_at(solids, 1));
}

Result<LevelWorld> built(const TerrainShape& terrain) {
  return build_world({.file = SAMPLES "/a.level.json", .objects = {{.shape = terrain}}});
}

Terrain terrain_of(const TerrainShape& shape) {
  const LevelWorld solids = built(shape).value();
  return std::get<Terrain>(solids.world.find(solids.ids[0])->shape);
}

TEST(ATerrain, IsItsBaseThenItsHolesThenItsStrokes) {
  const Terrain terrain = terrain_of({.columns = 6,
                                      .rows = 5,
                                      .spacing = 0.1,
                                      .holes = {{1, 1, 3, 2}},
                                      .strokes = {{.position = {0.5, 0, 0}, .radius = 0.05, .strength = 2}}});
  for (std::uint32_t cell = 0; cell < 20; ++cell) {
    const std::uint32_t column = cell % 5;
    const std::uint32_t row = cell / 5;
    EXPECT_EQ(terrain.is_hole(column, row), column >= 1 && column <= 3 && row >= 1 && row <= 2) << cell;
  }
  EXPECT_EQ(terrain.sample(5, 0), 2);
}

TEST(ATerrain, TakesItsHeightsFromAnImageOfItsSize) {
  TerrainShape shape{.columns = 3, .rows = 2, .spacing = 1, .image = LevelHeightImage{"heights.png", -1, 4}};
  EXPECT_EQ(terrain_of(shape).sample(0, 0), -1);
  EXPECT_EQ(terrain_of(shape).sample(2, 1), 4);
  shape.rows = 3;
  EXPECT_NE(built(shape).error().message.find("heights.png: has 3 x 2 pixels"), std::string::npos);
}

TEST(Sensors, AreNotAmongTheSolids) {
  const LevelWorld solids = build_world(load_level(SAMPLES "/format_1_world.level.json").value()).value();
  EXPECT_EQ(solids.world.size(), 8);
  EXPECT_FALSE(solids.ids.back());
}

TEST(AMissingModel, IsNamedWithTheLevelAndTheObjectThatWantIt) {
  const Level level{.file = "nowhere/a.level.json", .objects = {{.name = "keep", .shape = ModelShape{"gone.glb"}}}};
  const std::string message = build_world(level).error().message;
  EXPECT_TRUE(message.starts_with("nowhere/a.level.json: objects[0] (\"keep\"): nowhere/gone.glb: ")) << message;
}

TEST(ABareModel, IsALevel) {
  const LevelWorld solids = build_world(load_level(SAMPLES "/deck.obj").value()).value();
  EXPECT_EQ(solids.bounds, (Bounds{{-4, 0, -4}, {4, 0, 4}}));
}

}  // namespace build_test
}  // namespace surefoot
