#include <array>
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include "c/stage.hpp"
#include "support/allocations.hpp"
#include "surefoot/recording.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot::tests {
namespace behaviour_test {

Vec3 vec3(const surefoot_vec3& vector) { return {vector.x, vector.y, vector.z}; }

surefoot_input c_input(const PlayerInput& input) {
  const surefoot_vec3 move{input.move.x, input.move.y, input.move.z};
  return sized<surefoot_input>(
      {0, input.jump, input.crouch, input.walk, input.use, move, input.facing.has_value(), input.facing.value_or(0)});
}

class CMover : public testing::TestWithParam<surefoot_mover> {};

TEST_P(CMover, GivesTheBitsThatCppDoes) {
  Stage stage;
  World world;
  world.add(Box{{40, 1, 40}, {0, -0.5, 0}}).value();
  world.add(Box{{1, 0.2, 40}}, {.position = {2, 0, 0}, .rotation = {0, 0.1, 0, 1}}).value();
  const surefoot_shape kerb = box_shape({1, 0.2, 40});
  const surefoot_transform pose{.position = {2, 0, 0}, .rotation = {0, 0.1, 0, 1}};
  EXPECT_OK(surefoot_world_add(stage.world, &kerb, &pose, nullptr, nullptr));

  const bool probes = GetParam() == SUREFOOT_MOVER_PROBES;
  const auto settings = probes ? CharacterSettings::for_probes(1.2) : CharacterSettings::for_height(1.2);
  EXPECT_OK(surefoot_character_settings_for_height(1.2, GetParam(), &stage.settings));
  EXPECT_OK(surefoot_character_set_settings(stage.character, &stage.settings));
  EXPECT_OK(surefoot_character_place(stage.character, stage.world, &stage.origin, stage.scratch));
  CharacterState state = place(world, settings, {});
  Scratch scratch;
  std::vector<std::string> events;
  for (int tick = 0; tick < 160; ++tick) {
    const Input input{.move = {1, 0, 0.3}, .jump = tick > 60 && tick<80, .crouch = tick> 140};
    const surefoot_input asked = c_input({input});
    const StepResult result = step(world, settings, state, input, Stage::dt, scratch);
    EXPECT_OK(surefoot_character_step(stage.character, stage.world, &asked, Stage::dt, stage.scratch));
    const surefoot_character_state now = stage.state();
    ASSERT_EQ(vec3(now.position), state.position) << tick;
    ASSERT_EQ(vec3(now.velocity), state.velocity);
    ASSERT_EQ(vec3(now.ground.surface_normal), state.ground.surface_normal);
    ASSERT_EQ(now.height, state.height);
    ASSERT_EQ(now.contact_count, result.contacts.size());
    std::array<surefoot_leg, 16> legs{};
    std::array<surefoot_event, 4> happened{};
    size_t count = 0;
    EXPECT_OK(surefoot_character_get_legs(stage.character, legs.data(), legs.size(), &count));
    ASSERT_EQ(count, result.legs.size());
    for (size_t at = 0; at < count; ++at) ASSERT_EQ(vec3(legs[at].to), result.legs[at].to);
    std::array<surefoot_vec3, 16> bulges{};
    EXPECT_OK(surefoot_character_get_leg_bulges(stage.character, bulges.data(), bulges.size(), &count));
    ASSERT_EQ(count, result.legs.size());
    for (size_t at = 0; at < count; ++at) ASSERT_EQ(vec3(bulges[at]), result.legs[at].bulge);
    EXPECT_OK(surefoot_character_get_events(stage.character, happened.data(), happened.size(), &count));
    for (size_t at = 0; at < count; ++at) events.emplace_back(surefoot_event_name(happened[at].type));
  }
  EXPECT_GT(state.position.x, 4);
  EXPECT_EQ(events, (std::vector<std::string>{"jumped", "landed"}));
}

INSTANTIATE_TEST_SUITE_P(Both, CMover, testing::Values(SUREFOOT_MOVER_CAPSULE, SUREFOOT_MOVER_PROBES));

TEST(CSettings, AreReadBackAsTheyWereSet) {
  Stage stage;
  EXPECT_OK(surefoot_character_settings_for_height(1.8, SUREFOOT_MOVER_PROBES, &stage.settings));
  stage.settings.back = 0.4, stage.settings.jump_cut = 0.3, stage.settings.filter = {6, stage.floor};
  stage.settings.running_jump_up = 0.1, stage.settings.running_jump_forward = 0.2;
  EXPECT_OK(surefoot_character_set_settings(stage.character, &stage.settings));
  auto read = sized<surefoot_character_settings>();
  EXPECT_OK(surefoot_character_get_settings(stage.character, &read));
  EXPECT_EQ(read.mover, SUREFOOT_MOVER_PROBES);
  EXPECT_EQ((std::array{read.back, read.jump_cut, read.running_jump_up, read.running_jump_forward}),
            (std::array{0.4, 0.3, 0.1, 0.2}));
  EXPECT_EQ(read.filter.layers, 6U);
  EXPECT_EQ(read.filter.ignore.generation, stage.floor.generation);
}

TEST(CQueries, FindTheFloorAndKeepToTheFilter) {
  const Stage stage;
  surefoot_hit hit{};
  EXPECT_OK(surefoot_world_cast_ray(stage.world, {1, 2, 3}, {0, -8, 0}, nullptr, &hit));
  EXPECT_EQ(vec3(hit.point), (Vec3{1, 0, 3}));
  EXPECT_EQ((std::array{hit.fraction, hit.distance}), (std::array{0.25, 2.0}));
  const surefoot_capsule ball{{0, 2, 0}, {0, 2, 0}, 0.5};
  EXPECT_OK(surefoot_world_cast(stage.world, &ball, {0, -3, 0}, nullptr, &hit));
  EXPECT_DOUBLE_EQ(hit.distance, 1.5);
  EXPECT_OK(surefoot_world_closest_point(stage.world, {0, 3, 0}, infinity, nullptr, &hit));
  EXPECT_DOUBLE_EQ(hit.distance, 3);
  const surefoot_filter all_but_it{SUREFOOT_ALL_LAYERS, stage.floor};
  EXPECT_OK(surefoot_world_cast_ray(stage.world, {1, 2, 3}, {0, -8, 0}, &all_but_it, &hit));
  EXPECT_EQ(hit.object.generation, 0U);
}

TEST(CQueries, CountAllOverlapsAndWriteThoseThatFit) {
  const Stage stage;
  for (int added = 0; added < 49; ++added) surefoot_world_add(stage.world, &stage.slab, nullptr, nullptr, nullptr);
  const surefoot_capsule ball{{}, {}, 0.5};
  for (const size_t capacity : {0, 3, 40, 60}) {
    std::vector<surefoot_hit> hits(capacity + 1);
    size_t count = 0;
    EXPECT_OK(surefoot_world_overlap(stage.world, &ball, nullptr, hits.data(), capacity, &count));
    EXPECT_EQ(count, 50U);
    for (size_t at = 0; at < hits.size(); ++at) EXPECT_EQ(hits[at].distance, at < std::min(capacity, count) ? -0.5 : 0);
  }
}

/// Runs for a second with the watcher, the camera and the game, and gives all that they show.
std::vector<double> run_for_a_second(const Stage& stage) {
  std::vector<double> shown;
  shown.reserve(16);
  auto view = sized<surefoot_view>();
  for (int tick = 0; tick < 64; ++tick) {
    surefoot_character_step(stage.character, stage.world, &stage.run, Stage::dt, stage.scratch);
    surefoot_game_tick(stage.game, &stage.run);
    surefoot_watcher_sweep(stage.watcher, stage.character, nullptr);
    surefoot_event event{};
    for (bool found = false; surefoot_watcher_next(stage.watcher, &event, &found) == SUREFOOT_OK && found;) {
      if (event.type == SUREFOOT_EVENT_PICKUP) shown.push_back(tick + event.fraction);
    }
    const surefoot_pose pose{.position = stage.state().position, .height = 1.8};
    surefoot_camera_follow(stage.camera, stage.world, &pose, 1, 0, Stage::dt, &view);
  }
  surefoot_hash hash{};
  surefoot_game_get_hash(stage.game, &hash);
  shown.insert(shown.end(), {stage.state().position.x, view.eye.x, view.eye.z, 1.0 * hash.progress, 1.0 * hash.movers});
  return shown;
}

TEST(CSnapshots, TakeAllBackSoThatItPlaysAlikeWithoutAllocating) {
  const Stage stage;
  const std::vector<double> first = run_for_a_second(stage);
  ASSERT_EQ(first.size(), 6U);
  const std::size_t before = allocation_count();
  EXPECT_OK(surefoot_game_restore(stage.game, stage.snapshot));
  EXPECT_OK(surefoot_character_restore(stage.character, stage.snapshot));
  EXPECT_OK(surefoot_watcher_restore(stage.watcher, stage.snapshot));
  EXPECT_OK(surefoot_camera_restore(stage.camera, stage.snapshot));
  stage.save();
  const std::vector<double> second = run_for_a_second(stage);
  EXPECT_EQ(allocation_count() - before, 1U);  // That list.
  EXPECT_EQ(second, first);
}

TEST(CSnapshots, ThatHoldNothingAreRefused) {
  const Stage stage;
  surefoot_snapshot empty{};
  EXPECT_OK(surefoot_snapshot_create(&empty));
  EXPECT_EQ(surefoot_game_restore(stage.game, empty), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_character_restore(stage.character, empty), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_watcher_restore(stage.watcher, empty), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_camera_restore(stage.camera, empty), SUREFOOT_ERROR_VALUE);
  EXPECT_OK(surefoot_snapshot_destroy(empty));
}

TEST(CSnapshots, OfAnotherLevelWithAsManyObjectsAreRefused) {
  const Stage stage;
  std::string text(small_level);
  text.replace(text.find("-0.5"), 4, "-9.5");
  surefoot_level level{};
  surefoot_game game{};
  EXPECT_OK(surefoot_level_parse(text.data(), text.size(), "", &level));
  EXPECT_OK(surefoot_game_start(level, &game));
  EXPECT_EQ(surefoot_game_restore(game, stage.snapshot), SUREFOOT_ERROR_VALUE);
  EXPECT_OK(surefoot_game_destroy(game));
  EXPECT_OK(surefoot_level_destroy(level));
}

TEST(CCharacters, TakeAnUpDirectionOfAnyLength) {
  const Stage stage;
  EXPECT_OK(surefoot_character_set_up(stage.character, {0, 9.8, 0}));
  EXPECT_EQ(vec3(stage.state().up), (Vec3{0, 1, 0}));
}

TEST(CGames, ShowTheirObjectsAndPutTheirMoversBackAtOnce) {
  const Stage stage;
  (void)run_for_a_second(stage);
  uint32_t coin = 0;
  auto object = sized<surefoot_game_object>();
  EXPECT_OK(surefoot_game_find(stage.game, "coin", &coin));
  EXPECT_OK(surefoot_game_get_object(stage.game, coin, 1, &object));
  EXPECT_TRUE(object.held);
  EXPECT_EQ(object.role, SUREFOOT_ROLE_PICKUP);
  std::array<char, 3> name{};
  size_t length = 0;
  EXPECT_OK(surefoot_game_get_object_name(stage.game, coin, name.data(), name.size(), &length));
  EXPECT_STREQ(name.data(), "co");
  EXPECT_EQ(length, 4U);

  const auto raft_is_at = [&](double x) {
    surefoot_object found{};
    EXPECT_OK(surefoot_world_object_at(stage.game_state().world, {x, 0.3, 5}, nullptr, &found));
    return found.generation != 0;
  };
  EXPECT_TRUE(raft_is_at(1) && !raft_is_at(0));
  EXPECT_OK(surefoot_game_restore(stage.game, stage.snapshot));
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
