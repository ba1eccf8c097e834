#include <array>
#include <cmath>
#include <set>
#include <string>
#include <string_view>

#include "c/fixture.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot::tests {
namespace abilities_test {

/// Expects the C character's last tick to be the C++ one's, and adds the names of its events to `seen`.
void expect_alike(const CFixture& fixture, const CharacterState& state, const StepResult& result,
                  std::set<std::string>& seen) {
  const surefoot_character_state now = fixture.state();
  EXPECT_EQ(vec3(now.position), state.position);
  EXPECT_EQ(vec3(now.ground_velocity), state.ground_velocity);
  EXPECT_EQ(vec3(now.wall.normal), state.wall.normal);
  EXPECT_EQ((std::array{now.step_rise, now.stepped, now.timed_move.time}),
            (std::array{state.step_rise, state.stepped, state.timed_move.time}));
  std::array<surefoot_event, 8> events{};
  std::array<double, 8> speeds{};
  size_t count = 0;
  EXPECT_OK(surefoot_character_get_events(fixture.character, events.data(), events.size(), &count));
  EXPECT_OK(surefoot_character_get_event_speeds(fixture.character, speeds.data(), speeds.size(), &count));
  ASSERT_EQ(count, result.events.size());
  for (size_t at = 0; at < count; ++at) {
    EXPECT_STREQ(surefoot_event_name(events[at].type), name_of(result.events[at].type));
    EXPECT_EQ(speeds[at], result.events[at].speed);
    seen.insert(surefoot_event_name(events[at].type));
  }
}

TEST(CAbilities, GiveTheBitsThatCppDoes) {
  CFixture fixture;
  World world;
  world.add(Box{{40, 1, 40}, {0, -0.5, 0}}, {}, {.surface = {0.5, 0.9, {0, 0, 0.5}}}).value();
  const auto belt = sized<surefoot_surface>({.grip = 0.5, .speed_scale = 0.9, .velocity = {0, 0, 0.5}});
  EXPECT_OK(surefoot_world_set_surface(fixture.world, fixture.floor, &belt));
  for (const surefoot_box& box : {surefoot_box{{8, 0.4, 40}, {6, 0, 0}}, surefoot_box{{1, 20, 40}, {9, 0, 0}}}) {
    world.add(Box{vec3(box.size), vec3(box.center)}).value();
    const surefoot_shape shape = box_shape(box.size, box.center);
    EXPECT_OK(surefoot_world_add(fixture.world, &shape, nullptr, nullptr, nullptr));
  }
  const CharacterSettings settings{.braking_time = 0.4,
                                   .air_drag = 0.1,
                                   .sprint_speed = 7,
                                   .air_jumps = 1,
                                   .dash = DashSettings{2, 0.1, 3},
                                   .wall_jump = WallJumpSettings{4, 1}};
  surefoot_character_settings& same = fixture.settings;
  same.has_braking_time = same.has_air_drag = same.has_dash = same.has_wall_jump = true;
  same.braking_time = 0.4, same.air_drag = 0.1, same.sprint_speed = 7, same.air_jumps = 1;
  same.dash = {2, 0.1, 3}, same.wall_jump = {4, 1};
  same.radius = settings.radius;
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &same));
  EXPECT_OK(surefoot_character_place(fixture.character, fixture.world, &fixture.origin, fixture.scratch));

  CharacterState state = place(world, settings, {});
  Scratch scratch;
  std::set<std::string> seen;
  for (int tick = 0; tick < 320 && !HasFailure(); ++tick) {
    const Input input{.move = {tick < 220 ? 1.0 : 0.0, 0, 0},
                      .jump = tick > 70 && tick < 220 && tick % 40 < 20,
                      .sprint = true,
                      .dash = tick == 50};
    fixture.step({.jump = input.jump, .move = {input.move.x, 0, 0}, .sprint = true, .dash = input.dash});
    expect_alike(fixture, state, step(world, settings, state, input, CFixture::dt, scratch), seen);
    if (state.wall.object) seen.insert("a wall");
    if (state.step_rise > 0) seen.insert("a step");
  }
  EXPECT_EQ(seen, (std::set<std::string>{"a step", "a wall", "dashed", "jumped", "landed"}));
}

TEST(CAbilities, ThatAreOffShowTheirDefaultsAndAreCheckedOnceOn) {
  CFixture fixture;
  surefoot_character_settings& settings = fixture.settings;
  EXPECT_OK(surefoot_character_settings_for_height(0.9, SUREFOOT_MOVER_CAPSULE, &settings));
  EXPECT_EQ((std::array{settings.dash.distance, settings.wall_jump.speed, settings.braking_time, settings.air_drag}),
            (std::array{2.0, 2.5, settings.run_up_time, settings.air_control}));
  settings.dash.time = 0;
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &settings));
  settings.has_dash = true;
  EXPECT_EQ(surefoot_character_set_settings(fixture.character, &settings), SUREFOOT_ERROR_VALUE);
  EXPECT_STREQ(surefoot_error_text(), "surefoot_character_set_settings: dash.time: must be finite and above 0");
  settings.air_jumps = UINT32_MAX;
  EXPECT_EQ(surefoot_character_set_settings(fixture.character, &settings), SUREFOOT_ERROR_VALUE);
  EXPECT_STREQ(surefoot_error_text(), "surefoot_character_set_settings: air_jumps: must be from 0 to 1000");
}

TEST(CCharacters, AreDrivenLaunchedShovedAndTeleported) {
  const CFixture fixture;
  surefoot_drive_request crawl{.velocity = {0, 0, 2}, .has_height = true, .height = 1.2, .forward = {1, 0, 0}};
  EXPECT_OK(surefoot_character_drive(fixture.character, fixture.world, &crawl, 0.5, fixture.scratch));
  EXPECT_NEAR(fixture.state().position.z, 1, 1e-9);
  EXPECT_EQ((std::array{fixture.state().height, fixture.state().facing}), (std::array{1.2, 90.0}));
  crawl.snap = 3;
  EXPECT_EQ(surefoot_character_drive(fixture.character, fixture.world, &crawl, 0.5, fixture.scratch),
            SUREFOOT_ERROR_VALUE);

  const surefoot_timed_move shove{{8, 0, 0}, 0.25};
  EXPECT_OK(surefoot_character_start_move(fixture.character, &shove));
  fixture.step({}, 16);
  EXPECT_NEAR(fixture.state().position.x, 2, 1e-9);

  EXPECT_OK(surefoot_character_launch(fixture.character, {0, 6, 0}));
  fixture.step({});
  EXPECT_EQ(fixture.mode_name(), "air");
  EXPECT_OK(surefoot_character_teleport(fixture.character, fixture.world, {3, 5, 0}, fixture.scratch));
  EXPECT_EQ(vec3(fixture.state().position), (Vec3{3, 5, 0}));
  EXPECT_EQ(vec3(fixture.state().velocity), Vec3{});

  EXPECT_EQ(surefoot_character_jump(fixture.character, 0), SUREFOOT_ERROR_VALUE);
  EXPECT_OK(surefoot_character_jump(fixture.character, 2));
  do fixture.step({});
  while (fixture.state().velocity.y > 0);
  EXPECT_NEAR(fixture.state().position.y, 7, 0.01);
}

TEST(CCharacters, NameWhatPushedThem) {
  const CFixture fixture;
  const surefoot_shape ram = box_shape({1, 4, 4}, {-1, 2, 0});
  const surefoot_transform further{.position = {0.5, 0, 0}};
  surefoot_object pusher{};
  EXPECT_OK(surefoot_world_add(fixture.world, &ram, nullptr, nullptr, &pusher));
  EXPECT_OK(surefoot_world_move_to(fixture.world, pusher, &further));
  fixture.step({});
  EXPECT_EQ(fixture.state().pushed_by.index, pusher.index);
}

TEST(CVolumes, AreListedAndClimbedButMetByNoQuery) {
  const CFixture fixture;
  const surefoot_box box{{1, 6, 0.4}, {0, 3, -0.4}};
  surefoot_object ladder{};
  EXPECT_EQ(surefoot_world_add_volume(fixture.world, SUREFOOT_VOLUME_NONE, &box, nullptr, nullptr, nullptr),
            SUREFOOT_ERROR_VALUE);
  EXPECT_OK(surefoot_world_add_volume(fixture.world, SUREFOOT_VOLUME_LADDER, &box, nullptr, nullptr, nullptr));
  size_t count = 0;
  uint32_t kind = 0;
  EXPECT_OK(surefoot_world_get_volumes(fixture.world, &ladder, 1, &count));
  EXPECT_OK(surefoot_world_get_volume_kind(fixture.world, ladder, &kind));
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(kind, SUREFOOT_VOLUME_LADDER);
  surefoot_hit hit{};
  EXPECT_OK(surefoot_world_cast_ray(fixture.world, {0, 1, 1}, {0, 0, -4}, nullptr, &hit));
  EXPECT_EQ(hit.object.generation, 0U);

  fixture.step({.move = {0, 0, -1}}, 64);
  EXPECT_EQ(fixture.mode_name(), "ladder");
  EXPECT_TRUE(fixture.state().supported && !fixture.state().grounded);
  EXPECT_NEAR(fixture.state().position.y, 2, 0.2);
}

TEST(CMaterials, ComeFromTheObjectOrElseTheTriangle) {
  const CFixture fixture;
  const std::array<double, 12> corners{0, 1, 0, 0, 1, 1, 1, 1, 0, 1, 1, 1};
  const std::array<uint32_t, 6> indices{0, 1, 2, 2, 1, 3};
  const std::array names{"grass", "stone"};
  std::array<uint16_t, 2> of_triangle{0, 2};
  const surefoot_mesh_materials materials{names.data(), names.size(), of_triangle.data()};
  auto shape = sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_MESH});
  EXPECT_EQ(surefoot_mesh_create_with_materials(corners.data(), 4, indices.data(), 2, &materials, &shape.mesh),
            SUREFOOT_ERROR_VALUE);
  of_triangle[1] = 1;
  EXPECT_OK(surefoot_mesh_create_with_materials(corners.data(), 4, indices.data(), 2, &materials, &shape.mesh));
  EXPECT_EQ(name_from(surefoot_mesh_get_material, shape.mesh, 0), "grass");
  EXPECT_OK(surefoot_world_add(fixture.world, &shape, nullptr, nullptr, nullptr));
  EXPECT_OK(surefoot_mesh_destroy(shape.mesh));

  surefoot_hit hit{};
  EXPECT_OK(surefoot_world_cast_ray(fixture.world, {0.9, 3, 0.9}, {0, -4, 0}, nullptr, &hit));
  EXPECT_EQ(name_from(surefoot_world_get_material, fixture.world, hit.object, hit.triangle), "stone");
  EXPECT_EQ(name_from(surefoot_world_get_material, fixture.world, hit.object, SUREFOOT_NONE), "");

  // None of the three setters undoes another's work.
  auto surface = sized<surefoot_surface>({.grip = 0.1, .speed_scale = 1});
  const auto options = sized<surefoot_object_options>({.layers = 2});
  EXPECT_OK(surefoot_world_set_material(fixture.world, hit.object, "ice"));
  EXPECT_OK(surefoot_world_set_surface(fixture.world, hit.object, &surface));
  EXPECT_OK(surefoot_world_set_options(fixture.world, hit.object, &options));
  EXPECT_OK(surefoot_world_get_surface(fixture.world, hit.object, &surface));
  EXPECT_EQ(surface.grip, 0.1);
  EXPECT_EQ(name_from(surefoot_world_get_material, fixture.world, hit.object, hit.triangle), "ice");
}

TEST(CGames, ShowVolumesAndDashesAndSmoothAStepInFirstPerson) {
  constexpr std::string_view text = R"({"format": 1, "player": {"position": [0, 0, 0]},
    "characters": {"hero": {"dash": {}, "camera": {"first_person": true}}}, "objects": [
    {"role": "ladder", "shape": {"type": "box", "size": [1, 1, 1]}, "position": [0, 0, 9]},
    {"role": "water", "shape": {"type": "box", "size": [1, 1, 1]}, "position": [0, 0, -9]},
    {"shape": {"type": "box", "size": [40, 1, 40]}, "position": [0, -0.5, 0]},
    {"shape": {"type": "box", "size": [20, 0.5, 4]}, "position": [11, 0, 0]}]})";
  CFixture fixture;
  surefoot_level_destroy(fixture.level), surefoot_game_destroy(fixture.game);
  EXPECT_OK(surefoot_level_parse(text.data(), text.size(), "", &fixture.level));
  EXPECT_OK(surefoot_game_start(fixture.level, &fixture.game));
  auto object = sized<surefoot_game_object>();
  for (const uint32_t index : {0, 1}) {
    EXPECT_OK(surefoot_game_get_object(fixture.game, index, 1, &object));
    EXPECT_EQ(object.role, index == 0 ? SUREFOOT_ROLE_LADDER : SUREFOOT_ROLE_WATER);
  }

  EXPECT_OK(surefoot_game_get_camera_settings(fixture.game, &fixture.camera_settings));
  EXPECT_OK(surefoot_camera_set_settings(fixture.camera, &fixture.camera_settings));
  auto target = sized<surefoot_camera_target>();
  auto view = sized<surefoot_view>();
  double most_lag = 0;
  for (int tick = 0; tick < 64; ++tick) {
    EXPECT_OK(surefoot_game_tick(fixture.game, &fixture.run));
    EXPECT_OK(surefoot_game_get_camera_target(fixture.game, 1, &target));
    EXPECT_OK(
        surefoot_camera_follow_target(fixture.camera, fixture.game_state().world, &target, 0, 0, CFixture::dt, &view));
    most_lag = std::fmax(most_lag, target.position.y + 0.9 * target.height - view.eye.y);
  }
  EXPECT_NEAR(target.stepped, 0.25, 0.05);
  EXPECT_GT(most_lag, 0.05);

  const auto dash = sized<surefoot_input>({.dash = true});
  surefoot_event event{};
  size_t count = 0;
  EXPECT_OK(surefoot_game_tick(fixture.game, &dash));
  EXPECT_OK(surefoot_character_get_events(fixture.game_state().player, &event, 1, &count));
  EXPECT_EQ(event.type, SUREFOOT_EVENT_DASHED);
}

}  // namespace abilities_test
}  // namespace surefoot::tests
