#include <array>
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include "c/fixture.hpp"
#include "support/allocations.hpp"
#include "surefoot/recording.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot::tests {
namespace behaviour_test {

surefoot_input c_input(const PlayerInput& input) {
  const surefoot_vec3 move{input.move.x, input.move.y, input.move.z};
  return sized<surefoot_input>(
      {0, input.jump, input.crouch, input.walk, input.use, move, input.facing.has_value(), input.facing.value_or(0)});
}

class CMover : public testing::TestWithParam<surefoot_mover> {};

TEST_P(CMover, GivesTheBitsThatCppDoes) {
  CFixture fixture;
  World world;
  world.add(Box{{40, 1, 40}, {0, -0.5, 0}}).value();
  world.add(Box{{1, 0.2, 40}}, {.position = {2, 0, 0}, .rotation = {0, 0.1, 0, 1}}).value();
  const surefoot_shape kerb = box_shape({1, 0.2, 40});
  const surefoot_transform pose{.position = {2, 0, 0}, .rotation = {0, 0.1, 0, 1}};
  EXPECT_OK(surefoot_world_add(fixture.world, &kerb, &pose, nullptr, nullptr));

  const bool probes = GetParam() == SUREFOOT_MOVER_PROBES;
  const auto settings = probes ? CharacterSettings::for_probes(1.2) : CharacterSettings::for_height(1.2);
  EXPECT_OK(surefoot_character_settings_for_height(1.2, GetParam(), &fixture.settings));
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &fixture.settings));
  EXPECT_OK(surefoot_character_place(fixture.character, fixture.world, &fixture.origin, fixture.scratch));
  CharacterState state = place(world, settings, {});
  Scratch scratch;
  std::vector<std::string> events;
  for (int tick = 0; tick < 160; ++tick) {
    const Input input{.move = {1, 0, 0.3}, .jump = tick > 60 && tick<80, .crouch = tick> 140};
    const surefoot_input asked = c_input({input});
    const StepResult result = step(world, settings, state, input, CFixture::dt, scratch);
    EXPECT_OK(surefoot_character_step(fixture.character, fixture.world, &asked, CFixture::dt, fixture.scratch));
    const surefoot_character_state now = fixture.state();
    ASSERT_EQ(vec3(now.position), state.position) << tick;
    ASSERT_EQ(vec3(now.velocity), state.velocity);
    ASSERT_EQ(vec3(now.ground.surface_normal), state.ground.surface_normal);
    ASSERT_EQ(now.height, state.height);
    ASSERT_EQ(now.contact_count, result.contacts.size());
    std::array<surefoot_leg, 16> legs{};
    std::array<surefoot_event, 4> happened{};
    size_t count = 0;
    EXPECT_OK(surefoot_character_get_legs(fixture.character, legs.data(), legs.size(), &count));
    ASSERT_EQ(count, result.legs.size());
    for (size_t at = 0; at < count; ++at) ASSERT_EQ(vec3(legs[at].to), result.legs[at].to);
    std::array<surefoot_vec3, 16> bulges{};
    EXPECT_OK(surefoot_character_get_leg_bulges(fixture.character, bulges.data(), bulges.size(), &count));
    ASSERT_EQ(count, result.legs.size());
    for (size_t at = 0; at < count; ++at) ASSERT_EQ(vec3(bulges[at]), result.legs[at].bulge);
    EXPECT_OK(surefoot_character_get_events(fixture.character, happened.data(), happened.size(), &count));
    for (size_t at = 0; at < count; ++at) events.emplace_back(surefoot_event_name(happened[at].type));
  }
  EXPECT_GT(state.position.x, 4);
  EXPECT_EQ(events, (std::vector<std::string>{"jumped", "landed"}));
}

INSTANTIATE_TEST_SUITE_P(Both, CMover, testing::Values(SUREFOOT_MOVER_CAPSULE, SUREFOOT_MOVER_PROBES));

TEST(CSettings, AreReadBackAsTheyWereSet) {
  CFixture fixture;
  EXPECT_OK(surefoot_character_settings_for_height(1.8, SUREFOOT_MOVER_PROBES, &fixture.settings));
  fixture.settings.back = 0.4, fixture.settings.jump_cut = 0.3, fixture.settings.filter = {6, fixture.floor};
  fixture.settings.running_jump_up = 0.1, fixture.settings.running_jump_forward = 0.2;
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &fixture.settings));
  auto read = sized<surefoot_character_settings>();
  EXPECT_OK(surefoot_character_get_settings(fixture.character, &read));
  EXPECT_EQ(read.mover, SUREFOOT_MOVER_PROBES);
  EXPECT_EQ((std::array{read.back, read.jump_cut, read.running_jump_up, read.running_jump_forward}),
            (std::array{0.4, 0.3, 0.1, 0.2}));
  EXPECT_EQ(read.filter.layers, 6U);
  EXPECT_EQ(read.filter.ignore.generation, fixture.floor.generation);
}

TEST(CQueries, FindTheFloorAndKeepToTheFilter) {
  const CFixture fixture;
  surefoot_hit hit{};
  EXPECT_OK(surefoot_world_cast_ray(fixture.world, {1, 2, 3}, {0, -8, 0}, nullptr, &hit));
  EXPECT_EQ(vec3(hit.point), (Vec3{1, 0, 3}));
  EXPECT_EQ((std::array{hit.fraction, hit.distance}), (std::array{0.25, 2.0}));
  const surefoot_capsule ball{{0, 2, 0}, {0, 2, 0}, 0.5};
  EXPECT_OK(surefoot_world_cast(fixture.world, &ball, {0, -3, 0}, nullptr, &hit));
  EXPECT_DOUBLE_EQ(hit.distance, 1.5);
  EXPECT_OK(surefoot_world_closest_point(fixture.world, {0, 3, 0}, infinity, nullptr, &hit));
  EXPECT_DOUBLE_EQ(hit.distance, 3);
  const surefoot_filter all_but_it{SUREFOOT_ALL_LAYERS, fixture.floor};
  EXPECT_OK(surefoot_world_cast_ray(fixture.world, {1, 2, 3}, {0, -8, 0}, &all_but_it, &hit));
  EXPECT_EQ(hit.object.generation, 0U);
}

TEST(CQueries, CountAllOverlapsAndWriteThoseThatFit) {
  const CFixture fixture;
  for (int added = 0; added < 49; ++added) surefoot_world_add(fixture.world, &fixture.slab, nullptr, nullptr, nullptr);
  const surefoot_capsule ball{{}, {}, 0.5};
  for (const size_t capacity : {0, 3, 40, 60}) {
    std::vector<surefoot_hit> hits(capacity + 1);
    size_t count = 0;
    EXPECT_OK(surefoot_world_overlap(fixture.world, &ball, nullptr, hits.data(), capacity, &count));
    EXPECT_EQ(count, 50U);
    for (size_t at = 0; at < hits.size(); ++at) EXPECT_EQ(hits[at].distance, at < std::min(capacity, count) ? -0.5 : 0);
  }
}

TEST(CQueries, CountAllHitsAndWriteTheNearestThatFit) {
  const CFixture fixture;
  for (int added = 1; added < 300; ++added) {
    const surefoot_transform lower{{0, -2.0 * added, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    EXPECT_OK(surefoot_world_add(fixture.world, &fixture.slab, &lower, nullptr, nullptr));
  }
  std::array<surefoot_hit, 3> hits{};
  size_t count = 0;
  EXPECT_OK(surefoot_query_cast_ray_all(fixture.world, {0, 1, 0}, {0, -1000, 0}, nullptr, hits.data(), 3, &count));
  EXPECT_EQ(count, 300U);
  EXPECT_NEAR(hits[2].distance, 5, 1e-9);
  const auto ball = sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_SPHERE, .sphere = {{0, 1, 0}, 0.5}});
  EXPECT_OK(surefoot_query_cast_all(fixture.world, &ball, {0, -3, 0}, nullptr, hits.data(), 3, &count));
  EXPECT_EQ(count, 2U);
  EXPECT_NEAR(hits[1].distance, 2.5, 1e-6);
}

/// Runs for a second with the watcher, the camera and the game, and gives all that they show.
std::vector<double> run_for_a_second(const CFixture& fixture) {
  std::vector<double> shown;
  shown.reserve(16);
  auto view = sized<surefoot_view>();
  for (int tick = 0; tick < 64; ++tick) {
    surefoot_character_step(fixture.character, fixture.world, &fixture.run, CFixture::dt, fixture.scratch);
    surefoot_game_tick(fixture.game, &fixture.run);
    surefoot_watcher_sweep(fixture.watcher, fixture.character, nullptr);
    surefoot_event event{};
    for (bool found = false; surefoot_watcher_next(fixture.watcher, &event, &found) == SUREFOOT_OK && found;) {
      if (event.type == SUREFOOT_EVENT_PICKUP) shown.push_back(tick + event.fraction);
    }
    const surefoot_pose pose{.position = fixture.state().position, .height = 1.8};
    surefoot_camera_follow(fixture.camera, fixture.world, &pose, 1, 0, CFixture::dt, &view);
  }
  surefoot_hash hash{};
  surefoot_game_get_hash(fixture.game, &hash);
  shown.insert(shown.end(),
               {fixture.state().position.x, view.eye.x, view.eye.z, 1.0 * hash.progress, 1.0 * hash.movers});
  return shown;
}

TEST(CSnapshots, TakeAllBackSoThatItPlaysAlikeWithoutAllocating) {
  const CFixture fixture;
  const std::vector<double> first = run_for_a_second(fixture);
  ASSERT_EQ(first.size(), 6U);
  const std::size_t before = allocation_count();
  EXPECT_OK(surefoot_game_restore(fixture.game, fixture.snapshot));
  EXPECT_OK(surefoot_character_restore(fixture.character, fixture.snapshot));
  EXPECT_OK(surefoot_watcher_restore(fixture.watcher, fixture.snapshot));
  EXPECT_OK(surefoot_camera_restore(fixture.camera, fixture.snapshot));
  fixture.save();
  const std::vector<double> second = run_for_a_second(fixture);
  EXPECT_EQ(allocation_count() - before, 1U);  // That list.
  EXPECT_EQ(second, first);
}

TEST(CSnapshots, ThatHoldNothingAreRefused) {
  const CFixture fixture;
  surefoot_snapshot empty{};
  EXPECT_OK(surefoot_snapshot_create(&empty));
  EXPECT_EQ(surefoot_game_restore(fixture.game, empty), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_character_restore(fixture.character, empty), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_watcher_restore(fixture.watcher, empty), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_camera_restore(fixture.camera, empty), SUREFOOT_ERROR_VALUE);
  EXPECT_OK(surefoot_snapshot_destroy(empty));
}

TEST(CSnapshots, OfAnotherLevelWithAsManyObjectsAreRefused) {
  const CFixture fixture;
  std::string text(small_level);
  text.replace(text.find("-0.5"), 4, "-9.5");
  surefoot_level level{};
  surefoot_game game{};
  EXPECT_OK(surefoot_level_parse(text.data(), text.size(), "", &level));
  EXPECT_OK(surefoot_game_start(level, &game));
  EXPECT_EQ(surefoot_game_restore(game, fixture.snapshot), SUREFOOT_ERROR_VALUE);
  EXPECT_OK(surefoot_game_destroy(game));
  EXPECT_OK(surefoot_level_destroy(level));
}

TEST(CCharacters, TakeAnUpDirectionOfAnyLength) {
  const CFixture fixture;
  EXPECT_OK(surefoot_character_set_up(fixture.character, {0, 9.8, 0}));
  EXPECT_EQ(vec3(fixture.state().up), (Vec3{0, 1, 0}));
}

TEST(CGames, ShowTheirObjectsAndPutTheirMoversBackAtOnce) {
  const CFixture fixture;
  (void)run_for_a_second(fixture);
  uint32_t coin = 0;
  auto object = sized<surefoot_game_object>();
  EXPECT_OK(surefoot_game_find(fixture.game, "coin", &coin));
  EXPECT_OK(surefoot_game_get_object(fixture.game, coin, 1, &object));
  EXPECT_TRUE(object.held);
  EXPECT_EQ(object.role, SUREFOOT_ROLE_PICKUP);
  std::array<char, 3> name{};
  size_t length = 0;
  EXPECT_OK(surefoot_game_get_object_name(fixture.game, coin, name.data(), name.size(), &length));
  EXPECT_STREQ(name.data(), "co");
  EXPECT_EQ(length, 4U);

  const auto raft_is_at = [&](double x) {
    surefoot_object found{};
    EXPECT_OK(surefoot_world_object_at(fixture.game_state().world, {x, 0.3, 5}, nullptr, &found));
    return found.generation != 0;
  };
  EXPECT_TRUE(raft_is_at(1) && !raft_is_at(0));
  EXPECT_OK(surefoot_game_restore(fixture.game, fixture.snapshot));
  EXPECT_TRUE(raft_is_at(0) && !raft_is_at(1));
}

TEST(CGames, GiveTheHashesOfAGoldenRecording) {
  const Recording recording = load_recording(SOURCE "/tests/replay/golden/ferry.recording").value();
  surefoot_level level{};
  surefoot_game game{};
  EXPECT_OK(surefoot_level_load(SOURCE "/tests/replay/golden/ferry.level.json", &level));
  EXPECT_OK(surefoot_game_start(level, &game));
  EXPECT_OK(surefoot_level_destroy(level));
  ASSERT_GT(recording.hashes.size(), 100U);
  for (std::uint64_t tick = 1; tick < recording.hashes.size(); ++tick) {
    const surefoot_input input = c_input(input_at(recording.inputs, tick));
    surefoot_hash hash{};
    EXPECT_OK(surefoot_game_tick(game, &input));
    EXPECT_OK(surefoot_game_get_hash(game, &hash));
    ASSERT_EQ((StateHash{hash.player, hash.progress, hash.movers}), recording.hashes[tick]) << tick;
  }
  EXPECT_OK(surefoot_game_destroy(game));
}

}  // namespace behaviour_test
}  // namespace surefoot::tests
