#include "editor/tools/blockout_fixture.hpp"
#include "surefoot/character.hpp"

namespace surefoot::editor {
namespace blockout_test {

using Drawing = BlockoutTest;
using Resizing = BlockoutTest;
using Cutting = BlockoutTest;

INSTANTIATE_TEST_SUITE_P(Sizes, Drawing, scales_on_grid(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Sizes, Resizing, scales_on_grid(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Sizes, Cutting, scales_on_grid(), testing::PrintToStringParamName());

/// The greatest height of the player's feet in ten seconds of running.
double height_reached(const World& world, const Level& level, const Vec3& start, const Vec3& way) {
  const CharacterSettings hero = settings_of(player_character(level));
  CharacterState state = place(world, hero, start);
  Scratch scratch;
  double highest = start.y;
  for (int tick = 0; tick < 640; ++tick) {
    static_cast<void>(step(world, hero, state, {.move = way}, 1.0 / 64, scratch));
    highest = std::max(highest, state.position.y);
  }
  return highest;
}

TEST_P(Drawing, MakesABoxOnTheGridAsOneUndoStep) {
  const std::string before = text();
  const Item box = draw(BlockKind::box, at(1.1, 0, 0.9), at(3.9, 0, 3.1));
  const Bounds bounds = scene.bounds_of(box);
  for (const double side : {bounds.low.x, bounds.low.z, bounds.high.x, bounds.high.z})
    EXPECT_NEAR(std::remainder(side, body / 2), 0, body / 1000);
  EXPECT_TRUE(is_near(bounds.high - bounds.low, Vec3{3, 0.5, 2} * body, 0.51 * body));
  EXPECT_EQ(selection(), std::vector{box});
  EXPECT_TRUE(has_label(" high"));
  EXPECT_EQ(undo_all(), 1);
  EXPECT_EQ(text(), before);
}

TEST_P(Drawing, LeavesNothingWhenItIsCancelled) {
  const std::string before = text();
  settings.blocks.kind = BlockKind::room;
  press(at(1, 0, 1));
  slide(pixel(at(4, 0, 4)));
  EXPECT_EQ(level().objects.size(), 5);
  EXPECT_TRUE(tools.cancel());
  release();
  EXPECT_EQ(text(), before);
  EXPECT_EQ(undo_all(), 0);
}

TEST_P(Drawing, DrawsOnATopAndOutOfAWall) {
  add_wall(0);
  EXPECT_TRUE(fills({draw(BlockKind::box, at(-1, 1, 0), at(1, 1.5, 0))}, at(-1, 1, 0), at(1, 1.5, 0.5)));
  add_box(at(5, 0, 2), {3, 1.2, 3});
  EXPECT_TRUE(fills({draw(BlockKind::cylinder, at(4, 1.2, 1), at(5, 1.2, 1.5))}, at(4, 1.2, 1), at(5, 2.7, 2)));
}

TEST_P(Drawing, SetsTheHeightWithShiftOrTheWheel) {
  const auto size = [&] { return std::get<BoxShape>(level().objects.back().shape).size; };
  press(at(1, 0, 1));
  slide(pixel(at(3, 0, 3)));
  const Vec3 first = size();
  input.shift = true;
  slide(pixel(at(3, 2, 3)));
  input.shift = false;
  wait(frame);
  EXPECT_TRUE(is_near(size(), first + Vec3{0, 2 * body, 0}, body / 1000));
  turn_wheel(-1);
  release();
  EXPECT_TRUE(is_near(size(), first + Vec3{0, 1.5 * body, 0}, body / 1000));
}

TEST_P(Drawing, MakesStairsThatRiseTheWayOfTheDragAndThatTheHeroClimbs) {
  for (const Vec3& way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
    const Vec3 side = cross(way, unit_y) * body;
    const Item stairs = draw(BlockKind::stairs, at(0, 0, 0) + way * body - side, at(0, 0, 0) + way * (4 * body) + side);
    EXPECT_TRUE(is_near(rotate(transform_of(object(stairs)).rotation, {0, 0, 1}), way, 1e-9));
    EXPECT_TRUE(has_label(" steps, ") && !has_label("too"));
    EXPECT_NEAR(height_reached(scene.world(), level(), at(0, 0, 0), way), scene.bounds_of(stairs).high.y, body / 20);
    undo_all();
  }
}

TEST_P(Drawing, WarnsOfJustThoseInclinesThatTheHeroCannotClimb) {
  for (const BlockKind kind : {BlockKind::stairs, BlockKind::ramp}) {
    for (const double run : {3.0, 2.1, 1.9, 1.5, 1.0, 0.7, 0.5, 0.2}) {
      document.select({add(blocks_for(level(), {kind, at(0, 0, 3), {}, Vec3{2, 2, run} * body}).front())});
      const bool is_climbed = height_reached(scene.world(), level(), at(0, 0, 0), {0, 0, 1}) > at(0, 1.9, 0).y;
      EXPECT_NE(is_climbed, has_label("too steep")) << name_of(kind) << ' ' << run;
      undo_all();
    }
  }
}

TEST_P(Drawing, StandsABlockUprightWhereUpIsNotY) {
  const Item wall = add_box(at(0, 0, -0.5), {8, 6, 1});
  Level turned = settings_in(level());
  turned.up = FixedUp{{0, 0, 1}};
  edit(SetSettings{turned});
  const Item pillar = draw(BlockKind::cylinder, at(1, 2, 0), at(2, 3, 0));
  ASSERT_NE(pillar, wall);
  EXPECT_TRUE(fills({pillar}, at(1, 2, 0), at(2, 3, 1.5)));
}

TEST_P(Drawing, FitsStairsAndRampsToTheFloorThatTheyAreDraggedOnto) {
  add_box(at(0, 0, -2), {6, 1.3, 4});
  EXPECT_TRUE(fills({draw(BlockKind::stairs, at(1, 0, 3), at(2, 1.3, -1))}, at(1, 0, 0), at(2, 1.3, 3)));
  EXPECT_TRUE(fills({draw(BlockKind::ramp, at(-2, 0, 1), at(-1, 1.3, -1))}, at(-2, 0, 0), at(-1, 1.3, 1)));
  EXPECT_TRUE(has_label("too steep for the hero"));
}

TEST_P(Drawing, TurnsStairsOnTheirFootprintDuringTheDragOrAfterIt) {
  settings.blocks.kind = BlockKind::stairs;
  press(at(1, 0, 1));
  slide(pixel(at(2, 0, 4)));
  type("rr");
  release();
  const Item stairs = selection().front();
  const Bounds bounds = scene.bounds_of(stairs);
  EXPECT_EQ(object(stairs).rotation, (Vec3{0, 180, 0}));
  tools.turn_inclines();
  EXPECT_EQ(object(stairs).rotation, (Vec3{0, -90, 0}));
  EXPECT_TRUE(fills({stairs}, bounds.low, bounds.high));
}

TEST_P(Resizing, MovesOneFaceAndKeepsStepsWalkable) {
  const Item stairs = draw(BlockKind::stairs, at(1, 0, 1), at(2, 0, 4));
  const Bounds before = scene.bounds_of(stairs);
  const Vec3 top{center_of(before).x, before.high.y, center_of(before).z};
  drag(top, top + Vec3{0, 2.1 * body, 0});
  const Bounds after = scene.bounds_of(stairs);
  EXPECT_TRUE(is_near(after.low, before.low, body / 1000));
  EXPECT_NEAR(std::remainder(after.high.y, body / 2), 0, body / 1000);
  EXPECT_GT(after.high.y, before.high.y + 1.5 * body);
  EXPECT_LT(incline_of(object(stairs))->riser, settings_of(player_character(level())).step_height);
  EXPECT_EQ(undo_all(), 2);
}

TEST_P(Resizing, NeverTurnsABoxInsideOut) {
  const Item box = add_box(at(3, 0, 0), {2, 2, 2});
  document.select({box});
  tools.set_tool(Tool::resize);
  drag(at(3.5, 1.5, 1), at(3.5, 1.5, -6));
  EXPECT_TRUE(fills({box}, at(2, 0, -1), at(4, 2, -0.5)));
}

TEST_P(Resizing, KeepsADoorsHingeOnItsEdge) {
  ASSERT_FALSE(editor::add(document, Prefab::door, at(2, 0, 0)));
  const Item door = selection().front();
  tools.set_tool(Tool::resize);
  const Vec3 edge = at(2, 0, 0) + Vec3{0, std::get<BoxShape>(object(door).shape).size.y / 2, 0};
  drag(edge, edge - Vec3{body, 0, 0});
  EXPECT_LT(object(door).position->x, at(1.5, 0, 0).x);
  EXPECT_NEAR(object(door).position->x, scene.bounds_of(door).low.x, body / 1000);
}

TEST_P(Resizing, StretchesARoomWithItsWallsAsThickAsTheyWere) {
  const Item wall = draw(BlockKind::room, at(1, 0, 1), at(5, 0, 4));
  const std::vector<Item> room = members_of(level(), "room");
  const double thickness = std::get<BoxShape>(object(wall).shape).size.x;
  ASSERT_EQ(room.size(), 4);
  drag(at(5, 0.75, 2.5), at(7, 0.75, 2.5));
  EXPECT_TRUE(fills(room, at(1, 0, 1), at(7, 1.5, 4)));
  EXPECT_TRUE(fills({wall}, at(7, 0, 1) + Vec3{-thickness, 0, thickness}, at(7, 1.5, 4) - Vec3{0, 0, thickness}));
  EXPECT_FALSE(is_clear(at(6, 1, 2.5), at(6, 1, 5)));
  EXPECT_TRUE(is_clear(at(2, 1, 2.5), at(6, 1, 2.5)));
}

TEST_P(Cutting, GoesThroughWallsThatLieBackToBackAndNoFurther) {
  for (const double z : {0.0, -0.25, -2.0}) add_wall(z);
  const std::string before = text();
  cut(at(-0.5, 1.5, 0), at(0.5, -0.5, 0));
  EXPECT_TRUE(is_clear(at(0.4, 0.05, 1), at(-0.4, 1.45, -1)));
  EXPECT_FALSE(is_clear(at(0, 1.55, 1), at(0, 1.55, -1)));
  EXPECT_FALSE(is_clear(at(0, 1, -1), at(0, 1, -3)));
  document.undo();
  EXPECT_EQ(text(), before);
}

TEST_P(Cutting, LeavesAWallThatResizesAndTakesAnotherCut) {
  const Item wall = add_wall(0);
  cut(at(-0.5, 1.5, 0), at(0.5, 0, 0));
  tools.set_tool(Tool::resize);
  drag(at(2, 1, -0.125), at(4, 1, -0.125));
  cut(at(2.5, 1.5, 0), at(3.5, 1, 0));
  EXPECT_TRUE(fills({wall}, at(-2, 0, -0.25), at(4, 2, 0)));
  EXPECT_TRUE(is_clear(at(-0.45, 1, 1), at(-0.45, 1, -1)));
  EXPECT_TRUE(is_clear(at(3, 1.25, 1), at(3, 1.25, -1)));
  for (const double x : {-0.55, 0.55, 3.0}) EXPECT_FALSE(is_clear(at(x, 0.5, 1), at(x, 0.5, -1)));
}

TEST_P(Cutting, MakesADoorwayAtAClickEvenInAWallThatIsTurnedAndScaled) {
  add({.shape = BoxShape{Vec3{2, 1, 0.25} * body},
       .position = at(0, 1, 0),
       .rotation = Vec3{0, 30, 0},
       .scale = Vec3{2, 2, 1}});
  tools.set_tool(Tool::cut);
  const Vec3 out = rotate(Rotation::about(unit_y, 30), {0, 0, body});
  click(at(0, 1, 0) + out / 8);
  for (const double y : {0.05, 1.2}) EXPECT_TRUE(is_clear(at(0, y, 0) + out, at(0, y, 0) - out));
  EXPECT_FALSE(is_clear(at(0, 1.9, 0) + out, at(0, 1.9, 0) - out));
}

TEST_P(Cutting, AddsADoorThatFillsTheOpening) {
  add_wall(0);
  settings.blocks.adds_door = true;
  cut(at(-0.5, 1.5, 0), at(0.5, 0, 0));
  EXPECT_FALSE(is_clear(at(0.45, 1.45, 1), at(0.45, 1.45, -1)));
  EXPECT_EQ(level().rules.at(0).open, "door");
  EXPECT_EQ(undo_all(), 2);
}

TEST_P(Cutting, MovesAClickedDoorwayClearOfTheSideWall) {
  for (const double x : {1.05, 4.95}) {
    draw(BlockKind::room, at(1, 0, 1), at(5, 0, 4));
    tools.set_tool(Tool::cut);
    click(at(x, 1, 4));
    // The side wall is within the first cell of the grid, and the doorway takes the next two.
    for (const double inset : {0.55, 1.45}) {
      const double way = x < 3 ? 1 + inset : 5 - inset;
      EXPECT_TRUE(is_clear(at(way, 0.5, 5), at(way, 0.5, 2))) << way;
    }
    undo_all();
  }
}

TEST_P(Cutting, AddsADoorThatKeepsToItsOpeningWhenTheRoomIsResized) {
  const Item end_wall = draw(BlockKind::room, at(1, 0, 1), at(5, 0, 4));
  const double thickness = std::get<BoxShape>(object(end_wall).shape).size.x;
  add_box(at(3, 0, 4.25), {4, 1.5, 0.5});
  settings.blocks.adds_door = true;
  settings.snapping.grid_step = thickness;
  tools.set_camera_pose({at(3, 6, -5), unit_y, {0, 0, 1}, 30, 10 * body});
  // From inside the room, through the wall behind its own too, and right up to the end wall.
  const Vec3 inward{0, 0, -thickness};
  cut(at(3.5, 1.2, 4) + inward, at(5, -0.5, 4) + inward - Vec3{thickness, 0, 0});
  const Item door{ItemKind::object, level().objects.size() - 1};
  const LevelObject before = object(door);
  ASSERT_EQ(before.group, "room");

  document.select(members_of(level(), "room"));
  settings.snapping.grid_step = body / 2;
  tools.set_view_mode(ViewMode::top);
  tools.set_tool(Tool::resize);
  drag(at(3, 0, 4), at(3, 0, 3));
  drag(at(5, 0, 2), at(7, 0, 2));
  EXPECT_TRUE(fills(members_of(level(), "room"), at(1, 0, 1), at(7, 1.5, 3)));
  EXPECT_TRUE(is_near(*object(door).position, *before.position - Vec3{0, 0, body}, body / 1000));
  EXPECT_EQ(object(door).shape, before.shape);
}

TEST_P(Cutting, SaysWhyItCutsNothing) {
  add_wall(0);
  const std::string before = text();
  for (const auto& [from, to] : {std::pair(at(0, 0, 3), at(1, 0, 4)), std::pair(at(-1.9, 1.9, 0), at(3, -1, 0)),
                                 std::pair(at(-1, 1, 0), at(1, 1, 0))}) {
    cut(from, to);
    EXPECT_EQ(tools.take_rejections().size(), 1);
  }
  EXPECT_EQ(text(), before);
}

TEST_P(Drawing, DrawsResizesAndCutsInTheOrthographicViews) {
  tools.set_view_mode(ViewMode::top);
  const Item wall = draw(BlockKind::box, at(1, 0, 1), at(5, 0, 1.5));
  tools.set_view_mode(ViewMode::front);
  tools.set_tool(Tool::resize);
  drag(at(2, 0.5, 1), at(2, 2.5, 1));
  EXPECT_TRUE(fills({wall}, at(1, 0, 1), at(5, 2.5, 1.5)));
  cut(at(1.5, 1, 1), at(2.5, 2, 1));
  EXPECT_TRUE(is_clear(at(2, 1.5, 0), at(2, 1.5, 3)));

  tools.set_view_mode(ViewMode::top);
  cut(at(3.5, 0, 1.25), at(4.5, 0, 1.25));
  EXPECT_TRUE(is_clear(at(4, 0.05, 0), at(4, 1.2, 3)));
  EXPECT_FALSE(is_clear(at(4, 2.2, 0), at(4, 2.2, 3)));

  tools.set_view_mode(ViewMode::side);
  const Item ramp = draw(BlockKind::ramp, at(0, 0, 6), at(0, 1, 3));
  EXPECT_TRUE(is_near(std::get<RampShape>(object(ramp).shape).size, Vec3{1, 1, 3} * body, body / 1000));
  EXPECT_EQ(object(ramp).rotation, (Vec3{0, 180, 0}));
}

TEST_P(Drawing, PutsARoomBesideAnotherWhoseWallIsPressed) {
  draw(BlockKind::room, at(1, 0, 1), at(4, 0, 4));
  draw(BlockKind::room, at(4, 0.3, 3.95), at(7, 0, 1));
  EXPECT_TRUE(fills(selection(), at(4, 0, 1), at(7, 1.5, 4)));
  tools.set_view_mode(ViewMode::top);
  draw(BlockKind::room, at(1.05, 0, 1.05), at(-2, 0, 4));
  EXPECT_TRUE(fills(selection(), at(-2, 0, 1), at(1, 1.5, 4)));
}

TEST_P(Drawing, MovesABlockByWholeCellsThoughItsMiddleIsOffTheGrid) {
  const Item box = draw(BlockKind::box, at(1, 0, 1), at(2.5, 0, 2.5));
  tools.set_tool(Tool::move);
  const Vec3 handle = on_handle(at(1.75, 0, 1.75), {0.7, 0, 0});
  drag(handle, handle + Vec3{1.1 * body, 0, 0});
  EXPECT_TRUE(fills({box}, at(2, 0, 1), at(3.5, 0.5, 2.5)));
}

}  // namespace blockout_test
}  // namespace surefoot::editor
