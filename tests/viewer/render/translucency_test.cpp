#include "viewer/render/rendering_fixture.hpp"

namespace surefoot::viewer {
namespace translucency_test {

TEST_F(Rendering, TranslucentInstancesBlendFromTheBackAndCastNoShadow) {
  RenderScene scene = roof_over_ground();
  scene.instances[1].placement.tint.a = 0.5F;
  const Image image = draw(scene);
  const Pixel lit = pixel_at(image, scene, {2, 0, 0});
  EXPECT_NEAR(pixel_at(image, scene, {0, 2, 0}).g, lit.g / 2.0, 2);
  EXPECT_NEAR(pixel_at(image, scene, {-2, 0, 0}).r, lit.r, 1);

  scene = looking({0, 0, 5}, {});
  scene.instances = {{square({{1, 0, 0, 0.6F}}), standing({0, 0, 1})}, {square({{0, 1, 0, 0.6F}}), standing({})}};
  const Pixel both = draw_point(scene, {});
  EXPECT_GT(both.r, both.g);
  EXPECT_GT(both.g, 20);
}

TEST_F(Rendering, PanesThatCrossAreEachInFrontOnTheirOwnSide) {
  const auto pane = [](const Color& color, double degrees) {
    return MeshInstance{square({.color = color, .glow = 1}), {{{}, Rotation::about({0, 1, 0}, degrees), {2, 2, 2}}}};
  };
  for (const Quality quality : qualities) {
    for (const double degrees : {2, 20, 50}) {
      RenderScene scene = looking({0, 0, 5}, {});
      scene.instances = {pane({1, 0, 0, 0.5F}, degrees), pane({0, 1, 0, 0.5F}, -degrees)};
      const Image image = draw(scene, quality);
      // The nearer pane gives a half of the color, and the farther a quarter.
      const Pixel left = pixel_at(image, scene, {-0.6, 0.3, 0});
      const Pixel right = pixel_at(image, scene, {0.6, 0.3, 0});
      EXPECT_GT(left.g, 50) << degrees;
      EXPECT_NEAR(left.r, 2 * left.g, 4) << degrees;
      EXPECT_GT(right.r, 50) << degrees;
      EXPECT_NEAR(right.g, 2 * right.r, 4) << degrees;
    }
  }
}

TEST_F(Rendering, EveryPaneOfAStackIsBlendedOnceAndShowsNoSeam) {
  for (const Quality quality : qualities) {
    for (const int count : {1, 3, 8, 12}) {
      RenderScene scene = looking({1, 1, 5}, {});
      const int sky = pixel(draw(scene, quality), 0, 0).b;
      for (int index = 0; index < count; ++index) {
        scene.instances.push_back({square({{0, 0, 0, 0.1F}}, 7), standing({0, 0, -0.1 * index}, 9)});
      }
      const auto is_wrong = [&](const Pixel& seen) { return std::abs(seen.b - sky * std::pow(0.9, count)) > 3; };
      EXPECT_EQ(count_pixels(draw(scene, quality), is_wrong), 0) << count;
    }
  }
}

TEST_F(Rendering, APaneTintsALineBehindItAndNotOneInFront) {
  for (const double z : {-1, 1}) {
    RenderScene scene = looking({0, 0, 5}, {});
    scene.instances = {{square({{1, 0, 0, 0.8F}}), standing({}, 9)}};
    scene.lines = {{{-1, 0, z}, {1, 0, z}, green}};
    EXPECT_EQ(count_pixels(draw(scene), std::mem_fn(&Pixel::is_green)) > 0, z > 0);
  }
}

}  // namespace translucency_test
}  // namespace surefoot::viewer
