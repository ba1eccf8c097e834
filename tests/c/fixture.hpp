#pragma once

#include <gtest/gtest.h>

#include <array>
#include <string>
#include <string_view>

#include "surefoot.h"
#include "surefoot/math.hpp"

#define EXPECT_OK(call) EXPECT_EQ(call, SUREFOOT_OK) << surefoot_error_text()

namespace surefoot::tests {

template <class Struct>
Struct sized(Struct value = {}) {
  value.struct_size = sizeof value;
  return value;
}

inline Vec3 vec3(const surefoot_vec3& vector) { return {vector.x, vector.y, vector.z}; }

/// Calls a function that writes a name after its other arguments.
template <class Function, class... Arguments>
std::string name_from(Function function, Arguments... arguments) {
  std::array<char, 64> name{};
  size_t length = 0;
  EXPECT_OK(function(arguments..., name.data(), name.size(), &length));
  return name.data();
}

inline surefoot_shape box_shape(surefoot_vec3 size, surefoot_vec3 center = {}) {
  return sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_BOX, .box = {size, center}});
}

inline constexpr std::string_view small_level = R"({"format": 1, "player": {"position": [0, 0, 0]}, "objects": [
  {"name": "floor", "shape": {"type": "box", "size": [40, 1, 40]}, "position": [0, -0.5, 0]},
  {"name": "coin", "role": "pickup", "shape": {"type": "sphere", "radius": 0.3}, "position": [2, 1, 0]},
  {"name": "raft", "shape": {"type": "box", "size": [1, 1, 1]}, "position": [0, 0, 5], "motion": {"velocity": [1, 0, 0]}}
]})";

/// One of everything: a hero on a floor, a coin 2 m along +X, and a game that has the same.
struct CFixture {
  CFixture() {
    EXPECT_OK(surefoot_mesh_create(corners, 3, indices, 1, &mesh));
    EXPECT_OK(surefoot_terrain_create(2, 2, 1, corners, &terrain));
    EXPECT_OK(surefoot_world_create(&world));
    EXPECT_OK(surefoot_world_add(world, &slab, nullptr, nullptr, &floor));
    EXPECT_OK(surefoot_scratch_create(4, &scratch));
    EXPECT_OK(surefoot_character_settings_for_height(1.8, SUREFOOT_MOVER_CAPSULE, &settings));
    EXPECT_OK(surefoot_character_create(world, &settings, &origin, &character));
    EXPECT_OK(surefoot_sensors_create(&sensors));
    const surefoot_shape coin = box_shape({0.2, 0.2, 0.2}, {2, 1, 0});
    EXPECT_OK(surefoot_sensors_add(sensors, &coin, nullptr, &pickup, nullptr));
    EXPECT_OK(surefoot_watcher_create(sensors, &watcher));
    EXPECT_OK(surefoot_camera_settings_for_height(1.8, &camera_settings));
    EXPECT_OK(surefoot_camera_create(&camera_settings, &camera));
    EXPECT_OK(surefoot_level_parse(small_level.data(), small_level.size(), "small.level.json", &level));
    EXPECT_OK(surefoot_game_start(level, &game));
    EXPECT_OK(surefoot_snapshot_create(&snapshot));
    save();
  }
  CFixture(const CFixture&) = delete;
  CFixture& operator=(const CFixture&) = delete;
  ~CFixture() { clear(); }

  void save() const {
    EXPECT_OK(surefoot_game_save(game, snapshot));
    EXPECT_OK(surefoot_character_save(character, snapshot));
    EXPECT_OK(surefoot_watcher_save(watcher, snapshot));
    EXPECT_OK(surefoot_camera_save(camera, snapshot));
  }

  /// A test may have destroyed some already.
  void clear() const {
    surefoot_mesh_destroy(mesh), surefoot_terrain_destroy(terrain), surefoot_world_destroy(world);
    surefoot_scratch_destroy(scratch), surefoot_character_destroy(character), surefoot_sensors_destroy(sensors);
    surefoot_watcher_destroy(watcher), surefoot_camera_destroy(camera), surefoot_level_destroy(level);
    surefoot_game_destroy(game), surefoot_snapshot_destroy(snapshot);
  }

  [[nodiscard]] surefoot_character_state state() const {
    auto now = sized<surefoot_character_state>();
    EXPECT_OK(surefoot_character_get_state(character, &now));
    return now;
  }

  void step(const surefoot_input& input, int ticks = 1) const {
    const surefoot_input whole = sized(input);
    for (int tick = 0; tick < ticks; ++tick) EXPECT_OK(surefoot_character_step(character, world, &whole, dt, scratch));
  }

  [[nodiscard]] std::string mode_name() const { return name_from(surefoot_character_get_mode_name, character); }

  [[nodiscard]] surefoot_game_state game_state() const {
    auto now = sized<surefoot_game_state>();
    EXPECT_OK(surefoot_game_get_state(game, &now));
    return now;
  }

  static constexpr float corners[9]{0, 0, 0, 0, 0, 1, 1, 0, 0};
  static constexpr uint32_t indices[3]{0, 1, 2};
  static constexpr double dt = 1.0 / 64;
  const surefoot_shape slab = box_shape({40, 1, 40}, {0, -0.5, 0});
  const surefoot_placement origin{};
  const surefoot_sensor_options pickup = sized<surefoot_sensor_options>({.role = SUREFOOT_ROLE_PICKUP});
  const surefoot_input run = sized<surefoot_input>({.move = {1, 0, 0}});
  surefoot_character_settings settings = sized<surefoot_character_settings>();
  surefoot_camera_settings camera_settings = sized<surefoot_camera_settings>();

  surefoot_mesh mesh{};
  surefoot_terrain terrain{};
  surefoot_world world{};
  surefoot_object floor{};
  surefoot_scratch scratch{};
  surefoot_character character{};
  surefoot_sensors sensors{};
  surefoot_watcher watcher{};
  surefoot_camera camera{};
  surefoot_level level{};
  surefoot_game game{};
  surefoot_snapshot snapshot{};
};

}  // namespace surefoot::tests
