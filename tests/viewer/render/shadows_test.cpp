#include "viewer/render/rendering_fixture.hpp"

namespace surefoot::viewer {
namespace shadows_test {

TEST_F(Rendering, AShadowFallsAwayFromTheSunAndNowhereElse) {
  for (const Quality quality : qualities) {
    RenderScene scene = roof_over_ground();
    const Image image = draw(scene, quality);
    const int lit = pixel_at(image, scene, {2, 0, 0}).r;
    for (const double x : {-2.8, -1.2}) EXPECT_LT(pixel_at(image, scene, {x, 0, 0}).r, lit - 30) << x;
    for (const double x : {-3.2, -0.8}) EXPECT_NEAR(pixel_at(image, scene, {x, 0, 0}).r, lit, 1) << x;
    scene.atmosphere.has_shadows = false;
    EXPECT_NEAR(pixel_at(draw(scene, quality), scene, {-2, 0, 0}).r, lit, 1);
  }
}

TEST_F(Rendering, BareGroundDoesNotShadeItselfUnderAnySun) {
  for (const Quality quality : qualities) {
    for (const double height : {0.1, 1.0, 30.0}) {
      RenderScene scene = looking({0, 3, 7}, {});
      scene.atmosphere.sun_direction = normalized({1, height, 0.6});
      scene.batches = {batch_of(square({gray}), {lying({}, 400)})};
      const Image shadowed = draw(scene, quality);
      scene.atmosphere.has_shadows = false;
      EXPECT_EQ(differences(shadowed, draw(scene, quality)), 0) << height;
    }
  }
}

TEST_F(Rendering, AShadowStartsAtTheFootOfAWall) {
  for (const Quality quality : qualities) {
    RenderScene scene = looking({-0.6, 0.6, 0.01}, {-0.1, 0, 0});
    scene.instances = {{square({gray}), lying({}, 40)}};
    const int lit = draw_point(scene, {-0.06, 0, 0}).r;
    scene.instances.push_back({square({red}), {{{0, 1, 0}, Rotation::about({0, 1, 0}, 90)}}});
    EXPECT_LT(pixel_at(draw(scene, quality), scene, {-0.06, 0, 0}).r, lit - 30);
  }
}

TEST_F(Rendering, ShadowsStayStillWhileTheFocusMoves) {
  RenderScene scene = roof_over_ground();
  const Image before = draw(scene);
  scene.focus += {0.513, 0, 0.277};
  EXPECT_EQ(differences(before, draw(scene)), 0);
}

TEST_F(Rendering, ACasterFarTowardsTheSunStillCasts) {
  RenderScene scene = roof_over_ground();
  const Image low_roof = draw(scene);
  scene.instances[1].placement = lying({900, 902, 0});
  EXPECT_NEAR(draw_point(scene, {-2, 0, 0}).r, pixel_at(low_roof, scene, {-2, 0, 0}).r, 1);
}

TEST_F(Rendering, FarShadowsFollowTheBatchesAndTheFocus) {
  for (const double x : {0, 500}) {
    RenderScene scene = looking({x, 10, 0}, {x, 0, -60});
    scene.focus = {x, 0, 0};
    const auto ground = batch_of(square({gray}), {lying({}, 900)});
    scene.batches = {ground};
    const int lit = draw_point(scene, {x - 20, 0, -60}).r;
    scene.batches = {ground, batch_of(square({red}), {lying({0, 20, -60}, 12), lying({500, 20, -60}, 12)})};
    EXPECT_LT(draw_point(scene, {x - 20, 0, -60}).r, lit - 30);
    scene.view.eye.x = scene.focus.x = 500 - x;
    EXPECT_LT(draw_point(scene, {480 - x, 0, -60}).r, lit - 30);
  }
}

TEST_F(Rendering, FarShadowsNeverBlinkWhileTheFocusMoves) {
  RenderScene scene = looking({0, 10, 0}, {0, 0, -60});
  scene.batches = {batch_of(square({gray}), {lying({}, 900)}), batch_of(square({red}), {lying({0, 20, -60}, 12)})};
  const Vec3 shade{-20, 0, -60};
  const int dark = draw_point(scene, shade).r;
  for (int step = 0; step < 40; ++step) {
    scene.focus.z += 1;
    ASSERT_EQ(draw_point(scene, shade).r, dark) << step;
  }
  EXPECT_LT(dark, draw_point(scene, {20, 0, -60}).r - 30);
}

}  // namespace shadows_test
}  // namespace surefoot::viewer
