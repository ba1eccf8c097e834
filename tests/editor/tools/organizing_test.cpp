#include <algorithm>
#include <random>

#include "editor/tools/blockout_fixture.hpp"

namespace surefoot::editor {
namespace organizing_test {

using Views = BlockoutTest;
using Groups = BlockoutTest;
using Hiding = BlockoutTest;

class Wires : public BlockoutTest {
 protected:
  /// Returns its middle.
  Vec3 add_prefab(Prefab prefab, const Vec3& place) {
    EXPECT_FALSE(tools.add_prefab(prefab, place));
    scene.sync(document);
    tools.set_tool(Tool::wire);
    return center_of(scene.bounds_of(selection().front()));
  }
};

INSTANTIATE_TEST_SUITE_P(Sizes, Views, scales_on_grid(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Sizes, Groups, scales_on_grid(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Sizes, Hiding, scales_on_grid(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Sizes, Wires, scales_on_grid(), testing::PrintToStringParamName());

TEST_P(Views, AreOrthographicAndPanAndZoomAboutThePointer) {
  const Vec3 eye = render_scene().view.eye;
  for (const ViewMode mode : {ViewMode::top, ViewMode::front, ViewMode::side}) {
    tools.set_view_mode(mode);
    const Vec3 spot = at(1, 1, 1);
    ASSERT_TRUE(render_scene().orthographic);
    EXPECT_LT(pixels_between(pixel(spot), pixel(spot + render_scene().view.forward * (9 * body))), 0.01);
    press(spot, &InputState::right);
    slide({300, 200});
    release();
    turn_wheel(2);
    EXPECT_LT(pixels_between(pixel(spot), {300, 200}), 0.01);
  }
  tools.set_view_mode(ViewMode::perspective);
  EXPECT_EQ(render_scene().view.eye, eye);
}

TEST_P(Views, SelectByABoxAndMoveInTheirOwnPlane) {
  const Item box = add_box(at(3, 1, -2));
  tools.set_tool(Tool::move);
  tools.set_view_mode(ViewMode::front);
  drag(at(2, 3, 0), at(4, 0.5, 0));
  ASSERT_EQ(selection(), std::vector{box});
  drag(at(3, 1, -2), at(5, 2, -2));
  EXPECT_TRUE(is_near(*object(box).position, at(5, 2, -2), body / 1000));
}

TEST_P(Views, LetTheBrushesTheRulerAndTheRingsWork) {
  const Item box = add_box(at(-3, 0, 0));
  tools.set_view_mode(ViewMode::top);
  tools.set_tool(Tool::ruler);
  drag(at(1, 0, 1), at(4, 0, 5));
  EXPECT_TRUE(has_label("5 bodies"));
  document.select({box});
  tools.set_tool(Tool::turn);
  drag(on_handle(at(-3, 0, 0), {0.7, 0, 0.7}), on_handle(at(-3, 0, 0), {0.7, 0, -0.7}));
  EXPECT_EQ(object(box).rotation, (Vec3{0, 90, 0}));
  tools.set_tool(Tool::sculpt);
  press(at(3, 0, -3));
  wait(0.5);
  release();
  EXPECT_FALSE(is_clear(at(3, 9, -3), at(3, 0.05, -3)));
}

TEST_P(Views, CanTakeInAllThatWasPlaced) {
  const std::vector places{at(-15, 0, -15), at(15, 0, 12), at(0, 6, 0)};
  for (const Vec3& place : places) add_box(place);
  tools.look_over_level();
  for (const Vec3& place : places) EXPECT_LT(pixels_between(pixel(place), {640, 360}), 360);
}

TEST_P(Views, LeaveALevelThatUndoesToTheFirstAfterRandomInput) {
  const std::string first = text();
  ASSERT_FALSE(tools.add_prefab(Prefab::door, at(1, 0, 1)));
  std::mt19937 random(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
  for (int moment = 0; moment < 1500; ++moment) {
    input.pointer = {490.0 + below(300), 210.0 + below(300)};
    input.left ^= below(3) == 0;
    input.shift = below(6) == 0;
    input.control = below(6) == 0;
    input.wheel = below(20) == 0 ? below(3) - 1 : 0;
    settings.blocks = {static_cast<BlockKind>(below(block_kind_count)), below(4) == 0};
    tools.update(input, frame);
    if (below(15) == 0) tools.set_tool(static_cast<Tool>(below(static_cast<int>(Tool::wire) + 1)));
    if (below(60) == 0) tools.set_view_mode(static_cast<ViewMode>(below(4)));
    if (below(20) == 0) tools.type('r');
    if (below(40) == 0) tools.turn_inclines();
    if (below(40) == 0) tools.cancel();
    if (below(60) == 0) document.undo();
    if (below(99) == 0) scene.visibility().set_hidden(document, document.selection(), true);
    if (below(30) != 0) continue;
    const std::vector<viewer::Line> lines = render_scene().lines;
    ASSERT_TRUE(std::ranges::all_of(lines, [](const viewer::Line& line) { return is_finite(line.to - line.from); }));
  }
  release();
  EXPECT_GT(undo_all(), 10);
  EXPECT_EQ(text(), first);
}

TEST_P(Groups, AreSelectedWholeByAClickAndByMemberByAnother) {
  const Item one = add_box(at(2, 0, 0));
  const Item other = add_box(at(5, 0, 0));
  document.select({one, other});
  ASSERT_FALSE(group_selection(document));
  document.select({});
  tools.set_tool(Tool::move);
  click(at(2, 1, 0));
  EXPECT_EQ(selection(), (std::vector{other, one}));
  click(at(2, 1, 0));
  EXPECT_EQ(selection(), std::vector{one});
  click(at(5, 1, 0));
  EXPECT_EQ(selection(), std::vector{other});
}

TEST_P(Groups, AreAddedAgainOnTheGridUnderAFreeName) {
  draw(BlockKind::room, at(1, 0, 1), at(4.5, 0, 4));
  ASSERT_FALSE(tools.add_group("room", at(-5.1, 0, 0)));
  EXPECT_EQ(selected_group(document), "room 2");
  EXPECT_TRUE(fills(selection(), at(-7, 0, -1.5), at(-3.5, 1.5, 1.5)));
  EXPECT_EQ(undo_all(), 2);
}

TEST_P(Hiding, TakesAnObjectOutOfThePictureAndOutOfReachButNotOutOfTheLevel) {
  const Item box = add_box(at(3, 0, 0));
  const std::string before = text();
  const auto vertex_count = [&] {
    const viewer::RenderScene picture = render_scene();
    std::size_t count = 0;
    for (const auto& batch : picture.batches) count += batch->mesh->vertices.size() * batch->placements.size();
    return count;
  };
  tools.set_tool(Tool::move);
  input.is_over_view = false;
  const std::size_t shown = vertex_count();
  document.select({box});
  scene.visibility().set_hidden(document, document.selection(), true);
  EXPECT_LT(vertex_count(), shown);
  EXPECT_TRUE(selection().empty());
  input.is_over_view = true;
  click(at(3, 1, 0));
  EXPECT_EQ(selection(), std::vector{ground});
  EXPECT_EQ(text(), before);

  scene.visibility().show_all();
  scene.visibility().isolate(document, std::vector{box});
  EXPECT_TRUE(scene.visibility().is_hidden(document, ground));
  EXPECT_EQ(scene.visibility().hidden_count(document), 1);
}

TEST_P(Hiding, ByALockKeepsEveryToolOffAnObjectThatCanStillBeDrawnOn) {
  const Item wall = add_wall(0);
  scene.visibility().set_locked(document, std::vector{ground, wall}, true);
  const std::string before = text();
  for (const Tool tool : {Tool::move, Tool::resize, Tool::cut, Tool::sculpt}) {
    tools.set_tool(tool);
    click(at(1, 1, 0));
    drag(at(-5, 0, -5), at(5, 0, 4));
    EXPECT_FALSE(document.is_selected(wall) || document.is_selected(ground));
  }
  EXPECT_EQ(text(), before);
  EXPECT_TRUE(fills({draw(BlockKind::box, at(-1, 1, 0), at(1, 1.5, 0))}, at(-1, 1, 0), at(1, 1.5, 0.5)));
}

TEST_P(Wires, MakeASwitchOpenADoorAndSayThatItNoLongerOpensByHand) {
  const Vec3 door = add_prefab(Prefab::door, at(3, 0, 0));
  const Vec3 post = add_prefab(Prefab::switch_post, at(-2, 0, 2));
  const std::string before = text();
  drag(post, door);
  EXPECT_EQ(level().rules, (std::vector<LevelRule>{{.on = GameEventType::use, .object = "switch", .open = "door"}}));
  EXPECT_EQ(tools.take_notices(),
            std::vector<std::string>{"New rule: on use switch: open door, which no longer opens by hand"});
  drag(post, door);
  EXPECT_EQ(tools.take_rejections().size(), 1);

  document.select({});
  click((post + door) / 2);
  EXPECT_EQ(selection(), std::vector{Item{ItemKind::rule}});
  EXPECT_TRUE(has_label("on use switch: open door"));
  document.undo();
  EXPECT_EQ(text(), before);
}

TEST_P(Wires, ReachADoorUnderItsLintelInTheTopView) {
  const Vec3 door = add_prefab(Prefab::door, at(3, 0, 0));
  const Vec3 post = add_prefab(Prefab::switch_post, at(-2, 0, 2));
  add_box(at(3, 2, 0), {3, 0.5, 0.5});
  tools.set_view_mode(ViewMode::top);
  drag(post, door);
  EXPECT_EQ(level().rules.at(0).object, "switch");
}

TEST_P(Wires, StartAPlatformFromATriggerAndStopItFromAPickup) {
  const Vec3 platform = add_prefab(Prefab::platform, at(4, 0, 0));
  drag(add_prefab(Prefab::trigger, at(-3, 0, 2)), platform);
  input.shift = true;
  drag(add_prefab(Prefab::pickup, at(1, 0, 4)), platform);
  EXPECT_EQ(level().rules,
            (std::vector<LevelRule>{{.on = GameEventType::enter, .object = "trigger", .start = "platform"},
                                    {.on = GameEventType::pickup, .object = "pickup", .stop = "platform"}}));
  EXPECT_EQ(path_of(level().objects[1])->wait, true);
}

}  // namespace organizing_test
}  // namespace surefoot::editor
