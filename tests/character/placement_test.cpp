// Placing, being pushed out, being stuck and respawning.

#include <array>

#include "support/player.hpp"

namespace surefoot::tests {
namespace placement_test {

constexpr double dt = 1.0 / 60;

TEST(Placing, OnWalkableGroundStartsGroundedAndAtRest) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.at = {2, 0, 3}});
    EXPECT_TRUE(player.now().grounded);
    EXPECT_EQ(player.now().velocity, Vec3{});
    EXPECT_TRUE(is_near(player.now().position, {2, 0, 3}, 2 * skin));
    EXPECT_EQ(player.hold(0.2).count(EventType::landed), 0);
  }
}

TEST(Placing, InTheAirLeavesTheBodyThere) {
  const CharacterState state = place(build_world(flat_ground()), nimble, {1, 0.2, 3});
  EXPECT_FALSE(state.grounded || state.stuck);
  EXPECT_EQ(state.position, (Vec3{1, 0.2, 3}));
  const Capsule body = body_of(nimble, state);
  EXPECT_TRUE(is_near(body.a, {1, 0.5, 3}, 1e-12));
  EXPECT_TRUE(is_near(body.b, {1, 1.7, 3}, 1e-12));
  EXPECT_EQ(body.radius, radius);
}

TEST(Placing, InAWallPushesOutTheShortWay) {
  const NamedScenes walls{{"box", block({0, 0, -9}, {4, 9, 9})},
                          {"closed mesh", mesh_block({0, 0, -9}, {4, 9, 9})},
                          {"mirrored mesh", placed(mesh_block({-1, 0, -9}, {0, 9, 9}), {.scale = {-4, 1, 1}})},
                          {"ball", ball({2, 4, 0}, 2)},
                          {"capsule", pole({2, 0, 0}, {2, 9, 0}, 2)}};
  for (const auto& [view, wall, x] : Cases(views(), walls, Numbers{-0.29, -0.05, 0, 0.1})) {
    const Player player(view, wall.scene, {.at = {x, 3, 0}});
    EXPECT_FALSE(player.now().stuck);
    EXPECT_TRUE(is_near(player.now().position, {-radius - skin, 3, 0}, 2 * skin));
  }
}

TEST(Placing, AcrossASheetPushesOutOnTheNearerSide) {
  for (const auto& [view, side] : Cases(views(), Numbers{-1, 1})) {
    const Player player(view, flat_ground() + extruded({{0, 0}, {0, 9}}), {.at = {0.05 * side, 0, 0}});
    EXPECT_TRUE(is_near(player.now().position, {radius * side, 0, 0}, 3 * skin));
  }
}

TEST(Placing, SunkInTheGroundLiftsTheBodyOntoIt) {
  const NamedScenes grounds{
      {"box", flat_ground()}, {"grid", tiled_ground(Tiling::grid, 2)}, {"boxes", tiled_ground(Tiling::boxes, 2)}};
  for (const auto& [view, ground, depth] : Cases(views(), grounds, Numbers{0.01, 0.25, 0.45})) {
    const Player player(view, ground.scene, {.at = {0.1, -depth, 0.05}});
    EXPECT_TRUE(player.now().grounded);
    EXPECT_TRUE(is_near(player.now().position, {0.1, 0, 0.05}, 2 * skin));
  }
}

TEST(Placing, InACornerPushesOutOfAllItsFaces) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{60, 90, 150})) {
    const Vec3 at{-0.2, -0.1, 0};
    const Vec3 nearest_free{-radius / sin_degrees(degrees / 2), 0, 0};
    const Player player(view, flat_ground() + corner(degrees), {.at = at});
    EXPECT_FALSE(player.now().stuck);
    EXPECT_NEAR(length(player.now().position - at), length(nearest_free - at), 4 * skin);
  }
}

TEST(Placing, WithNoShortWayOutIsStuckAndStaysPut) {
  const NamedScenes traps{{"box", block({-20, -20, -20}, {20, 20, 20})},
                          {"closed mesh", mesh_block({-20, -20, -20}, {20, 20, 20})},
                          {"mirrored mesh", placed(mesh_ball({}, 20), {.scale = {1, -1, 2}})},
                          {"ball", ball({}, 20)},
                          {"slot", block({0.25, -20, -20}, {20, 20, 20}) + block({-20, -20, -20}, {-0.25, 20, 20})}};
  for (const auto& [view, trap] : Cases(views(), traps)) {
    Player player(view, trap.scene);
    const Stretch struggle = player.hold(0.2, running_jump);
    EXPECT_TRUE(struggle.ticks.front().stuck && struggle.last().stuck);
    EXPECT_TRUE(is_near(struggle.end(), {}, 1e-6));
    EXPECT_GE(struggle.count(EventType::stuck), 1);
  }
}

/// Loose leaves that fill a cube about the origin.
Scene bush(int leaves, double half_width) {
  Random random(1);
  TriangleList list;
  for (std::uint32_t leaf = 0; leaf < static_cast<std::uint32_t>(leaves); ++leaf) {
    const Vec3 middle = random.point(half_width);
    for (int corner = 0; corner < 3; ++corner) list.vertices.push_back(middle + random.point(0.1));
    list.triangles.push_back({3 * leaf, 3 * leaf + 1, 3 * leaf + 2});
  }
  return {{{list}}};
}

TEST(Placing, AmongThousandsOfLeavesEndsClearOfThemAllOrStuck) {
  const World world = build_world(bush(5000, 2.5));
  EXPECT_TRUE(place(world, nimble, {0, -0.9, 0}).stuck);
  for (const double z : {-1, 0, 1}) {
    const CharacterState body = place(world, nimble, {2.5, -0.9, z});
    EXPECT_FALSE(body.stuck);
    EXPECT_TRUE(is_near(body.position, {2.85, -0.9, z}, 0.25));
    std::array<WorldSeparation, 1> found;
    EXPECT_EQ(world.overlap(body_of(nimble, body), found), 0U);
  }
}

TEST(Placing, InARoomOrInTheHoleOfARingIsFree) {
  const NamedScenes places{{"room", inside_out(mesh_block({-5, 0, -5}, {5, 4, 5}))},
                           {"ring", flat_ground() + mesh_ring(6, 2)}};
  for (const auto& [view, where] : Cases(views(), places)) {
    EXPECT_NEAR(Player(view, where.scene).hold(0.5, forward).end().x, 2, 0.01);
  }
}

TEST(Placing, InAHollowMeshIsFreeButKeptIn) {
  World world;
  world.add(shape_of(mesh_block({-5, 0, -5}, {5, 9, 5}).solids[0]), {}, {.hollow = true}).value();
  CharacterState state = place(world, nimble, {0, 3, 0});
  Scratch scratch;
  for (int tick = 0; tick < 120; ++tick) step(world, nimble, state, forward, dt, scratch);
  EXPECT_TRUE(is_near(state.position, {5 - radius, 0, 0}, 3 * skin));
}

TEST(Placing, WithBadArgumentsIsStuck) {
  const World world;
  EXPECT_TRUE(place(world, nimble, {not_a_number, 0, 0}).stuck);
  EXPECT_TRUE(place(world, nimble, {}, {}).stuck);
  EXPECT_TRUE(place(world, {.height = -1}, {}).stuck);
}

TEST(AChangedWorld, TrapsFreesPushesAndDropsABody) {
  World world = build_world(flat_ground());
  const ObjectId ground = world.objects()[0];
  CharacterState state = place(world, nimble, {});
  Scratch scratch;
  step(world, nimble, state, idle, dt, scratch);

  const ObjectId rock = world.add(shape_of(mesh_block({-20, -20, -20}, {20, 20, 20}).solids[0])).value();
  step(world, nimble, state, idle, dt, scratch);
  EXPECT_TRUE(state.stuck);

  EXPECT_FALSE(world.set_transform(rock, {.position = {20.2, 0, 0}}).has_value());
  step(world, nimble, state, idle, dt, scratch);
  EXPECT_FALSE(state.stuck);
  EXPECT_TRUE(is_near(state.position, {-0.1, 0, 0}, 3 * skin));
  EXPECT_LT(length(state.velocity), 1e-6) << "the push became speed";

  world.remove(ground);
  for (int tick = 0; tick < 30; ++tick) step(world, nimble, state, idle, dt, scratch);
  EXPECT_FALSE(state.grounded);
  EXPECT_NEAR(state.position.y, -2.5, 0.2);
}

TEST(Filters, LetABodyThroughOtherLayersAndOneIgnoredObject) {
  World world = build_world(flat_ground());
  const Box wall{.size = {0.2, 9, 9}};
  world.add(wall, {.position = {0, 0, 0}}, {.layers = 2}).value();
  const ObjectId ignored = world.add(wall, {.position = {2, 0, 0}}).value();
  world.add(wall, {.position = {4, 0, 0}}, {.layers = 6}).value();
  const CharacterSettings settings{.filter = {.layers = 5, .ignore = ignored}};
  CharacterState state = place(world, settings, {});
  Scratch scratch;
  for (int tick = 0; tick < 90; ++tick) step(world, settings, state, forward, dt, scratch);
  EXPECT_TRUE(is_near(state.position, {3.9 - radius, 0, 0}, 3 * skin));
}

TEST(Falling, BelowTheLevelRespawnsAtRest) {
  std::vector<View> upright = views();
  std::erase_if(upright, [](const View& view) { return view.direction({0, 1, 0}).y < 0.999; });
  for (const auto& [view] : Cases(upright)) {
    Player player(view, flat_ground(1), {.at = {0.2, 0, 0.3}, .settings = {.kill_y = -3}});
    player.hold_until_grounded(false, forward);
    const Stretch fall = player.hold(2);
    EXPECT_EQ(fall.count(EventType::respawn), 1);
    EXPECT_GE(fall.lowest(), -3);
    EXPECT_TRUE(fall.last().grounded);
    EXPECT_TRUE(is_near(fall.end(), {0.2, 0, 0.3}, 2 * skin));
  }
}

}  // namespace placement_test
}  // namespace surefoot::tests
