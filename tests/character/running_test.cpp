// Level ground, seams, walls and corners.

#include "support/player.hpp"

namespace surefoot::tests {
namespace running_test {

NamedScenes floors() {
  return {{"boxes", tiled_ground(Tiling::boxes)},
          {"separate quads", tiled_ground(Tiling::separate_quads)},
          {"grid", tiled_ground(Tiling::grid)},
          {"T-junctions", tiled_ground(Tiling::t_junctions)},
          {"slivers", tiled_ground(Tiling::slivers)}};
}

Scene sheet_at(double x) { return quad({x, -1, -200}, {x, -1, 200}, {x, 8, 200}, {x, 8, -200}); }

/// Each has its face at x = 10.
NamedScenes walls() {
  return {{"sheet", sheet_at(10)},
          {"back of a sheet", inside_out(sheet_at(10))},
          {"thin box", block({10, 0, -200}, {10.001, 8, 200})},
          {"mirrored mesh", placed(mesh_block({-6, 0, -1}, {-5, 1, 1}), {.scale = {-2, 8, 200}})}};
}

TEST(FlatGround, OfAnySizeIsRunOnAtFullSpeedAndSteadyHeight) {
  for (const auto& [view, half, mesh] : Cases(views(), Numbers{5, 500, 20'000}, std::vector{false, true})) {
    Player player(view, mesh ? extruded({{-half, 0}, {half, 0}}, half) : flat_ground(half));
    player.hold(0.1);
    const double rest = player.now().position.y;
    EXPECT_TRUE(rest > 0 && rest < 1.1 * skin) << rest;
    for (int degrees = 0; degrees < 360; degrees += 24) {
      const Stretch run = player.hold(0.1, heading(degrees));
      ASSERT_LT(run.stride_error(heading(degrees).move * (4.0 / 60)), 0.005) << degrees;
      ASSERT_EQ(run.ticks_in_air(), 0);
      ASSERT_NEAR(run.end().y, rest, skin / 25);
    }
  }
}

TEST(Seams, CostNoSpeedAndNoHeight) {
  for (const auto& [view, floor, degrees, speed] : Cases(views(), floors(), Numbers{0, 27, 45, 90}, Numbers{4, 90})) {
    Player player(view, floor.scene, {.speed = speed});
    player.hold(0.1);
    const Stretch run = player.hold(6 / speed, heading(degrees));
    EXPECT_LT(run.stride_error(heading(degrees).move * (speed / 60)), 0.01);
    EXPECT_LT(run.highest() - run.lowest(), skin / 10);
    EXPECT_EQ(run.ticks_in_air(), 0);
  }
}

TEST(Seams, OnASlopeCostNoSpeed) {
  const Rotation tilt = Rotation::about({0, 0, 1}, 30);
  for (const auto& [view, floor, way] : Cases(views(), floors(), Numbers{1, -1})) {
    Player player(view, placed(floor.scene, {.rotation = tilt}), {.at = {0, 0.1, 0.3}});
    player.hold(0.3);
    const Stretch run = player.hold(1.5, {.move = {way, 0, 0}});
    EXPECT_LT(run.stride_error(rotate(tilt, {way * 4 / 60, 0, 0})), 0.01);
    EXPECT_EQ(run.ticks_in_air(), 0);
  }
}

TEST(Seams, InAWallCatchNeitherARunNorAJump) {
  const Transform upright{{0, 0, 1}, Rotation::about({1, 0, 0}, -90)};
  for (const auto& [view, wall] : Cases(views(), floors())) {
    Player player(view, flat_ground() + placed(wall.scene, upright), {.at = {-7, 0, 0.68}});
    Input input{.move = {0.8, 0, 0.6}};
    player.hold(0.2, input);
    EXPECT_LT(player.hold(2, input).stride_error({3.2 / 60, 0, 0}), 0.01);
    input.jump = true;
    const Stretch leap = player.hold(1, input);
    EXPECT_NEAR(leap.highest(), 0.9, 2 * skin);
    EXPECT_NEAR(leap.travel().x, 3.2, 0.032);
    EXPECT_EQ(leap.count(EventType::ceiling), 0);
  }
}

TEST(Seams, DoNotDeflectAFastFall) {
  for (const auto& [view, floor, x] : Cases(views(), floors(), Numbers{0, 0.1, 0.5})) {
    Player player(view, floor.scene, {.at = {x, 200, x}, .rate = 20});
    player.launch({0, -3000, 0});
    const Stretch fall = player.hold(0.1);
    EXPECT_TRUE(fall.last().grounded);
    EXPECT_TRUE(is_near(fall.end(), {x, 0, x}, 1.5 * skin));
  }
}

TEST(Walls, StopADashAtAnySpeed) {
  for (const auto& [view, wall, speed, degrees] : Cases(views(), walls(), Numbers{30, 300, 3000}, Numbers{0, 20})) {
    Player player(view, flat_ground(500) + wall.scene, {.rate = 20, .speed = speed});
    const Stretch dash = player.hold(speed < 100 ? 0.5 : 0.1, heading(degrees));
    EXPECT_NEAR(dash.end().x, 10 - radius - skin, skin);
    EXPECT_LT(dash.highest(), 2 * skin);
    EXPECT_EQ(dash.ticks_in_air(), 0);
  }
}

TEST(Walls, NeverLaunchABodyUpward) {
  const NamedScenes obstacles{{"sheet", sheet_at(3)},
                              {"leaning at 85", ramp(85, 9)},
                              {"leaning at 50", ramp(50, 9)},
                              {"ball", ball({8, 0, 0.5}, 5)},
                              {"leaning pole", pole({3, 0, 0.1}, {5, 8, 0}, 0.4)}};
  for (const auto& [view, obstacle, speed, height] : Cases(views(), obstacles, Numbers{10, 3000}, Numbers{0, 1})) {
    Player player(view, flat_ground(2000) + obstacle.scene, {.at = {0, height, 0}, .rate = 20, .speed = speed});
    EXPECT_LT(player.hold(0.5, forward).highest(), height + 3 * skin);
  }
}

TEST(Walls, AreSlidAlongAtTheSpeedThatIsLeft) {
  for (const auto& [view, wall, degrees, rate] : Cases(views(), walls(), Numbers{5, 60, 89}, Numbers{20, 240})) {
    Player player(view, flat_ground() + wall.scene, {.at = {9.69, 0, 0}, .rate = rate});
    player.hold(0.3, heading(degrees));
    EXPECT_LT(player.hold(0.5, heading(degrees)).stride_error({0, 0, 4 / rate * sin_degrees(degrees)}), 0.01);
  }
}

TEST(Pillars, AreSlidRound) {
  const NamedScenes pillars{{"capsule", pole({2, 0, 0.3}, {2, 4, 0.3}, 0.5)},
                            {"wire", pole({2, 0, 0.1}, {2, 4, 0.1}, 0.001)},
                            {"ball", ball({2, 1, 0.3}, 0.8)},
                            {"edge of a sheet", quad({2, 0, 0.1}, {2, 0, 9}, {2, 4, 9}, {2, 4, 0.1})}};
  for (const auto& [view, pillar, rate] : Cases(views(), pillars, Numbers{20, 240})) {
    const Stretch run = Player(view, flat_ground() + pillar.scene, {.rate = rate}).hold(2, forward);
    EXPECT_GT(run.end().x, 5);
    EXPECT_LT(run.highest(), 2 * skin);
    EXPECT_LT(run.longest_stride(), 1.02 * 4 / rate);
  }
}

TEST(Corners, HoldABodyStillAndLetItGoAtOnce) {
  for (const auto& [view, degrees, speed] : Cases(views(), Numbers{5, 30, 90, 120, 160}, Numbers{4, 300})) {
    const double rest = radius / sin_degrees(degrees / 2);
    Player player(view, flat_ground() + corner(degrees), {.at = {-rest - 2, 0, 0.03}, .speed = speed});
    EXPECT_NEAR(player.hold(1.5, forward).end().x, -rest * (1 + skin / radius), rest * skin / radius);
    const Stretch pressed = player.hold(0.5, forward);
    EXPECT_LT(pressed.wander(), 1e-4);
    EXPECT_EQ(pressed.ticks_in_air(), 0);
    EXPECT_LT(player.hold(1.0 / 60, backward).stride_error({-speed / 60, 0, 0}), 0.01);
  }
}

TEST(Overhangs, AndNarrowGapsHoldABodyStillAndLetItGoAtOnce) {
  const NamedScenes traps{{"shallow wedge", extruded({{0, 2}, {20, 0}})},
                          {"steep overhang", extruded({{1, 3}, {3, 0}})},
                          {"beam", block({2, 1.7, -9}, {3, 3, 9})},
                          {"round beam", pole({2, 1.9, -9}, {2, 1.9, 9}, 0.2)},
                          {"slot", block({2, 0, 0.29}, {3, 3, 9}) + block({2, 0, -9}, {3, 3, -0.29})},
                          {"two poles", pole({2, 0, 0.5}, {2, 3, 0.5}, 0.3) + pole({2, 0, -0.5}, {2, 3, -0.5}, 0.3)}};
  for (const auto& [view, trap, rate] : Cases(views(), traps, Numbers{20, 144})) {
    Player player(view, flat_ground() + trap.scene, {.rate = rate});
    EXPECT_EQ(player.hold(1.5, forward).ticks_in_air(), 0);
    const Stretch pressed = player.hold(0.5, forward);
    EXPECT_LT(pressed.wander(), 1e-4);
    EXPECT_EQ(pressed.ticks_in_air(), 0);
    EXPECT_LT(player.hold(0.25, backward).stride_error({-4 / rate, 0, 0}), 0.01);
  }
}

TEST(Passages, BarelyLargerThanTheBodyAreRunThroughAtFullSpeed) {
  const double side = radius + 2 * skin;
  const Scene tunnel = flat_ground() + block({1, 0, side}, {9, 3, 2}) + block({1, 0, -2}, {9, 3, -side}) +
                       block({1, 1.8 + 3 * skin, -2}, {9, 3, 2});
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 144})) {
    EXPECT_NEAR(Player(view, tunnel, {.rate = rate}).hold(3, forward).end().x, 12, 0.03);
  }
}

TEST(DenseMeshes, AreRunOverAndStopADash) {
  // Thousands of triangles are within reach at once, which is more than any buffer is likely to hold.
  const Scene patch = tiled_ground(Tiling::grid);
  const Scene scene = placed(patch, {.scale = {0.1, 1, 0.1}}) +
                      placed(patch, {{0.7, 0.8, 0}, Rotation::about({0, 0, 1}, 90), {0.1, 1, 0.1}});
  for (const auto& [view, speed] : Cases(views(), Numbers{4, 3000})) {
    const Stretch run = Player(view, scene, {.at = {-0.5, 0, 0}, .speed = speed}).hold(0.25, forward);
    EXPECT_NEAR(run.end().x, 0.7 - radius - skin, skin);
    EXPECT_EQ(run.ticks_in_air(), 0);
  }
}

}  // namespace running_test
}  // namespace surefoot::tests
