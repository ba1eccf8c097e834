// The box body, the kill axis, why a body stops, and debug drawing.

#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <vector>

#include "c/fixture.hpp"

namespace surefoot::tests {
namespace bodies_test {

/// Makes the hero a box that reaches 1 m ahead, and 0.3 m to each side.
void lengthen(CFixture& fixture) {
  EXPECT_OK(surefoot_character_settings_for_height(1.8, SUREFOOT_MOVER_BOX, &fixture.settings));
  fixture.settings.front = 1;
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &fixture.settings));
}

void add_block(const CFixture& fixture, double height) {
  const surefoot_shape block = box_shape({2, height, 8}, {4, height / 2, 0});
  EXPECT_OK(surefoot_world_add(fixture.world, &block, nullptr, nullptr, nullptr));
}

TEST(CBoxBody, MeetsAWallWithItsFrontUnlessItIsHeldToAHeading) {
  for (const bool is_held : {false, true}) {
    CFixture fixture;
    add_block(fixture, 4);
    lengthen(fixture);
    fixture.settings.has_heading = is_held;
    fixture.settings.heading = 180;
    EXPECT_OK(surefoot_character_set_settings(fixture.character, &fixture.settings));
    fixture.step(fixture.run, 64);
    EXPECT_NEAR(fixture.state().position.x, is_held ? 2.7 : 2, 0.01);

    auto read = sized<surefoot_character_settings>();
    EXPECT_OK(surefoot_character_get_settings(fixture.character, &read));
    EXPECT_EQ(read.mover, SUREFOOT_MOVER_BOX);
    EXPECT_EQ(read.has_heading, is_held);
    EXPECT_EQ((std::array{read.front, read.heading}), (std::array{1.0, is_held ? 180.0 : 0.0}));
  }
}

TEST(CBoxBody, ReportsThePitchOfARamp) {
  CFixture fixture;
  lengthen(fixture);
  surefoot_mesh mesh{};
  EXPECT_OK(surefoot_mesh_create_ramp({8, 5, 20}, &mesh));
  const auto ramp = sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_MESH, .mesh = mesh});
  const surefoot_transform ahead{{0, 0, 12}};
  EXPECT_OK(surefoot_world_add(fixture.world, &ramp, &ahead, nullptr, nullptr));
  EXPECT_OK(surefoot_mesh_destroy(mesh));
  fixture.step({.move = {0, 0, 1}}, 96);
  double pitch = 0;
  EXPECT_OK(surefoot_character_get_ground_pitch(fixture.character, fixture.world, &pitch));
  EXPECT_NEAR(pitch, std::atan(0.25) * 180 / std::numbers::pi, 1e-3);
}

TEST(CCharacter, FallsOutAlongTheUpThatItWasPlacedWithUntilItIsGivenAnother) {
  CFixture fixture;
  fixture.settings.kill_y = -1;
  const surefoot_placement z_up{{0, -50, 0}, {0, 0, 1}};
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &fixture.settings));
  EXPECT_OK(surefoot_character_place(fixture.character, fixture.world, &z_up, fixture.scratch));
  EXPECT_EQ(vec3(fixture.state().kill_axis), (Vec3{0, 0, 1}));
  fixture.step({}, 8);
  EXPECT_LT(fixture.state().position.z, -0.05);
  fixture.step({}, 120);
  EXPECT_GT(fixture.state().position.z, -1);

  EXPECT_OK(surefoot_character_set_kill_axis(fixture.character, {2, 0, 0}));
  EXPECT_EQ(vec3(fixture.state().kill_axis), (Vec3{1, 0, 0}));
  fixture.step({}, 64);
  EXPECT_LT(fixture.state().position.z, -2);
}

TEST(CCharacter, SaysWhyItWasStopped) {
  CFixture fixture;
  add_block(fixture, 0.5);
  fixture.settings.step_height = 0.25;
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &fixture.settings));
  surefoot_stop stop{};
  EXPECT_OK(surefoot_character_why_stopped(fixture.character, fixture.world, &stop));
  EXPECT_EQ(stop.object.generation, 0U);
  EXPECT_EQ(name_from(surefoot_stop_describe, &stop), "");

  fixture.step(fixture.run, 64);
  EXPECT_OK(surefoot_character_why_stopped(fixture.character, fixture.world, &stop));
  EXPECT_EQ(stop.reason, SUREFOOT_STOP_HIGH_STEP);
  EXPECT_NEAR(stop.measured, 0.5, 1e-6);
  EXPECT_EQ(name_from(surefoot_stop_describe, &stop), "a step of 0.5, and step_height is 0.25");
}

using Counts = std::map<uint32_t, int>;

Counts lines_by_kind(const surefoot_debug_scene& scene) {
  size_t count = 0;
  EXPECT_OK(surefoot_debug_draw(&scene, nullptr, 0, &count, nullptr, 0, nullptr));
  std::vector<surefoot_debug_line> lines(count);
  EXPECT_OK(surefoot_debug_draw(&scene, lines.data(), lines.size(), &count, nullptr, 0, nullptr));
  Counts counts;
  for (const surefoot_debug_line& line : lines) ++counts[line.kind];
  return counts;
}

TEST(CDebugDrawing, ListsTheSolidsAndSensorsOfARegion) {
  const CFixture fixture;
  auto scene = sized<surefoot_debug_scene>({.layers = 1, .world = fixture.world, .sensors = fixture.sensors});
  EXPECT_EQ(lines_by_kind(scene), (Counts{{SUREFOOT_DEBUG_SOLID, 12}, {SUREFOOT_DEBUG_PICKUP, 12}}));
  surefoot_debug_triangle first{};
  size_t lines = 0, triangles = 0;
  EXPECT_OK(surefoot_debug_draw(&scene, nullptr, 0, &lines, &first, 1, &triangles));
  EXPECT_EQ(triangles, 24U);
  EXPECT_EQ(std::abs(first.a.x), 20);

  scene.has_region = true;
  scene.low = {0, 0.5, -1};
  scene.high = {3, 2, 1};
  EXPECT_EQ(lines_by_kind(scene), (Counts{{SUREFOOT_DEBUG_PICKUP, 12}}));
  scene.layers = 2;
  EXPECT_EQ(lines_by_kind(scene), Counts());
  EXPECT_EQ(surefoot_debug_color(SUREFOOT_DEBUG_HAZARD), 0xff3020U);
  EXPECT_EQ(surefoot_debug_color(256), 0xffffffU);
}

TEST(CDebugDrawing, HasTheSweepsOfOnlyThoseWhoKeepThem) {
  const CFixture fixture;
  const surefoot_character player = fixture.game_state().player;
  for (const bool keeps : {false, true, false}) {
    EXPECT_OK(surefoot_character_keep_sweeps(fixture.character, keeps));
    EXPECT_OK(surefoot_game_keep_sweeps(fixture.game, keeps));
    fixture.step(fixture.run);
    EXPECT_OK(surefoot_game_tick(fixture.game, &fixture.run));
    for (const surefoot_character& body : {fixture.character, player}) {
      Counts counts = lines_by_kind(sized<surefoot_debug_scene>({.characters = &body, .character_count = 1}));
      for (const uint32_t kind : {SUREFOOT_DEBUG_BODY, SUREFOOT_DEBUG_GROUND_CONTACT, SUREFOOT_DEBUG_GROUND_PATH}) {
        EXPECT_GT(counts[kind], 0) << kind;
      }
      EXPECT_EQ(counts[SUREFOOT_DEBUG_FREE_SWEEP] > 0, keeps);
    }
  }
}

}  // namespace bodies_test
}  // namespace surefoot::tests
