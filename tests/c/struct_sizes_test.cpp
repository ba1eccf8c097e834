// A program that was compiled against an earlier header must go on working with today's library.

#include <array>
#include <cstddef>
#include <cstring>
#include <vector>

#include "c/fixture.hpp"
#include "sized_structs.hpp"

namespace surefoot::tests {
namespace struct_sizes_test {

constexpr unsigned char junk = 0xff;

/// A struct as version 0.1.0 had it, whose fields end at `end`. Its tail padding and all that follows it are junk.
template <class Struct>
Struct as_released(const Struct& whole, std::size_t end) {
  Struct old;
  std::memset(&old, junk, sizeof old);
  std::memcpy(&old, &whole, end);
  old.struct_size = static_cast<uint32_t>(c_api::known_sizes<Struct>.front());
  return old;
}

template <class Struct>
bool is_untouched_beyond_its_size(const Struct& old) {
  std::array<unsigned char, sizeof(Struct)> bytes{};
  std::memcpy(bytes.data(), &old, sizeof old);
  const std::size_t size = c_api::known_sizes<Struct>.front();
  return old.struct_size == size &&
         std::vector(bytes.begin() + size, bytes.end()) == std::vector(sizeof old - size, junk);
}

template <class... Struct>
std::vector<std::vector<std::size_t>> sizes_of() {
  return {std::vector(c_api::known_sizes<Struct>.begin(), c_api::known_sizes<Struct>.end())...};
}

// Only ever add to these lists. A new field in the padding at the end would leave a size as it was.
TEST(CStructs, KeepEverySizeThatTheyHaveHad) {
  if (sizeof(void*) != 8) GTEST_SKIP();
  using Sizes = std::vector<std::vector<std::size_t>>;
  EXPECT_EQ(
      (sizes_of<surefoot_input, surefoot_character_state, surefoot_character_settings, surefoot_camera_settings>()),
      (Sizes{{48, 80}, {240, 416}, {240, 352}, {112, 120}}));
  EXPECT_EQ((sizes_of<surefoot_stroke, surefoot_shape, surefoot_object_options, surefoot_sensor_options, surefoot_view,
                      surefoot_game_state, surefoot_game_object>()),
            (Sizes{{88}, {224}, {24}, {16, 24}, {152}, {56}, {96}}));
  EXPECT_EQ((sizes_of<surefoot_surface, surefoot_camera_target, surefoot_mode_definition, surefoot_mode_tick>()),
            (Sizes{{48}, {80}, {88}, {328}}));
  EXPECT_EQ((sizes_of<surefoot_mesh_buffers, surefoot_allocator, surefoot_query_filter, surefoot_debug_scene>()),
            (Sizes{{56}, {32}, {40}, {96}}));
  EXPECT_GE(offsetof(surefoot_camera_settings, smooths_only_steps), 112U);
}

TEST(CStructs, OfAnOldSizeGetTheDefaultsForWhatTheyLack) {
  CFixture fixture;
  EXPECT_OK(surefoot_character_settings_for_height(0.9, SUREFOOT_MOVER_CAPSULE, &fixture.settings));
  fixture.settings.run_speed = 3;
  const auto settings = as_released(fixture.settings, offsetof(surefoot_character_settings, climb_speed));
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &settings));
  auto read = sized<surefoot_character_settings>();
  EXPECT_OK(surefoot_character_get_settings(fixture.character, &read));
  EXPECT_EQ((std::array{read.run_speed, read.climb_speed, read.swim_speed, read.sprint_speed}),
            (std::array{3.0, 1.0, 1.0, 0.0}));
  EXPECT_FALSE(read.air_jumps != 0 || read.has_braking_time || read.has_air_drag || read.has_dash ||
               read.has_wall_jump);

  const auto run = as_released(fixture.run, offsetof(surefoot_input, aim));
  for (int tick = 0; tick < 64; ++tick) {
    EXPECT_OK(surefoot_character_step(fixture.character, fixture.world, &run, CFixture::dt, fixture.scratch));
    EXPECT_OK(surefoot_game_tick(fixture.game, &run));
  }
  EXPECT_DOUBLE_EQ(fixture.state().velocity.x, 3);

  const auto camera = as_released(fixture.camera_settings, offsetof(surefoot_camera_settings, padding));
  EXPECT_OK(surefoot_camera_set_settings(fixture.camera, &camera));
  EXPECT_OK(surefoot_camera_get_settings(fixture.camera, &fixture.camera_settings));
  EXPECT_FALSE(fixture.camera_settings.smooths_only_steps);

  const auto pickup = as_released(fixture.pickup, offsetof(surefoot_sensor_options, has_layers));
  EXPECT_OK(surefoot_sensors_add(fixture.sensors, &fixture.slab, nullptr, &pickup, nullptr));
  for (const auto& [layers, met] : {std::pair{1U, 1U}, {~1U, 0U}}) {
    size_t count = 0;
    EXPECT_OK(surefoot_sensors_overlap(fixture.sensors, &fixture.slab, layers, nullptr, 0, &count));
    EXPECT_EQ(count, met);
  }
}

TEST(CStructs, OfAnOldSizeAreFilledNoFurtherThanThat) {
  const CFixture fixture;
  auto settings = as_released(surefoot_character_settings{}, 0);
  auto camera = as_released(surefoot_camera_settings{}, 0);
  auto state = as_released(surefoot_character_state{}, 0);
  EXPECT_OK(surefoot_character_settings_for_height(1.2, SUREFOOT_MOVER_CAPSULE, &settings));
  EXPECT_OK(surefoot_game_get_camera_settings(fixture.game, &camera));
  EXPECT_OK(surefoot_character_get_state(fixture.character, &state));
  EXPECT_EQ((std::array{settings.height, camera.distance, state.height}), (std::array{1.2, 4.5, 1.8}));
  EXPECT_TRUE(is_untouched_beyond_its_size(settings));
  EXPECT_TRUE(is_untouched_beyond_its_size(camera));
  EXPECT_TRUE(is_untouched_beyond_its_size(state));

  state.struct_size += 8;
  EXPECT_EQ(surefoot_character_get_state(fixture.character, &state), SUREFOOT_ERROR_SIZE);
}

}  // namespace struct_sizes_test
}  // namespace surefoot::tests
