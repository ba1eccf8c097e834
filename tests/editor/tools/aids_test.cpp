#include <algorithm>

#include "editor/model/commands.hpp"
#include "editor/tools/jump_arc.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tool_fixture.hpp"
#include "surefoot/game.hpp"

namespace surefoot::editor {
namespace aids_test {

class Aids : public ToolTest {
 protected:
  [[nodiscard]] testing::AssertionResult says(const std::string& part) const {
    return (label_text().find(part) != std::string::npos ? testing::AssertionSuccess() : testing::AssertionFailure())
           << "the labels are:\n"
           << label_text();
  }

  /// The distance from a point to the nearest end of a line of that color, in character heights.
  [[nodiscard]] static double gap_to(const viewer::RenderScene& shown, const viewer::Color& color, const Vec3& place) {
    double least = infinity;
    for (const viewer::Line& line : shown.lines) {
      if (line.color == color) least = std::min(least, length(line.to - place));
    }
    return least / shown.body_height;
  }

  /// The game's player runs along +X and jumps. The ruler is then drawn from its take-off.
  void expect_the_arc_of_the_game() {
    Game game = Game::start(level()).value();
    PlayerInput input;
    input.move = {1, 0, 0};
    for (int tick = 0; tick < game.tick_rate() / 3; ++tick) game.tick(input);
    const Vec3 start = game.player().position;
    const Vec3 take_off = scene.pick_solid(start + Vec3{0, body, 0}, {0, -1, 0})->point;
    tools.set_tool(Tool::ruler);
    drag(take_off, scene.pick_solid(start + Vec3{0.5, 1, 0} * body, {0, -1, 0})->point);
    settings.aids.jump = true;
    const viewer::RenderScene shown = render_scene();
    input.jump = true;
    int ticks = 0;
    do {
      game.tick(input);
      EXPECT_LT(gap_to(shown, colors::good, game.player().position), 0.015) << "at tick " << ticks;
    } while (!game.player().grounded && ++ticks < 200 && !HasFailure());
    EXPECT_GT(ticks, 8);
    tools.clear_line(Tool::ruler);
  }
};
INSTANTIATE_TEST_SUITE_P(Sizes, Aids, all_scales(), testing::PrintToStringParamName());

TEST_P(Aids, MeasureInMetresAndBodiesWithoutAnEdit) {
  add_box(at(2, 0, 2), {2, 3, 2});
  tools.set_tool(Tool::ruler);
  drag(at(-2, 0, 2), at(2, 3, 2));
  EXPECT_TRUE(says(format_units(5 * body, body) + ", 5 bodies"));
  EXPECT_TRUE(says(format_units(4 * body, body) + " across, " + format_units(3 * body, body) + " up, 36.9°"));

  input.shift = true;
  drag(at(2, 3, 2), at(-2, 2, 2));
  EXPECT_EQ(label_text(), format_units(2 * body, body) + ", 2 bodies\n");
  press(at(0, 0, -2));
  slide({100, 600});
  tools.cancel();
  release();
  EXPECT_TRUE(says(", 2 bodies"));
  click(at(0, 0, -2));
  EXPECT_EQ(label_text(), "");
  EXPECT_EQ(undo_all(), 1);
}

TEST_P(Aids, DrawTheJumpThatTheGamePlays) { expect_the_arc_of_the_game(); }

TEST_P(Aids, DrawTheJumpOfAnyControllerAtAnyTickRate) {
  edit(SetSettings{{.tick_rate = 30}});
  edit(Splice<LevelCharacter>{0, 1, {{.name = "hero", .height = body, .mover = CharacterMover::probes}}});
  expect_the_arc_of_the_game();
}

TEST_P(Aids, DrawTheJumpUpASlopeAndUnderACeiling) {
  const Vec3 foot = Vec3{16.3, 0, 16} * body;
  edit(SpliceStrokes{0, {0, 0, {{Brush::ramp, foot, foot + Vec3{6, 2, 0} * body, 2 * body}}}});
  expect_the_arc_of_the_game();
  add_box(at(1.7, 1.65, 0), {2, 0.05, 0.3});
  expect_the_arc_of_the_game();
}

TEST_P(Aids, DrawTheJumpFromABeltThatSlowsTheRun) {
  LevelObject floor = object(ground);
  floor.surface = {.speed_scale = 0.5, .velocity = Vec3{body, 0, 0}};
  edit(Splice<LevelObject>{ground.index, 1, {floor}});
  expect_the_arc_of_the_game();
}

TEST_P(Aids, DrawAJumpForEachAbility) {
  const CharacterSettings hero = CharacterSettings::for_height(body);
  LevelCharacter athlete{.name = "hero", .height = body, .sprint_speed = 2 * hero.run_speed, .air_jumps = 2};
  athlete.dash = LevelDash{.distance = 2 * body};
  edit(Splice<LevelCharacter>{0, 1, {athlete}});
  const ToolContext context{.document = document, .scene = scene, .character = settings_of(athlete)};
  const CharacterState start = place(scene.world(), context.character, at(0, 0, -15));
  const auto reach = [&](const JumpPlan& plan) {
    return (running_jump(context, start, plan).path.back().z - start.position.z) / body;
  };
  const double plain = reach({});
  EXPECT_NEAR(reach({.sprints = true}), 2 * plain, 0.05);
  EXPECT_NEAR(reach({.air_jumps = 2, .air_jump_height = 0}), 3 * plain, 0.3);
  EXPECT_NEAR(reach({.dashes = true}), plain + 2, 0.1);
  EXPECT_NEAR(rise_of(context, running_jump(context, start, {.air_jumps = 2})), 3 * hero.jump_height, body / 50);

  settings.aids.jump = true;
  tools.set_tool(Tool::ruler);
  drag(at(0, 0, 0), at(0, 0, 5));
  EXPECT_TRUE(says(" short"));
  EXPECT_TRUE(says("sprint: "));
  EXPECT_TRUE(says("sprint + 2 air jumps: gets there"));
  // A jump that ends out of view is labelled too.
  drag(at(0, 0, 5), at(2, 0, 0));
  EXPECT_TRUE(says("sprint + 2 late air jumps + dash: "));
}

TEST_P(Aids, MarkTheHighestLedgeThatIsMantled) {
  edit(
      Splice<LevelCharacter>{0, 1, {{.name = "hero", .height = body, .jump_height = body / 2, .mantle_height = body}}});
  const Item wall = add_box(at(-2, 0, 4), {2, 1.48, 2});
  settings.aids.jump = true;
  tools.set_tool(Tool::ruler);
  drag(at(-2, 0, 2.4), at(-2, 0, 2.9));
  EXPECT_TRUE(says("mantles after"));
  edit(SetPose{wall.index, at(-2, 0.05, 4)});
  EXPECT_FALSE(says("mantles after"));
  EXPECT_TRUE(says("mantle: a ledge " + format_units(1.5 * body, body) + " high"));
}

TEST_P(Aids, EndAJumpInWaterForAsLongAsItIsThere) {
  const Item pool = add({.shape = BoxShape{Vec3{2, 4, 2} * body}, .position = at(-2, 0, 4), .role = Role::water});
  settings.aids.jump = true;
  tools.set_tool(Tool::ruler);
  drag(at(-2, 0, 2), at(-2, 0, 2.9));
  EXPECT_TRUE(says("swims after"));
  EXPECT_FALSE(scene.pick_solid(at(-2, 1, 0), {0, 0, 1}));
  edit(SetPose{pool.index, at(5, 0, 4)});
  EXPECT_FALSE(says("swims"));
  document.undo();
  EXPECT_TRUE(says("swims after"));
  document.undo();
  EXPECT_FALSE(says("swims"));
}

TEST_P(Aids, DrawTheFlightFromASelectedLaunchPadThatTheGamePlays) {
  ASSERT_FALSE(tools.add_prefab(Prefab::launch_pad, at(0, 0, 0)));
  tools.look_at(at(0, 1, 1));
  const viewer::RenderScene shown = render_scene();
  EXPECT_TRUE(says("launch: lands after"));
  Game game = Game::start(level()).value();
  double top = 0;
  for (int tick = 0; tick < 200 && (top < body || !game.player().grounded); ++tick) {
    game.tick({});
    top = std::max(top, game.player().position.y - at(0, 0, 0).y);
  }
  EXPECT_NEAR(top / body, 3, 0.05);
  EXPECT_LT(gap_to(shown, colors::good, game.player().position), 0.02);
  document.select({});
  EXPECT_EQ(label_text(), "");
}

TEST_P(Aids, SayWhetherAGapCanBeJumpedAsThePlatformIsMoved) {
  add_box(at(-2, 0, 2), {2, 1, 2});
  const Item far = add_box(at(1, 0, 2), {2, 1, 2});
  settings.aids.jump = true;
  tools.set_tool(Tool::ruler);
  drag(at(-1.1, 1, 2), at(0.2, 1, 2));
  EXPECT_TRUE(says("to spare"));
  edit(SetPose{far.index, at(3, 0, 2)});
  drag(at(0.2, 1, 2), at(2.2, 1, 2));
  EXPECT_TRUE(says(" short"));
}

TEST_P(Aids, StandAFigureAtThePointerWithItsStepHeight) {
  const CharacterSettings hero = CharacterSettings::for_height(body);
  point(pixel(at(2, 0, 1)));
  const std::size_t props = render_scene().instances.size();
  settings.aids.figure = true;
  EXPECT_EQ(render_scene().instances.size(), 2 * props);
  EXPECT_TRUE(says("steps " + format_units(hero.step_height, body)));
  EXPECT_NEAR(gap_to(render_scene(), colors::path, at(2, 0, 1) + Vec3{0, hero.step_height, 0}), 1.0 / 3, 0.01);

  add_box(at(2, 0.5, 2), {3, 2, 3});
  point(pixel(at(2, 1.5, 0.5)));
  EXPECT_TRUE(says("no footing"));
  input.is_over_view = false;
  wait(frame);
  EXPECT_EQ(label_text(), "");
}

TEST_P(Aids, ShowSlopesByTheHerosLimitAndHitShapes) {
  edit(Splice<LevelCharacter>{0, 1, {{.name = "hero", .height = body, .max_slope = 33}}});
  add({.shape = SphereShape{body}, .position = at(2, 1, 0), .role = Role::hazard});
  const viewer::RenderScene plain = render_scene();
  EXPECT_LT(plain.slope_limit, 0);
  settings.aids.slopes = settings.aids.hit_shapes = true;
  EXPECT_EQ(render_scene().slope_limit, 33);
  EXPECT_GT(render_scene().lines.size(), plain.lines.size());
}

TEST_P(Aids, OutlineTheTrianglesAtThePointer) {
  ASSERT_FALSE(editor::add(document, Prefab::ramp, at(5, 0, 2)));
  tools.set_tool(Tool::ruler);
  document.select({});
  settings.aids.hit_shapes = true;
  point(pixel(at(-3, 0, 0)));
  const std::size_t elsewhere = render_scene().lines.size();
  point(pixel(at(5, 0.2, 2)));
  EXPECT_GT(render_scene().lines.size(), elsewhere);
}

TEST_P(Aids, KeepTheLevelsFogNearItAndThinItFromAfar) {
  EXPECT_DOUBLE_EQ(render_scene().atmosphere.fog_distance, 150 * body);
  point(pixel(at(0, 0, 1)));
  turn_wheel(-20);
  const viewer::RenderScene afar = render_scene();
  ASSERT_GT(length(afar.view.eye - at(0, 0, 0)), 300 * body);
  EXPECT_GT(afar.atmosphere.fog_distance, 4 * length(afar.view.eye - at(0, 0, 0)));
  settings.aids.fog = false;
  EXPECT_EQ(render_scene().atmosphere.fog_distance, infinity);
}

TEST_P(Aids, SayWhatHidesALandmarkFromTheHerosEyes) {
  add({.shape = SphereShape{body / 4}, .position = at(-3, 0.9, 4), .role = Role::goal});
  add({.shape = BoxShape{Vec3{1, 2, 0.2} * body}, .position = at(-3, 0.5, 0), .role = Role::trigger});
  const Item wall = add_box(at(-3, 0, 1), {1, 0.8, 0.2});
  tools.set_tool(Tool::sight);
  drag(at(-3, 0, -2), at(-3, 0.9, 4));
  EXPECT_TRUE(says("in sight"));
  tools.set_tool(Tool::move);
  edit(SetPose{wall.index, at(-3, 0.3, 1)});
  EXPECT_TRUE(says("hidden by " + object(wall).name));

  // Occlusion uses the render meshes, not the collision shapes.
  LevelObject tree = object(wall);
  tree.position = at(-3, 0, 1);
  tree.look = LevelLook{.parts = {{.shape = SphereShape{body / 2}, .position = Vec3{0, body, 0}}}};
  edit(Splice<LevelObject>{wall.index, 1, {tree}});
  EXPECT_TRUE(says("hidden by"));

  tools.look_along_sight();
  EXPECT_TRUE(is_near(render_scene().view.eye, at(-3, 0.9, -2), body / 50));
  EXPECT_LT(pixels_between(pixel(at(-3, 0.9, 4)), {640, 360}), 40);
}

TEST_P(Aids, TryALandmarkThatIsClickedFromTheStart) {
  tools.set_tool(Tool::sight);
  click(at(0, 0, 8));
  EXPECT_TRUE(says("in sight"));
  edit(SpliceStrokes{0, {0, 0, {{Brush::raise, Vec3{16, 0, 20} * body, {}, body, body}}}});
  EXPECT_TRUE(says("hidden by ground"));
}

}  // namespace aids_test
}  // namespace surefoot::editor
