// Shapes and filters in queries, and the filters of characters and cameras.

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "c/fixture.hpp"

namespace surefoot::tests {
namespace queries_test {

/// Three walls across the hero's way, whose near faces are at x = 2, 4 and 6.
struct Walls : CFixture {
  Walls() {
    for (size_t at = 0; at < walls.size(); ++at) {
      const surefoot_shape wall = box_shape({1, 4, 8}, {2.5 + 2.0 * static_cast<double>(at), 2, 0});
      EXPECT_OK(surefoot_world_add(world, &wall, nullptr, nullptr, &walls[at]));
    }
  }

  /// It refuses the second wall, and tries to destroy the world after a query of its own.
  static bool accepts(void* user_data, surefoot_object object) {
    const Walls& self = *static_cast<Walls*>(user_data);
    const auto inner =
        sized<surefoot_query_filter>({.layers = 1, .accepts = [](void*, surefoot_object) { return true; }});
    surefoot_hit hit{};
    EXPECT_OK(surefoot_query_cast_ray(self.world, {0, 1, 0}, {0, -2, 0}, &inner, &hit));
    EXPECT_EQ(surefoot_world_destroy(self.world), SUREFOOT_ERROR_READ_ONLY);
    return object.index != self.walls[1].index;
  }

  std::array<surefoot_object, 3> walls{};
  const surefoot_query_filter only_the_last{sizeof only_the_last, SUREFOOT_ALL_LAYERS, walls.data(), 1, accepts, this};
};

TEST(CQueries, CastAndOverlapATurnedBox) {
  const Walls scene;
  surefoot_shape diamond = box_shape({1, 1, 1}, {0, 1, 0});
  diamond.box.rotation = {0, std::sin(std::numbers::pi / 8), 0, std::cos(std::numbers::pi / 8)};
  const double corner = std::sqrt(0.5);
  std::array<surefoot_hit, 3> hits{};
  size_t count = 0;
  EXPECT_OK(surefoot_query_cast(scene.world, &diamond, {9, 0, 0}, nullptr, hits.data()));
  EXPECT_NEAR(hits[0].distance, 2 - corner, 1e-6);
  EXPECT_NEAR(hits[0].normal.x, -1, 1e-9);
  EXPECT_OK(surefoot_query_cast_all(scene.world, &diamond, {9, 0, 0}, nullptr, hits.data(), 3, &count));
  EXPECT_EQ(count, 3U);
  EXPECT_NEAR(hits[2].distance, 6 - corner, 1e-6);

  diamond.box.center.x = 1.5;
  EXPECT_OK(surefoot_query_overlap(scene.world, &diamond, nullptr, hits.data(), 3, &count));
  EXPECT_EQ(count, 1U);
  EXPECT_NEAR(hits[0].distance, 0.5 - corner, 1e-6);

  diamond.box.size.y = -1;
  EXPECT_EQ(surefoot_query_cast(scene.world, &diamond, {}, nullptr, hits.data()), SUREFOOT_ERROR_VALUE);
  diamond.kind = SUREFOOT_SHAPE_ARC;
  EXPECT_EQ(surefoot_query_cast(scene.world, &diamond, {}, nullptr, hits.data()), SUREFOOT_ERROR_VALUE);
}

TEST(CQueries, AllKeepToAListAndACallback) {
  Walls scene;
  const surefoot_query_filter* filter = &scene.only_the_last;
  const surefoot_shape cube = box_shape({1, 1, 1}, {0, 1, 0});
  const surefoot_shape beam = box_shape({20, 1, 1}, {0, 1, 0});
  std::array<surefoot_hit, 6> hits{};
  std::array<size_t, 3> counts{};
  EXPECT_OK(surefoot_query_cast_ray(scene.world, {0, 1, 0}, {9, 0, 0}, filter, hits.data()));
  EXPECT_OK(surefoot_query_cast(scene.world, &cube, {9, 0, 0}, filter, &hits[1]));
  EXPECT_OK(surefoot_query_cast_ray_all(scene.world, {0, 1, 0}, {9, 0, 0}, filter, &hits[2], 1, counts.data()));
  EXPECT_OK(surefoot_query_cast_all(scene.world, &cube, {9, 0, 0}, filter, &hits[3], 1, &counts[1]));
  EXPECT_OK(surefoot_query_overlap(scene.world, &beam, filter, &hits[4], 1, &counts[2]));
  EXPECT_OK(surefoot_query_closest_point(scene.world, {3.5, 3, 0}, 9, filter, &hits[5]));
  for (const surefoot_hit& hit : hits) EXPECT_EQ(hit.object.index, scene.walls[2].index);
  EXPECT_EQ(counts, (std::array<size_t, 3>{1, 1, 1}));
  for (const double x : {2.5, 4.5, 6.5}) {
    surefoot_object found{};
    EXPECT_OK(surefoot_query_object_at(scene.world, {x, 1, 0}, filter, &found));
    EXPECT_EQ(found.generation != 0, x == 6.5);
  }
  EXPECT_OK(surefoot_world_optimize(scene.world));
}

TEST(CFilter, OfACharacterIsCopiedAndOutlastsNewSettingsAndPlacing) {
  Walls scene;
  std::vector list{scene.walls[0]};
  surefoot_query_filter filter = scene.only_the_last;
  filter.ignored = list.data();
  EXPECT_OK(surefoot_character_set_filter(scene.character, &filter));
  list[0] = scene.floor;
  EXPECT_OK(surefoot_character_set_settings(scene.character, &scene.settings));
  const surefoot_placement in_the_wall{{2.5, 0, 0}};
  EXPECT_OK(surefoot_character_place(scene.character, scene.world, &in_the_wall, scene.scratch));
  EXPECT_EQ(scene.state().position.x, 2.5);
  scene.step(scene.run, 64);
  EXPECT_NEAR(scene.state().position.x, 5.7, 0.01);

  EXPECT_OK(surefoot_character_set_filter(scene.character, nullptr));
  scene.step({.move = {-1, 0, 0}}, 32);
  EXPECT_NEAR(scene.state().position.x, 5.3, 0.01);
}

TEST(CFilter, OfACameraLetsItsBoomThrough) {
  Walls scene;
  const auto eye_x = [&] {
    const surefoot_pose pose{.height = 1.8};
    auto view = sized<surefoot_view>();
    EXPECT_OK(surefoot_camera_cut(scene.camera, {-1, 0, 0}, 0));
    EXPECT_OK(surefoot_camera_follow(scene.camera, scene.world, &pose, 0, 0, 0, &view));
    return view.eye.x;
  };
  EXPECT_LT(eye_x(), 2);
  EXPECT_OK(surefoot_camera_set_filter(scene.camera, &scene.only_the_last));
  EXPECT_OK(surefoot_camera_set_settings(scene.camera, &scene.camera_settings));
  EXPECT_NEAR(eye_x(), 4.5, 1e-9);
}

}  // namespace queries_test
}  // namespace surefoot::tests
