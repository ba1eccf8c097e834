#include <algorithm>
#include <random>

#include "editor/model/commands.hpp"
#include "editor/tools/tool_fixture.hpp"

namespace surefoot::editor {
namespace camera_and_selection_test {

using Camera = ToolTest;
using RandomInput = ToolTest;

class Selecting : public ToolTest {
 protected:
  void select_by_a_box_round_the_view() {
    document.select({});
    point({1, 1});
    input.left = true;
    slide({1, 1}, 1);
    slide({1279, 719});
    release();
  }
};

INSTANTIATE_TEST_SUITE_P(Sizes, Camera, all_scales(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Sizes, Selecting, all_scales(), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Sizes, RandomInput, all_scales(), testing::PrintToStringParamName());

bool is_in_picture(const std::optional<ScreenPoint>& pixel) {
  return pixel && pixel->x > 0 && pixel->y > 0 && pixel->x < EditorCamera{}.width && pixel->y < EditorCamera{}.height;
}

TEST_P(Camera, StartsOnTheHeroAtItsScale) {
  EXPECT_LT(pixels_between(pixel(at(0, 0.5, 0)), {640, 360}), 0.01);
  EXPECT_NEAR(length(render_scene().view.eye - at(0, 0.5, 0)), 10 * body, body / 100);
  EXPECT_LT(render_scene().view.near_distance, body / 10);
}

TEST_P(Camera, OrbitsPansAndZoomsAboutWhatIsUnderThePointer) {
  const Vec3 spot = at(2, 0, 1);
  const ScreenPoint first = pixel(spot);
  const CameraView before = render_scene().view;
  press(spot, &InputState::middle);
  slide({first.x + 200, first.y + 40});
  release();
  EXPECT_LT(pixels_between(pixel(spot), first), 0.1);
  EXPECT_LT(dot(render_scene().view.forward, before.forward), 0.9);
  EXPECT_NEAR(length(render_scene().view.eye - spot), length(before.eye - spot), body / 1000);

  input.shift = input.alt = true;
  press(spot);
  slide({300, 200});
  release();
  EXPECT_LT(pixels_between(pixel(spot), {300, 200}), 0.1);
  EXPECT_TRUE(selection().empty());

  input.shift = input.alt = false;
  turn_wheel(100);
  EXPECT_LT(pixels_between(pixel(spot), {300, 200}), 1);
  EXPECT_NEAR(length(render_scene().view.eye - spot), body / 4, body / 100);
}

TEST_P(Camera, LooksAboutWithoutMovingAndNeverTurnsOver) {
  const Vec3 eye = render_scene().view.eye;
  press(at(0, 0, 0), &InputState::right);
  slide({900, 5000});
  EXPECT_TRUE(is_near(render_scene().view.eye, eye, body / 1e6));
  EXPECT_TRUE(is_near(render_scene().view.forward, {0, -1, 0}, 1e-9));
}

TEST_P(Camera, FliesAFewBodiesASecondNearTheGroundAndFasterHighUp) {
  const auto fly = [&](const Vec3& way) {
    const Vec3 from = render_scene().view.eye;
    input.fly = way;
    wait(1);
    return length(render_scene().view.eye - from) / body;
  };
  const double low = fly({1, 0, 0});
  EXPECT_NEAR(low, 7.7, 0.5);
  fly({0, 1, 0});
  EXPECT_GT(fly({-1, 0, 0}), 2 * low);
}

TEST_P(Camera, FramesTheSelectionOrTheWholeLevel) {
  tools.frame_selection();
  for (const Vec3& corner : {at(-16, 0, -16), at(16, 0, -16), at(-16, 0, 16), at(16, 0, 16)}) {
    EXPECT_TRUE(is_in_picture(tools.pixel_of(corner)));
  }
  document.select({add_box(at(900, 40, -300))});
  tools.frame_selection();
  EXPECT_LT(pixels_between(pixel(at(900, 40.5, -300)), {640, 360}), 0.1);
  EXPECT_GT(pixels_between(pixel(at(900, 40, -300)), pixel(at(900, 41, -300))), 150);
}

TEST_P(Camera, LooksAtAPlaceFromItsOpenSide) {
  add_box(at(8, 0, 7), {6, 9, 0.5});
  tools.look_at(at(8, 0, 8));
  const Vec3 eye = render_scene().view.eye;
  EXPECT_FALSE(scene.world().cast_ray(eye, at(8, 0.5, 8) - eye));
  EXPECT_GT(length(eye - at(8, 0, 8)), 5 * body);
}

TEST_P(Camera, FindsTheGroundWhereThePointerLeftTheView) {
  point(pixel(at(1, 0, 2)));
  input.is_over_view = false;
  point({-50, 10});
  EXPECT_TRUE(is_near(tools.ground_under_pointer().value(), at(1, 0, 2), body / 1000));
  EXPECT_EQ(tools.place_for(pixel(at(1, 0, 2))).y, at(0, 0, 0).y);
  EXPECT_TRUE(is_finite(tools.place_for({640, -2000})));
}

TEST_P(Selecting, FindsEveryKindOfObjectByAClickAndByABox) {
  for (int kind = 0; kind <= static_cast<int>(Prefab::goal); ++kind) {
    const auto prefab = static_cast<Prefab>(kind);
    SCOPED_TRACE(name_of(prefab));
    ASSERT_FALSE(editor::add(document, prefab, at(0, 30, 0)));
    const Item item = selection().front();
    tools.frame_selection();
    const Bounds bounds = scene.bounds_of(item);
    document.select({});
    // An arc is hollow in its middle.
    for (const double share : {0.4, 0.05}) {
      const Vec3 middle = (bounds.low + bounds.high) / 2;
      if (!document.is_selected(item)) click({middle.x, std::lerp(bounds.low.y, bounds.high.y, share), middle.z});
    }
    EXPECT_EQ(selection(), std::vector{item});

    select_by_a_box_round_the_view();
    EXPECT_TRUE(document.is_selected(item));
    EXPECT_EQ(undo_all(), 1);
  }
}

TEST_P(Selecting, ByABoxPutsAnObjectInTheInspectorBeforeThePlayerOrAWaypoint) {
  ASSERT_FALSE(editor::add(document, Prefab::platform, at(2, 0, 0)));
  const Item platform = selection().front();
  select_by_a_box_round_the_view();
  ASSERT_EQ(selection().size(), 3);
  EXPECT_EQ(selection().back(), platform);
}

TEST_P(Selecting, AddsWithShiftTogglesWithControlAndClearsOnTheSky) {
  const Item box = add_box(at(3, 0, 0));
  const Item player{ItemKind::player};
  click(at(3, 0.7, 0));
  input.shift = true;
  click(at(0, 0.7, 0));
  EXPECT_EQ(selection(), (std::vector{box, player}));
  input = {.is_over_view = true, .control = true};
  click(at(3, 0.7, 0));
  EXPECT_EQ(selection(), std::vector{player});
  input.control = false;
  click(at(-3, 0, -2));
  EXPECT_EQ(selection(), std::vector{ground});
  click(at(20, 2, 40));
  EXPECT_TRUE(selection().empty());
}

TEST_P(Selecting, IgnoresAPressOnAPanel) {
  input.is_over_view = false;
  press(at(0, 0.5, 0));
  input.is_over_view = true;
  wait(frame);
  release();
  EXPECT_TRUE(selection().empty());
}

TEST_P(Selecting, GoesThroughATriggerAtTheSecondClick) {
  const Item box = add_box(at(3, 0, 0), {2, 2, 2});
  const Item trigger =
      add({.shape = BoxShape{Vec3{2.5, 5, 2.5} * body}, .position = at(3, 0, 0), .role = Role::trigger});
  tools.set_tool(Tool::move);
  click(at(3.8, 1.8, -0.8));
  EXPECT_EQ(selection(), std::vector{trigger});
  click(at(3.8, 1.8, -0.8));
  EXPECT_EQ(selection(), std::vector{box});
}

TEST_P(RandomInput, LeavesALevelThatUndoesToTheFirstAndARenderSceneThatCanBeDrawn) {
  const std::string first = text();
  for (const Prefab prefab : {Prefab::box, Prefab::sphere, Prefab::platform, Prefab::checkpoint, Prefab::intent}) {
    ASSERT_FALSE(editor::add(document, prefab, at(static_cast<int>(prefab) % 5 - 2, 0, 1)));
  }
  settings.aids = {true, true, true, true, true};
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto one_in = [&](unsigned count) { return random() % count == 0; };
  const auto up_to = [&](unsigned count) { return static_cast<double>(random() % count); };
  for (int moment = 0; moment < 1500; ++moment) {
    input.pointer = {640 + up_to(300) - 150, 360 + up_to(300) - 150};
    input.left ^= one_in(3);
    input.middle = one_in(40);
    input.shift = one_in(6);
    input.control = one_in(6);
    settings.snapping.aligns_to_normal = one_in(2);
    settings.brush.sculpt = static_cast<Brush>(random() % 6);
    tools.update(input, up_to(100) / 1000);
    if (one_in(20)) tools.set_tool(static_cast<Tool>(random() % 7));
    if (one_in(8)) tools.type("0123.-xyz\b\n"[random() % 11]);
    if (one_in(30)) tools.cancel();
    if (one_in(60)) document.undo();
    if (one_in(200)) static_cast<void>(remove_selection(document));
    if (one_in(20)) tools.frame_selection();
    if (!one_in(15)) continue;
    const std::vector<viewer::Line> lines = render_scene().lines;
    ASSERT_TRUE(std::ranges::all_of(lines, [](const viewer::Line& line) { return is_finite(line.to - line.from); }));
    ASSERT_NE(tools.hint(), "");
  }
  release();
  EXPECT_FALSE(document.is_in_transaction());
  EXPECT_GT(undo_all(), 10);
  EXPECT_EQ(text(), first);
}

}  // namespace camera_and_selection_test
}  // namespace surefoot::editor
