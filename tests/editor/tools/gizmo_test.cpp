#include "editor/model/commands.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tool_fixture.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace gizmo_test {

/// A box is selected.
class GizmoDrags : public ToolTest {
 protected:
  GizmoDrags() { document.select({box}); }

  [[nodiscard]] Vec3 position() const { return object(box).position.value_or(Vec3{}); }
  void grab(const Vec3& way) { press(on_handle(home, way)); }
  void pull(const Vec3& way, const Vec3& by) { drag(on_handle(home, way), on_handle(home, way) + by * body); }

  const Vec3 home = at(2, 0, 0);
  const Item box = add_box(home);
};
INSTANTIATE_TEST_SUITE_P(Sizes, GizmoDrags, all_scales(), testing::PrintToStringParamName());

TEST_P(GizmoDrags, MovesAlongAnArrowAsOneUndoEntry) {
  const std::string before = text();
  pull({0.8, 0, 0}, {1.5, 0, 0});
  EXPECT_NEAR(position().x, home.x + 1.5 * body, body / 100);
  EXPECT_EQ(position().y, home.y);
  EXPECT_EQ(position().z, home.z);
  EXPECT_LE(io::format_number(position().x).size(), GetParam().origin == Vec3{} ? 5U : 11U);
  EXPECT_TRUE(scene.world().object_at(at(3.5, 0.5, 0)));
  EXPECT_EQ(document.undo_name(), "Move");
  document.undo();
  EXPECT_EQ(text(), before);
}

TEST_P(GizmoDrags, MovesOnAPlaneAndSnapsToTheGridUnlessControlIsDown) {
  settings.snapping.to_grid = true;
  const double step = settings.snapping.grid_step;
  EXPECT_NEAR(step / body, 0.25, 0.1);
  const Vec3 wanted = home + Vec3{1.13, 0, -0.57} * body;
  pull({-0.4, 0, -0.4}, {1.13, 0, -0.57});
  EXPECT_EQ(position(), (Vec3{snapped(wanted.x, step), home.y, snapped(wanted.z, step)}));
  document.undo();
  input.control = true;
  pull({-0.4, 0, -0.4}, {1.13, 0, -0.57});
  EXPECT_TRUE(is_near(position(), wanted, body / 100));
}

TEST_P(GizmoDrags, SetsAnObjectOnTheSurfaceUnderThePointer) {
  add_box(at(-2, 0, 2), {2, 1.5, 2});
  drag(home, at(-2, 1.5, 2));
  EXPECT_TRUE(is_near(position(), at(-2, 1.5, 2), body / 100));
  EXPECT_NEAR(position().y, at(0, 1.5, 0).y, body / 1e4);
  drag(position(), at(-2, 0.8, 1));
  EXPECT_NEAR(position().z, at(0, 0, 0.5).z, body / 1000);
}

TEST_P(GizmoDrags, AlignsAnObjectToASlopeIfAsked) {
  add({.shape = BoxShape{Vec3{3, 0, 3} * body}, .position = at(-2, 1, 2), .rotation = Vec3{-20, 0, 0}});
  settings.snapping.aligns_to_normal = true;
  drag(home, at(-2, 1, 2));
  EXPECT_EQ(object(box).rotation, (Vec3{-20, 0, 0}));
  EXPECT_TRUE(is_near(position(), at(-2, 1, 2), body / 50));
}

TEST_P(GizmoDrags, TakesATypedDistanceAlongATypedAxis) {
  grab({0.8, 0, 0});
  type("z-1.259\b\n");
  EXPECT_TRUE(is_near(position(), home + Vec3{0, 0, -1.25}, 1e-9));
  slide({100, 100});
  release();
  EXPECT_TRUE(is_near(position(), home + Vec3{0, 0, -1.25}, 1e-9));
  EXPECT_FALSE(tools.type('1'));
}

TEST_P(GizmoDrags, IsCancelledByEscape) {
  const std::string before = text();
  grab({0, 0.8, 0});
  slide(pixel(at(2, 3, 0)));
  EXPECT_GT(position().y, home.y + body);
  EXPECT_TRUE(tools.cancel());
  slide(pixel(at(2, 2, 0)));
  release();
  EXPECT_EQ(text(), before);
  EXPECT_TRUE(scene.world().object_at(at(2, 0.5, 0)));
  EXPECT_EQ(undo_all(), 1);
  EXPECT_FALSE(tools.cancel());
}

TEST_P(GizmoDrags, LetsGoOfAnObjectThatIsDeletedInTheDrag) {
  grab({0, 0.8, 0});
  slide(pixel(at(2, 3, 0)));
  ASSERT_FALSE(remove_selection(document));
  slide(pixel(at(2, 2, 0)));
  EXPECT_FALSE(document.is_in_transaction());
  EXPECT_EQ(level().objects.size(), 1U);
}

TEST_P(GizmoDrags, TurnsInStepsOrByATypedAngle) {
  tools.set_tool(Tool::turn);
  const auto on_ring = [&](double angle) { return on_handle(home, {sin_degrees(angle), 0, cos_degrees(angle)}); };
  drag(on_ring(215), on_ring(262));
  EXPECT_EQ(object(box).rotation, (Vec3{0, 45, 0}));
  EXPECT_EQ(position(), home);
  press(on_ring(215));
  type("-45\n");
  EXPECT_FALSE(object(box).rotation);
}

TEST_P(GizmoDrags, TurnsAGroupAboutItsMiddle) {
  document.select({box, {ItemKind::player}});
  tools.set_tool(Tool::turn);
  press(on_handle(at(1, 0, 0), {sin_degrees(215), 0, cos_degrees(215)}));
  type("90\n");
  EXPECT_TRUE(is_near(position(), at(1, 0, -1), body / 1000));
  EXPECT_TRUE(is_near(level().player.position.value(), at(1, 0, 1), body / 1000));
  EXPECT_EQ(level().player.facing, 90);
}

TEST_P(GizmoDrags, MovesAlongLocalAxesIfAsked) {
  edit(SetPose{box.index, home, Vec3{0, 90, 0}});
  settings.has_local_axes = true;
  grab({0, 0, -0.8});
  type("2\n");
  EXPECT_TRUE(is_near(position(), home + Vec3{0, 0, -2}, body / 1000));
}

TEST_P(GizmoDrags, ScalesAlongAnAxisOrEvenlyAndKeepsABallRound) {
  tools.set_tool(Tool::scale);
  settings.snapping.to_scales = true;
  drag(on_handle(home, {0, 0.9, 0}), on_handle(home, {0, 1.75, 0}));
  EXPECT_EQ(object(box).scale, (Vec3{1, 2, 1}));
  grab({});
  type("0.5\n");
  release();
  EXPECT_EQ(object(box).scale, (Vec3{0.5, 1, 0.5}));

  const Item ball = add({.shape = SphereShape{body / 2}, .position = home});
  document.select({ball});
  grab({0, 0.9, 0});
  type("3\n");
  EXPECT_EQ(object(ball).scale, (Vec3{3, 3, 3}));
  EXPECT_TRUE(tools.take_rejections().empty());
}

TEST_P(GizmoDrags, SaysWhyAnEditIsRefused) {
  grab({0.8, 0, 0});
  type("9999999999999999");
  EXPECT_FALSE(tools.take_rejections().empty());
  EXPECT_FALSE(validate(level()));
}

TEST_P(GizmoDrags, DragsThePointOfAPathEvenWhereItLiesOnAnArrow) {
  LevelObject lift = object(box);
  const Vec3 top = on_handle(home, {0, 0.9, 0});
  lift.motion = PathMotion{{{top - home}}, body};
  edit(Splice<LevelObject>{box.index, 1, {lift}});
  document.select({box});
  const Vec3 wanted = top + render_scene().view.right * body;
  drag(top, wanted);
  EXPECT_EQ(selection(), (std::vector<Item>{{ItemKind::waypoint, box.index, 0}}));
  EXPECT_EQ(position(), home);
  EXPECT_TRUE(is_near(home + path_of(object(box))->waypoints[0].offset, wanted, body / 50));
  document.undo();
  EXPECT_EQ(object(box), lift);
}

TEST_P(GizmoDrags, CarriesTheSpawnOfACheckpoint) {
  const Item flag = add({.shape = SphereShape{body}, .position = home, .role = Role::checkpoint, .spawn = at(3, 0, 0)});
  document.select({flag});
  grab({0, 0.8, 0});
  type("1\n");
  EXPECT_TRUE(is_near(object(flag).spawn.value(), at(3, 0, 0) + Vec3{0, 1, 0}, body / 1e6));
}

TEST(RoundedNumbers, ReadAsTheyWouldBeTyped) {
  EXPECT_EQ(round_to_unit(0.1 + 0.2, 0.004), 0.3);
  EXPECT_EQ(snapped(0.71, 0.1), 0.7);
  EXPECT_EQ(round_to_digits(12345.6, 3), 12300);
  EXPECT_EQ(round_to_digits(0, 3), 0);
  EXPECT_EQ(nice_number(0.45), 0.5);
  EXPECT_EQ(nice_number(7.5), 10);
}

TEST(RoundedNumbers, GiveBackTheEulerAnglesOfARotation) {
  for (const Vec3& degrees : {Vec3{10, 20, 30}, {90, 40, 15}, {-90, 0, 0}, {135, -170, 5}, {0, 270, 0}}) {
    EXPECT_EQ(euler_degrees_of(Rotation::from_degrees(degrees), degrees), degrees);
  }
}

}  // namespace gizmo_test
}  // namespace surefoot::editor
