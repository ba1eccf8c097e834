#include "viewer/render/rendering_fixture.hpp"

namespace surefoot::viewer {
namespace renderer_test {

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

}  // namespace renderer_test
}  // namespace surefoot::viewer
