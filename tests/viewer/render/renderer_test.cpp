#include <gtest/gtest.h>
#include <stb_image.h>

#include <cstdio>
#include <cstdlib>
#include <functional>

#include "io/temporary_folder.hpp"
#include "viewer/render/test_scenes.hpp"

namespace surefoot::viewer {
namespace renderer_test {

constexpr std::array qualities{Quality::low, Quality::high};

class Rendering : public testing::Test {
 protected:
  Image draw(const RenderScene& scene, Quality quality = Quality::low) {
    return offscreen_->draw(scene, side, side, quality).value();
  }
  Pixel draw_point(const RenderScene& scene, const Vec3& point) { return pixel_at(draw(scene), scene, point); }
  [[nodiscard]] DrawCounts counts() const { return offscreen_->counts(); }

  [[nodiscard]] bool is_llvmpipe() const { return offscreen_->driver().starts_with("llvmpipe"); }

 private:
  std::unique_ptr<Offscreen> offscreen_ = Offscreen::create().value();
};

/// A roof 2 above the ground, whose shadow covers x from -3 to -1.
RenderScene roof_over_ground() {
  RenderScene scene = looking({0, 6, 7}, {});
  scene.instances = {{square({gray}), lying({}, 40)}, {square({red}), lying({0, 2, 0})}};
  return scene;
}

/// Red at the top left, and green elsewhere, where it has this alpha.
std::shared_ptr<Image> flag(std::uint8_t alpha) {
  auto image = std::make_shared<Image>(Image{16, 16});
  for (int index = 0; index < 256; ++index) {
    const auto texel = index < 128 && index % 16 < 8 ? std::array<std::uint8_t, 4>{200, 0, 0, 255}
                                                     : std::array<std::uint8_t, 4>{0, 200, 0, alpha};
    image->pixels.insert(image->pixels.end(), texel.begin(), texel.end());
  }
  return image;
}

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

TEST_F(Rendering, AnOrthographicViewShowsNearAndFarAtOneSizeAndSortsThem) {
  RenderScene scene = looking({0, 0, 50}, {});
  scene.atmosphere.has_shadows = false;
  scene.orthographic = {8, 100};
  scene.instances = {{square({red}), standing({-2, 0, 40})}, {square({green}), standing({2, 0, -40})}};
  // The line passes behind the red square, and in front of the green one.
  scene.lines = {{{-9, 0, 0}, {9, 0, 0}, {0, 0, 1}}};
  const Image image = draw(scene);
  EXPECT_EQ(count_pixels(image, std::mem_fn(&Pixel::is_red)), side * side / 16);
  EXPECT_EQ(count_pixels(image, std::mem_fn(&Pixel::is_green)), side / 4 * (side / 4 - 2));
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

TEST_F(Rendering, AClosedShapeShowsFromOutsideAndInsideAndMirrored) {
  for (const double mirror : {1, -1}) {
    for (const double distance : {0.5, 5.0}) {
      RenderScene scene = looking({0, 0, distance}, {});
      scene.batches = {batch_of(cube({red}), {{{{}, {}, {mirror, 1, 1}}}})};
      scene.instances = {{square({green}), standing({}, 0.1)}};
      EXPECT_TRUE(draw_point(scene, {0.2, 0, 0}).is_red());
      EXPECT_EQ(draw_point(scene, {}).is_green(), distance < 1);
    }
  }
}

TEST_F(Rendering, ABoxWithNoLidShowsItsInside) {
  RenderScene scene = looking({0, 0, 5}, {});
  auto box = cube({red});
  box->indices.erase(box->indices.begin() + 6, box->indices.begin() + 12);
  scene.instances = {{box}};
  EXPECT_TRUE(draw_point(scene, {}).is_red());
}

TEST_F(Rendering, ADenseMeshFarAwayHasNoHoles) {
  RenderScene scene = looking({0, 0, 20}, {});
  scene.instances = {{square({green})}};
  const Image plain = draw(scene);
  scene.instances = {{square({green}, 100)}};
  EXPECT_EQ(differences(plain, draw(scene)), 0);
}

TEST_F(Rendering, WhatAWallHidesIsSkippedInSoftwareButNotWhatPeepsOut) {
  RenderScene scene = looking({0, 0, 5}, {});
  scene.atmosphere.has_shadows = false;
  const auto dense = square({green}, 100);
  scene.instances = {{square({red}, 90), standing({0, -1, 0}, 2)},
                     {dense, standing({0, -3, -5})},
                     {square({green}), standing({0, 1.4, -5})}};
  const Image image = draw(scene);
  EXPECT_TRUE(pixel_at(image, scene, {0, 2.2, -5}).is_green());
  if (is_llvmpipe()) {
    EXPECT_LT(counts().triangles, 2 * 90 * 90 + 100 * 100);
  }
  scene.instances[1].placement = standing({0, 3.5, -5});
  EXPECT_TRUE(draw_point(scene, {0, 3.5, -5}).is_green());
}

TEST_F(Rendering, AnImageIsTheSameAtAnyScaleAndFarFromTheOrigin) {
  RenderScene scene = roof_over_ground();
  scene.atmosphere.fog_distance = 20;
  for (const Quality quality : qualities) {
    const Image image = draw(scene, quality);
    EXPECT_EQ(differences(image, draw(moved(scene, 1.0 / 64, {}), quality)), 0);
    EXPECT_EQ(differences(image, draw(moved(scene, 4096, {}), quality)), 0);
    // The shadow's texels lie differently there, which may change the 60 pixels of its edge.
    EXPECT_LT(differences(image, draw(moved(scene, 1.0 / 64, {140e3, 300, -140e3}), quality)), 60);
  }
}

TEST_F(Rendering, AMeshIsDrawnFromItsOrigin) {
  RenderScene scene = looking({140e3, 0, 0.05}, {140e3, 0, 0});
  auto mesh = square({red});
  mesh->origin = {140e5, 0, 0};
  scene.instances = {{mesh, standing({}, 0.01)}};
  EXPECT_TRUE(draw_point(scene, {140e3 + 0.009, 0, 0}).is_red());
  EXPECT_TRUE(draw_point(scene, {140e3 + 0.011, 0, 0}).is_blue());
}

TEST_F(Rendering, DepthTellsWallsApartTwoKilometresFromATinyBody) {
  for (const double gap : {-0.05, 0.05}) {
    RenderScene scene = looking({}, {0, 0, -0.1});
    scene.body_height = 0.03;
    scene.view.near_distance = 0.001;
    scene.instances = {{square({red}), standing({0, 0, -2000}, 500)},
                       {square({green}), standing({0, 0, gap - 2000}, 400)}};
    EXPECT_EQ(draw_point(scene, {0, 0, -2000}).is_green(), gap > 0);
  }
}

TEST_F(Rendering, FogHidesHalfAtItsDistanceAndThenMeetsTheSky) {
  RenderScene scene = looking({}, {0, 0, -1});
  scene.atmosphere.fog_distance = 50;
  scene.instances = {{square({{0, 0, 0}}), standing({0, 0, -50}, 10)}};
  // The fog's blue is 0.5, which is 188 in sRGB, and half of that is 137.
  EXPECT_NEAR(draw_point(scene, {0, 0, -50}).b, 137, 2);

  scene.atmosphere = {.fog = {0.5F, 0.4F, 0.3F}, .fog_distance = 50};
  scene.instances = {{square({red}), lying({0, -1, 0}, 5000)}};
  const Image image = draw(scene);
  scene.instances[0].placement.transform.position.y = -3;
  const Pixel ground = pixel(draw(scene), side / 2, side / 2);
  const Pixel sky = pixel(image, side / 2, side / 2 - 1);
  EXPECT_NEAR(ground.r, sky.r, 2);
  EXPECT_NEAR(ground.b, sky.b, 2);
}

TEST_F(Rendering, TheSkyTurnsWithUpAndShowsTheSun) {
  RenderScene scene = looking({}, {0, 0, -1});
  scene.atmosphere = {.sun_direction = {0, 0, 1}, .sky = {0, 0, 0.5F}, .horizon = green, .fog = red};
  scene.up = {1, 0, 0};
  const Image image = draw(scene);
  EXPECT_TRUE(pixel(image, 10, 10).is_red());
  EXPECT_FALSE(pixel(image, side - 10, side - 10).is_red());
  scene.atmosphere.sun_direction = normalized({0.4, 0.2, -1});
  EXPECT_GT(draw_point(scene, {0.4, 0.2, -1}).r, 220);
}

TEST_F(Rendering, ATextureStandsUprightAndAveragesFarAway) {
  RenderScene scene = looking({0, 0, 3}, {});
  scene.instances = {{square({.texture = flag(255)}), standing({})}};
  EXPECT_TRUE(draw_point(scene, {-0.5, 0.5, 0}).is_red());
  EXPECT_TRUE(draw_point(scene, {0.5, 0.5, 0}).is_green());
  EXPECT_TRUE(draw_point(scene, {-0.5, -0.5, 0}).is_green());

  auto tiled = square({.texture = flag(255)});
  for (Vertex& vertex : tiled->vertices) vertex.uv = {vertex.uv[0] * 301, vertex.uv[1] * 301};
  scene.instances[0].mesh = tiled;
  const Image image = draw(scene);
  EXPECT_EQ(count_pixels(image, std::mem_fn(&Pixel::is_red)), 0);
  EXPECT_GT(pixel_at(image, scene, {}).r, 15);
}

TEST_F(Rendering, ACutOutHasHolesAndSoHasItsShadow) {
  RenderScene scene = roof_over_ground();
  scene.instances[1].mesh = square({.texture = flag(0), .cut_off = 0.5F});
  const Image image = draw(scene);
  const int lit = pixel_at(image, scene, {2, 0, 0}).r;
  EXPECT_TRUE(pixel_at(image, scene, {-0.5, 2, -0.5}).is_red());
  EXPECT_EQ(count_pixels(image, [](Pixel p) { return p.is_green() && p.r < 5; }), 0);
  EXPECT_LT(pixel_at(image, scene, {-2.5, 0, -0.5}).r, lit - 30);
  EXPECT_NEAR(pixel_at(image, scene, {-1.5, 0, 0.5}).r, lit, 1);
}

TEST_F(Rendering, TheWindBendsTopsAndTheirShadowsButNotBottoms) {
  RenderScene scene = looking({0, 1, 6}, {0, 1, 0});
  scene.instances = {{square({.color = red, .sway = 0.5F}, 4), standing({0, 1, 0})}};
  const Image calm = draw(scene);
  scene.seconds = 0.7;
  EXPECT_EQ(differences(calm, draw(scene)), 0);
  scene.atmosphere.wind = {1, 0, 0};
  const Image blown = draw(scene);
  EXPECT_TRUE(pixel_at(blown, scene, {1.3, 1.9, 0}).is_red());
  EXPECT_FALSE(pixel_at(blown, scene, {1.15, 0.1, 0}).is_red());
  scene.seconds = 2;
  EXPECT_GT(differences(blown, draw(scene)), 50);

  RenderScene above = looking({-6, 3, 0.1}, {-6, 0, 0});
  above.atmosphere.wind = {0, 0, 1};
  above.instances = {
      {square({gray}), lying({}, 40)},
      {square({.color = red, .sway = 0.3F}, 4), {{{0, 3, 0}, Rotation::about({0, 1, 0}, 90), {0.3, 3, 1}}}}};
  const Image shadow = draw(above);
  EXPECT_EQ(count_pixels(shadow, std::mem_fn(&Pixel::is_red)), 0);
  above.seconds = 1;
  EXPECT_GT(differences(shadow, draw(above)), 50);
}

TEST_F(Rendering, ABatchLooksLikeItsInstancesInFewerCalls) {
  RenderScene separate = looking({0, 6, 7}, {});
  separate.instances = {{square({gray}), lying({}, 40)}};
  RenderScene batched = separate;
  const auto mesh = square({});
  std::vector<Placement> placements;
  for (int index = 0; index < 6; ++index) {
    placements.push_back({{{index - 3.0, 1, index % 2 * 2.0}, Rotation::about({1, 2, 0}, 25 * index), {0.3, 0.6, 1}},
                          index < 3 ? red : green});
    separate.instances.push_back({mesh, placements.back()});
  }
  batched.batches = {batch_of(mesh, placements)};
  const Image expected = draw(separate);
  const std::size_t calls = counts().calls;
  EXPECT_GT(count_pixels(expected, std::mem_fn(&Pixel::is_green)), 50);
  EXPECT_EQ(differences(expected, draw(batched)), 0);
  EXPECT_LT(counts().calls, calls / 2);
}

TEST_F(Rendering, WhatIsOutsideTheFrustumIsNotDrawnAndLeavesNoHole) {
  RenderScene scene = looking({0, 6, 0.1}, {});
  scene.atmosphere.has_shadows = false;
  scene.instances = {{square({red}, 100), lying({}, 100)}};
  scene.batches = {batch_of(square({green}, 50), {lying({0, 9, 0}), lying({30, 1, 0})})};
  EXPECT_EQ(count_pixels(draw(scene), std::mem_fn(&Pixel::is_red)), side * side);
  EXPECT_LT(counts().triangles, 4000);
}

TEST_F(Rendering, DetailsThinOutWithDistanceAndCastNoShadow) {
  const auto grass = batch_of(square({green}), std::vector(100, standing({0, 0.5, 0}, 0.5)));
  grass->is_detail = true;
  std::vector<std::size_t> triangles;
  for (const double distance : {3, 16, 60}) {
    RenderScene scene = looking({0, 0.5, distance}, {0, 0.5, distance - 3});
    scene.field_of_view = 10;
    scene.batches = {grass};
    draw(scene);
    triangles.push_back(counts().triangles);
  }
  EXPECT_EQ(triangles[0], 200);
  EXPECT_GT(triangles[1], 0);
  EXPECT_LT(triangles[1], 160);
  EXPECT_EQ(triangles[2], 0);
}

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

TEST_F(Rendering, OnlyWhatGlowsShowsInTheDark) {
  RenderScene scene = looking({0, 0, 5}, {});
  scene.atmosphere.sun = scene.atmosphere.ambient = {0, 0, 0};
  scene.instances = {{square({red}), standing({-1, 0, 0})}, {square({.color = red, .glow = 1}), standing({1, 0, 0})}};
  EXPECT_EQ(draw_point(scene, {-1, 0, 0}).r, 0);
  EXPECT_GT(draw_point(scene, {1, 0, 0}).r, 200);
}

TEST_F(Rendering, MirroredAndReversedSurfacesAreLitLikeOthers) {
  RenderScene scene = roof_over_ground();
  const Image plain = draw(scene);
  for (const Vec3& scale : {Vec3{-1, 1, 1}, Vec3{1, 1, -1}, Vec3{-1, -1, -5}}) {
    scene.instances[1].placement.transform.scale = scale;
    EXPECT_EQ(differences(plain, draw(scene)), 0);
  }
}

TEST_F(Rendering, LinesShowOnSurfacesAndHideBehindThemUnlessOnTop) {
  RenderScene scene = looking({0, 0, 5}, {});
  scene.instances = {{square({gray}), standing({}, 9)}};
  const auto drawn = [&](const Line& line) {
    scene.lines = {line};
    return count_pixels(draw(scene), std::mem_fn(&Pixel::is_green));
  };
  EXPECT_GE(drawn({{-9, 0, 0}, {9, 0, 0}, green}), side);
  EXPECT_EQ(drawn({{-9, 0, -1}, {9, 0, -1}, green}), 0);
  EXPECT_GE(drawn({{-9, 0, -1}, {9, 0, -1}, green, true}), side);
  // This one passes the eye.
  EXPECT_GE(drawn({{0, -1, 0}, {0, -1, 50}, green}), side / 4);
}

TEST_F(Rendering, OnlyGroundSteeperThanTheLimitIsMarked) {
  RenderScene scene = looking({0, 3, 6}, {});
  const auto mesh = square({gray});
  scene.instances = {{mesh, {{{-1.2, 0, 0}, Rotation::about({1, 0, 0}, 44 - 90)}}},
                     {mesh, {{{1.2, 0, 0}, Rotation::about({1, 0, 0}, 46 - 90)}}}};
  const auto is_marked = [&](double x) {
    const Pixel seen = draw_point(scene, {x, 0, 0});
    return seen.r > seen.g + 30;
  };
  EXPECT_FALSE(is_marked(1.2));
  scene.slope_limit = 45;
  EXPECT_TRUE(is_marked(1.2));
  EXPECT_FALSE(is_marked(-1.2));
}

TEST_F(Rendering, HighQualitySmoothsEdges) {
  RenderScene scene = looking({0, 0, 5}, {});
  scene.instances = {{square({red}), {{{}, Rotation::about({0, 0, 1}, 20)}}}};
  const auto is_mixed = [](Pixel p) { return p.r > 10 && p.b > 10; };
  EXPECT_EQ(count_pixels(draw(scene, Quality::low), is_mixed), 0);
  EXPECT_GT(count_pixels(draw(scene, Quality::high), is_mixed), 50);
}

TEST_F(Rendering, GpuResourcesLiveAsLongAsTheirSources) {
  RenderScene scene = looking({0, 0, 3}, {});
  MeshInstance instance{square({.texture = flag(255)})};
  scene.instances = {instance};
  draw(scene);
  scene.instances.clear();
  draw(scene);
  EXPECT_EQ(counts().meshes, 1);
  EXPECT_EQ(counts().textures, 1);
  instance = {};
  draw(scene);
  EXPECT_EQ(counts().meshes, 0);
  EXPECT_EQ(counts().textures, 0);
}

TEST_F(Rendering, BrokenPartsAreLeftOutAndTheRestIsDrawn) {
  RenderScene scene = looking({0, 0, 3}, {});
  auto mesh = square({.color = red, .texture = std::make_shared<Image>(Image{64, 64, {1, 2, 3}})});
  mesh->indices.insert(mesh->indices.end(), {0, 1, 4000000});
  mesh->sections[0].index_count = 900;
  scene.instances = {{}, {std::make_shared<RenderMesh>()}, {mesh, standing({std::nan(""), 0, 0})}, {mesh}};
  scene.batches = {nullptr, std::make_shared<InstanceBatch>(), batch_of(mesh, {})};
  scene.lines = {{{}, {infinity, 0, 0}}, {}};
  EXPECT_TRUE(draw_point(scene, {0.5, 0.5, 0}).is_red());
}

TEST(Offscreen, RefusesASizeThatCannotBeDrawn) {
  EXPECT_EQ(render_offscreen({}, 0, 9, Quality::low).error().message,
            "cannot draw a picture of 0 by 9: each side must be from 1 to 8192 pixels");
}

TEST(Offscreen, SaysWhatToInstallWhereThereIsNoDriver) {
  // EGL looks for its drivers once in a process, so this needs a new one.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto draw_with_no_driver = [] {
    ::setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "", 1);
    std::fputs(render_offscreen({}, 9, 9, Quality::low).error().message.c_str(), stderr);
    std::_Exit(0);
  };
  EXPECT_EXIT(draw_with_no_driver(), testing::ExitedWithCode(0), "cannot draw without a display.*libegl-mesa0");
}

TEST(Png, HoldsThePixelsOrNamesTheFileThatFailed) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "flag.png";
  const Image image = *flag(77);
  ASSERT_FALSE(save_png(image, file));
  Image loaded;
  std::uint8_t* pixels = stbi_load(file.c_str(), &loaded.width, &loaded.height, nullptr, 4);
  ASSERT_NE(pixels, nullptr);
  loaded.pixels.assign(pixels, pixels + 4 * loaded.width * loaded.height);
  stbi_image_free(pixels);
  EXPECT_EQ(loaded.pixels, image.pixels);
  EXPECT_TRUE(save_png({}, file).value_or(Error{}).message.starts_with(file.string()));
  EXPECT_TRUE(save_png(image, file / "flag.png").value_or(Error{}).message.starts_with(file.string()));
}

}  // namespace renderer_test
}  // namespace surefoot::viewer
