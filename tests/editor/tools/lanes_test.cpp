#include "base/linear.hpp"
#include "editor/tools/tool_fixture.hpp"

namespace surefoot::editor {
namespace lanes_test {

class Lanes : public ToolTest {
 protected:
  /// It runs along X with its floor half a body down, and is two bodies wide.
  void add_lane() {
    LevelLane made{.name = "road"};
    for (const double x : {-6, -3, 0, 3, 6}) made.points.push_back({at(x, -0.5, 2), 2 * body});
    edit(Splice<LevelLane>{0, 0, {made}});
    look_down_on(at(0, 0, 2));
  }
  void look_down_on(const Vec3& place) {
    tools.look_at(place);
    point(pixel(place));
    turn_wheel(-3);
  }

  [[nodiscard]] const LevelLane& lane() const { return level().lanes.at(0); }
  /// In bodies. The editor's own world must agree with the game's.
  [[nodiscard]] double height_at(double x, double z) {
    scene.sync(document);
    const auto height_in = [&](const World& world) {
      return world.cast_ray(at(x, 20, z), Vec3{0, -40 * body, 0}, {.layers = 1}).value().point.y;
    };
    const double height = height_in(build_world(level()).value().world);
    EXPECT_EQ(height_in(scene.world()), height);
    return (height - at(0, 0, 0).y) / body;
  }
  [[nodiscard]] std::size_t scatter_count() {
    scene.sync(document);
    scene.finish_rebuild();
    std::size_t count = 0;
    const viewer::RenderScene drawn = render_scene();
    for (const auto& batch : drawn.batches) count += batch->placements.size();
    return count;
  }
};

INSTANTIATE_TEST_SUITE_P(Sizes, Lanes, all_scales(), testing::PrintToStringParamName());

TEST_P(Lanes, AreDrawnAndLengthenedOnTheGroundAndLoseAPointToAControlClick) {
  tools.set_tool(Tool::lane);
  look_down_on(at(0, 0, 2));
  drag(at(-4, 0, 2), at(0, 0, 2));
  click(at(4, 0, 4));
  ASSERT_EQ(lane().points.size(), 3);
  EXPECT_TRUE(is_near(lane().points[2].position, at(4, 0, 4), body / 20));
  drag(at(-2, 0.05, 1.85), at(-2, 0.05, 0));
  ASSERT_EQ(lane().points.size(), 4);
  input.control = true;
  click(lane().points[1].position);
  EXPECT_EQ(lane().points.size(), 3);
  EXPECT_EQ(undo_all(), 4);
  EXPECT_TRUE(level().lanes.empty());
}

TEST_P(Lanes, CarryTheirGroundAndWhatStandsOnThemRoundABendInOneUndoStep) {
  add_lane();
  LevelLane sculpted = lane();
  sculpted.strokes = {{Brush::raise, at(0, 0, 1.5), {}, 0.4 * body, 0.2 * body, 0.9}};
  edit(Splice<LevelLane>{0, 1, {sculpted}});
  const Item crate = add({.shape = BoxShape{splat(body / 4)}, .position = at(0, -0.5, 2.7), .layers = 2});
  const Item flag = add({.shape = BoxShape{splat(body / 4)},
                         .position = at(-1.5, -0.5, 2),
                         .role = Role::checkpoint,
                         .spawn = at(-1.5, -0.5, 2)});
  const Item far = add_box(at(0, 0, -3));
  const std::string before = text();

  drag(at(0, -0.5, 2), at(0, -0.5, 4));
  EXPECT_TRUE(is_near(lane().points[2].position, at(0, -0.5, 4), body / 20));
  EXPECT_TRUE(is_near(*object(crate).position, at(0, -0.5, 4.7), body / 20));
  EXPECT_TRUE(is_near(*object(flag).position, at(-1.5, -0.5, 3), body / 5));
  EXPECT_EQ(object(flag).spawn, object(flag).position);
  EXPECT_LT(object(flag).rotation.value().y, -30);
  EXPECT_EQ(object(far).position, at(0, 0, -3));
  EXPECT_NEAR(height_at(0, 4.5), -0.5, 1e-3);
  EXPECT_NEAR(height_at(0, 3.5), -0.3, 0.02);
  EXPECT_NEAR(height_at(0, 1), 0, 0.01);

  document.undo();
  EXPECT_EQ(text(), before);
  EXPECT_NEAR(height_at(0, 2.5), -0.5, 1e-3);
}

TEST_P(Lanes, WidenByAnEdgeWithTheCheckpointsThatSpanThemWhileAGroupKeepsItsShape) {
  add_lane();
  const BoxShape small{splat(body / 4)};
  const Item gate =
      add({.shape = BoxShape{Vec3{0.1, 0.1, 2} * body}, .position = at(-5, -0.5, 2), .role = Role::checkpoint});
  const Item loose = add({.shape = small, .position = at(5, -0.5, 2.5)});
  add({.shape = small, .position = at(3, -0.5, 2), .group = "pair"});
  const Item grouped = add({.shape = small, .position = at(3, -0.5, 2.5), .group = "pair"});
  document.select({{ItemKind::lane, 0}});

  drag(at(1.5, -0.45, 3), at(1.5, -0.45, 3.5));
  EXPECT_NEAR(lane().points[2].width / body, 3, 0.05);
  EXPECT_EQ(lane().points[3].width, lane().points[2].width);
  EXPECT_EQ(lane().points[1].width, 2 * body);
  document.undo();

  input.shift = true;
  drag(at(1.5, -0.45, 3), at(1.5, -0.45, 4));
  for (const LanePoint& each : lane().points) EXPECT_NEAR(each.width / body, 4, 0.05);
  EXPECT_NEAR(object(gate).scale.value().z, 2, 0.03);
  EXPECT_TRUE(is_near(*object(loose).position, at(5, -0.5, 3), body / 20));
  EXPECT_EQ(object(grouped).position, at(3, -0.5, 2.5));
}

TEST_P(Lanes, KeepWhatStoodOnAMoundOnTheGround) {
  add_lane();
  LevelLane sculpted = lane();
  sculpted.strokes = {{Brush::raise, at(-1.5, 0, 2), {}, body, body / 2, 0}};
  edit(Splice<LevelLane>{0, 1, {sculpted}});
  const Item coin = add(
      {.shape = SphereShape{body / 10}, .position = at(-1.5, height_at(-1.5, 2.5) + 0.2, 2.5), .role = Role::pickup});
  document.select({{ItemKind::lane, 0}});
  input.shift = true;
  drag(at(1.5, -0.45, 3), at(1.5, -0.45, 4));
  const Vec3 now = (*object(coin).position - at(0, 0, 0)) / body;
  EXPECT_NEAR(now.z, 3, 0.05);
  EXPECT_NEAR(now.y, height_at(now.x, now.z) + 0.2, 0.002);
}

TEST_P(Lanes, AreDrawnInGroundThatWasFlat) {
  add_lane();
  Bounds drawn;
  const viewer::RenderScene shown = render_scene();
  for (const auto& batch : shown.batches) drawn = merged(drawn, batch->bounds);
  EXPECT_NEAR(drawn.low.y, at(0, -0.5, 0).y, body / 100);
}

TEST_P(Lanes, LeaveWhatIsLockedAndMoveWholeWithTheGizmo) {
  add_lane();
  const Item crate = add_box(at(0, -0.5, 2.7), splat(0.25));
  const LevelObject before = object(crate);
  scene.visibility().set_locked(document, {&crate, 1}, true);
  drag(at(0, -0.5, 2), at(0, -0.5, 1));
  EXPECT_NE(lane().points[2].position, at(0, -0.5, 2));
  EXPECT_EQ(object(crate), before);

  scene.visibility().unlock_all();
  document.select({{ItemKind::lane, 0}, crate});
  press(on_handle(*before.position, {0, 0.8, 0}));
  type("2\n");
  release();
  EXPECT_TRUE(is_near(lane().points[0].position, at(-6, -0.5, 2) + Vec3{0, 2, 0}, body / 1000));
}

TEST_P(Lanes, AreLeftAsTheyWereByAClickOrByADragThatIsCancelled) {
  add_lane();
  add_box(at(0, -0.5, 2.7), splat(0.25));
  const std::string before = text();
  click(at(0, -0.5, 2));
  EXPECT_EQ(selection(), (std::vector<Item>{{ItemKind::lane, 0}}));
  press(at(0, -0.5, 2));
  slide(pixel(at(1, -0.5, 4)));
  EXPECT_NE(text(), before);
  tools.cancel();
  release();
  EXPECT_EQ(text(), before);
}

TEST_P(Lanes, HaveAPointFollowThePointerUpwardsInTheFrontView) {
  add_lane();
  tools.set_view_mode(ViewMode::front);
  drag(at(0, -0.5, 2), at(1, 0.5, 2));
  EXPECT_TRUE(is_near(lane().points[2].position, at(1, 0.5, 2), body / 20));
}

TEST_P(Lanes, TakeTheStrokesThatBeginOnThem) {
  add_lane();
  tools.set_tool(Tool::sculpt);
  settings.brush.radius = body;
  click(at(1.5, -0.5, 2));
  click(at(1.5, 0, -1.5));
  EXPECT_EQ(lane().strokes.size(), 1);
  EXPECT_EQ(std::get<TerrainShape>(object(ground).shape).strokes.size(), 1);
  EXPECT_GT(height_at(1.5, 2), -0.46);
}

TEST_P(Lanes, KeepScatterOffThemselves) {
  edit(Splice<LevelScatter>{
      0, 0, {{.density = 40 / (body * body), .everywhere = false, .dabs = {{at(0, -0.25, 2), {}, 0.9 * body}}}}});
  const std::size_t with_grass = scatter_count();
  add_lane();
  const std::size_t bare = scatter_count();
  EXPECT_GT(with_grass, bare + 50);
  LevelLane grassy = lane();
  grassy.bare = 0;
  edit(Splice<LevelLane>{0, 1, {grassy}});
  EXPECT_GT(scatter_count(), bare + 50);
}

using Seams = Lanes;
INSTANTIATE_TEST_SUITE_P(Sizes, Seams, all_scales(), testing::PrintToStringParamName());

TEST_P(Seams, StayClosedUnderAStrokeThatCrossesThemAndItsUndoIsExact) {
  edit(Splice<LevelObject>{
      0, 1, {{.shape = TerrainShape{17, 17, 2 * body, {}, {}, {}, {{7, 7, 2, 2}}}, .position = at(-16, 0, -16)}}});
  add({.shape = TerrainShape{33, 33, body / 8}, .position = at(-2, 0, -2)});
  const std::string before = text();
  tools.set_tool(Tool::sculpt);
  settings.brush.radius = 1.5 * body;
  look_down_on(at(2, 0, 0));
  drag(at(0, 0, 0), at(5, 0, 0));
  EXPECT_GT(height_at(1, 0), 0.1);
  EXPECT_GT(height_at(4, 0), 0.1);
  for (const double z : {-1.3, -0.4, 0.0, 0.9}) EXPECT_NEAR(height_at(2 - 1e-4, z), height_at(2 + 1e-4, z), 1e-3) << z;
  document.undo();
  EXPECT_EQ(text(), before);
  EXPECT_EQ(height_at(1.9, 0), 0);
}

TEST_P(Seams, StayClosedUnderALaneHoweverItIsEdited) {
  edit(Splice<LevelObject>{0, 1, {{.shape = TerrainShape{65, 65, body / 4}, .position = at(-16, 0, -8)}}});
  add({.shape = TerrainShape{17, 17, body}, .position = at(0, 0, -8)});
  const std::string before = text();
  add_lane();
  EXPECT_NEAR(height_at(-3, 2), -0.5, 1e-3);
  for (const double z : {0.3, 0.7, 3.25, 3.6}) EXPECT_NEAR(height_at(-1e-4, z), height_at(1e-4, z), 1e-3) << z;
  EXPECT_EQ(document.take_notice(), "");
  document.undo();
  EXPECT_EQ(text(), before);
}

TEST_P(Seams, AreCrossedWithANoticeOntoGroundThatIsTooCoarseForTheLane) {
  edit(Splice<LevelObject>{0, 1, {{.shape = TerrainShape{65, 65, body / 4}, .position = at(-16, 0, -8)}}});
  add({.name = "far", .shape = TerrainShape{5, 5, 4 * body}, .position = at(0, 0, -8)});
  add_lane();
  const std::string notice = document.take_notice();
  EXPECT_TRUE(notice.starts_with("The cells of far are") && notice.ends_with("banks of road.")) << notice;
}

using PaintedGrass = Lanes;
INSTANTIATE_TEST_SUITE_P(Sizes, PaintedGrass, all_scales(), testing::PrintToStringParamName());

TEST_P(PaintedGrass, FromTheAddMenuGrowsOnlyOnWhatItIsPutOn) {
  ASSERT_FALSE(tools.add_prefab(Prefab::grass, at(0, 0, 2)));
  EXPECT_EQ(level().scatter.at(0).on, object(ground).name);
  EXPECT_EQ(undo_all(), 1);
}

TEST_P(PaintedGrass, GrowsOnABoxOnlyIfItIsPaintedThere) {
  tools.set_tool(Tool::scatter);
  look_down_on(at(0, 0, 2));
  click(at(0, 0, 2));
  add_box(at(0, 0, 2), {1, 0.2, 1});
  ASSERT_EQ(level().scatter.size(), 1);
  EXPECT_EQ(level().scatter[0].on, object(ground).name);
  const std::size_t before = scatter_count();
  click(at(0, 0.2, 2));
  ASSERT_EQ(level().scatter.size(), 2);
  EXPECT_EQ(level().scatter[1].on, level().objects.back().name);
  EXPECT_GT(scatter_count(), before + 10);
}

}  // namespace lanes_test
}  // namespace surefoot::editor
