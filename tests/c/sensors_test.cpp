#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "c/archive.hpp"
#include "c/fixture.hpp"

namespace surefoot::tests {
namespace sensors_test {

using Events = std::vector<std::pair<uint32_t, uint32_t>>;

/// The type and the sensor of each event in a tick of standing still.
Events sensed(const CFixture& fixture) {
  fixture.step({});
  EXPECT_OK(surefoot_watcher_sweep(fixture.watcher, fixture.character, nullptr));
  Events events;
  surefoot_event event{};
  for (bool found = false; surefoot_watcher_next(fixture.watcher, &event, &found) == SUREFOOT_OK && found;) {
    events.emplace_back(event.type, event.index);
  }
  return events;
}

uint32_t add_trigger(const CFixture& fixture, const surefoot_shape& shape, uint32_t layers) {
  const auto options = sized<surefoot_sensor_options>({.has_layers = true, .layers = layers});
  uint32_t id = 0;
  EXPECT_OK(surefoot_sensors_add(fixture.sensors, &shape, nullptr, &options, &id));
  return id;
}

TEST(CSensors, AreLeftWhenTheyAreRemovedOrTheWatcherChangesLayers) {
  const CFixture fixture;
  const surefoot_shape room = box_shape({2, 2, 2});
  const uint32_t first = add_trigger(fixture, room, 4);
  EXPECT_EQ(sensed(fixture), (Events{{SUREFOOT_EVENT_ENTER, first}}));
  EXPECT_OK(surefoot_sensors_remove(fixture.sensors, first));
  EXPECT_EQ(sensed(fixture), (Events{{SUREFOOT_EVENT_EXIT, first}}));

  const uint32_t second = add_trigger(fixture, room, 4);
  EXPECT_EQ(surefoot_sensors_remove(fixture.sensors, first), SUREFOOT_ERROR_STALE);
  std::array<uint32_t, 3> ids{};
  size_t count = 0;
  EXPECT_OK(surefoot_sensors_get_ids(fixture.sensors, ids.data(), ids.size(), &count));
  EXPECT_EQ(ids, (std::array{0U, second, 0U}));
  EXPECT_EQ(sensed(fixture), (Events{{SUREFOOT_EVENT_ENTER, second}}));
  EXPECT_OK(surefoot_watcher_set_layers(fixture.watcher, 3));
  EXPECT_EQ(sensed(fixture), (Events{{SUREFOOT_EVENT_EXIT, second}}));
}

TEST(CSensors, AnswerRaysAndOverlapsByLayer) {
  const CFixture fixture;
  const uint32_t far = add_trigger(fixture, box_shape({2, 2, 2}, {6, 1, 0}), 2);
  std::array<surefoot_sensor_hit, 2> hits{};
  size_t count = 0;
  EXPECT_OK(surefoot_sensors_cast_ray_all(fixture.sensors, {0, 1, 0}, {10, 0, 0}, 3, hits.data(), 2, &count));
  EXPECT_EQ(count, 2U);
  EXPECT_NEAR(hits[0].distance, 1.9, 1e-9);
  EXPECT_NEAR(hits[1].fraction, 0.5, 1e-9);
  for (const auto& [layers, sensor] : {std::pair{3U, 0U}, {2U, far}, {4U, SUREFOOT_NONE}}) {
    EXPECT_OK(surefoot_sensors_cast_ray(fixture.sensors, {0, 1, 0}, {10, 0, 0}, layers, hits.data()));
    EXPECT_EQ(hits[0].sensor, sensor);
  }
  const surefoot_shape beam = box_shape({20, 1, 1}, {0, 1, 0});
  uint32_t id = 0;
  EXPECT_OK(surefoot_sensors_overlap(fixture.sensors, &beam, 2, &id, 1, &count));
  EXPECT_EQ(std::pair(id, count), std::pair(far, size_t{1}));
}

TEST(CSensors, AreMadeFromTheTriggersOfAModelButFromNoOtherMesh) {
  const CFixture fixture;
  Archive archive;
  surefoot_files files{};
  surefoot_mesh model{};
  auto shape = sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_MESH, .mesh = fixture.mesh});
  EXPECT_EQ(surefoot_sensors_add(fixture.sensors, &shape, nullptr, nullptr, nullptr), SUREFOOT_ERROR_VALUE);

  uint32_t count = 0;
  EXPECT_OK(surefoot_files_create(read_from_archive, nullptr, &archive, &files));
  EXPECT_OK(surefoot_mesh_load_from(files, "porch.gltf", &model));
  EXPECT_OK(surefoot_mesh_get_trigger_count(model, &count));
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(name_from(surefoot_mesh_get_trigger_name, model, 0U), "Porch");
  EXPECT_EQ(surefoot_mesh_create_from_trigger(model, 1, &shape.mesh), SUREFOOT_ERROR_STALE);
  EXPECT_OK(surefoot_mesh_create_from_trigger(model, 0, &shape.mesh));
  add_trigger(fixture, shape, 2);
  surefoot_mesh_destroy(shape.mesh), surefoot_mesh_destroy(model), surefoot_files_destroy(files);
  surefoot_sensor_hit hit{};
  EXPECT_OK(surefoot_sensors_cast_ray(fixture.sensors, {0, 1, 0}, {10, 0, 0}, 2, &hit));
  EXPECT_NEAR(hit.distance, 3, 1e-6);
}

TEST(CGame, NamesTheTriggerOfAModelInItsEvent) {
  constexpr std::string_view document = R"({"format": 1, "player": {"position": [4, 0, 0]}, "objects": [
    {"shape": {"type": "box", "size": [40, 1, 40]}, "position": [0, -0.5, 0]},
    {"name": "house", "shape": {"type": "model", "file": "porch.gltf"}}]})";
  Archive archive;
  surefoot_files files{};
  surefoot_level level{};
  surefoot_game game{};
  const auto still = sized<surefoot_input>();
  EXPECT_OK(surefoot_files_create(read_from_archive, nullptr, &archive, &files));
  EXPECT_OK(surefoot_level_parse(document.data(), document.size(), "house.level.json", &level));
  EXPECT_OK(surefoot_level_set_files(level, files));
  EXPECT_OK(surefoot_game_start(level, &game));
  EXPECT_OK(surefoot_game_tick(game, &still));
  EXPECT_EQ(name_from(surefoot_game_get_event_name, game, 0U), "house/Porch");
  size_t length = 0;
  EXPECT_EQ(surefoot_game_get_event_name(game, 1, nullptr, 0, &length), SUREFOOT_ERROR_STALE);
  surefoot_game_destroy(game), surefoot_level_destroy(level), surefoot_files_destroy(files);
}

TEST(CGame, LendsItsSensorsToQueriesButNotToChanges) {
  constexpr std::string_view document = R"({"format": 1, "player": {"position": [0, 0, 0]}, "objects": [
    {"shape": {"type": "box", "size": [40, 1, 40]}, "position": [0, -0.5, 0]},
    {"role": "pickup", "shape": {"type": "sphere", "radius": 1}, "position": [5, 1, 0]}]})";
  surefoot_level level{};
  surefoot_game game{};
  surefoot_sensors sensors{};
  EXPECT_OK(surefoot_level_parse(document.data(), document.size(), "coin.level.json", &level));
  EXPECT_OK(surefoot_game_start(level, &game));
  EXPECT_OK(surefoot_game_get_sensors(game, &sensors));
  surefoot_sensor_hit hit{};
  uint32_t object = 0;
  EXPECT_OK(surefoot_sensors_cast_ray(sensors, {0, 1, 0}, {10, 0, 0}, 1, &hit));
  EXPECT_NEAR(hit.distance, 4, 1e-9);
  EXPECT_OK(surefoot_game_get_sensor_object(game, hit.sensor, &object));
  EXPECT_EQ(object, 1U);
  EXPECT_EQ(surefoot_game_get_sensor_object(game, 7, &object), SUREFOOT_ERROR_STALE);
  EXPECT_EQ(surefoot_sensors_remove(sensors, hit.sensor), SUREFOOT_ERROR_READ_ONLY);
  EXPECT_EQ(surefoot_sensors_destroy(sensors), SUREFOOT_ERROR_READ_ONLY);
  surefoot_game_destroy(game), surefoot_level_destroy(level);
  EXPECT_EQ(surefoot_sensors_cast_ray(sensors, {0, 1, 0}, {10, 0, 0}, 1, &hit), SUREFOOT_ERROR_STALE);
}

}  // namespace sensors_test
}  // namespace surefoot::tests
