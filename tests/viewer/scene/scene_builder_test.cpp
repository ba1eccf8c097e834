#include "viewer/scene/scene_builder.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>
#include <png.h>
#ifdef SUREFOOT_HAS_STB
#include <stb_image_write.h>
#endif
#ifdef SUREFOOT_HAS_WEBP
#include <webp/encode.h>
#endif

#include "io/temporary_folder.hpp"
#include "support/sanitized.hpp"
#include "viewer/scene/images.hpp"
#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::viewer {
namespace scene_builder_test {

using Corners = std::array<double, 9>;

Corners corners_of(const Vec3& a, const Vec3& b, const Vec3& c) {
  return {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z};
}

Level with_start(Level level) {
  level.player.position = level.player.position.value_or(Vec3{0, 50, 0});
  return level;
}

struct BuiltScene {
  explicit BuiltScene(const Level& level)
      : game(Game::start(with_start(level)).value()),
        scene_builder(SceneBuilder::load(with_start(level), game).value()) {
    show();
  }

  void show(double fraction = 1) {
    scene = {};
    scene_builder.show(game, fraction, scene);
  }

  /// Of the batches, in the world.
  [[nodiscard]] std::multiset<Corners> triangles() const {
    std::multiset<Corners> all;
    for (const auto& batch : scene.batches) {
      const RenderMesh& mesh = *batch->mesh;
      for (const Placement& placement : batch->placements) {
        const auto at = [&](std::size_t i) {
          return transform_point(placement.transform, mesh.origin + vector_of(mesh.vertices[mesh.indices[i]].position));
        };
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) all.insert(corners_of(at(i), at(i + 1), at(i + 2)));
      }
    }
    return all;
  }

  [[nodiscard]] Bounds bounds() const {
    Bounds bounds;
    for (const Corners& at : triangles()) {
      for (std::size_t i = 0; i < 9; i += 3) bounds = merged(bounds, Vec3{at[i], at[i + 1], at[i + 2]});
    }
    return bounds;
  }

  Game game;
  SceneBuilder scene_builder;
  RenderScene scene;
};

void expect_bounds(const Bounds& bounds, const Vec3& low, const Vec3& high) {
  EXPECT_LT(length(bounds.low - low) + length(bounds.high - high), 1e-4);
}

/// Also expects each triangle to face the way of its normals.
double volume_of(const MeshGeometry& geometry) {
  double volume = 0;
  for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) {
      return vector_of(geometry.vertices[geometry.indices[i + corner]].position);
    };
    EXPECT_GT(dot(cross(at(1) - at(0), at(2) - at(0)), vector_of(geometry.vertices[geometry.indices[i]].normal)), 0);
    volume += dot(at(0), cross(at(1), at(2))) / 6;
  }
  return volume;
}

TEST(Primitives, AreClosedAndFaceOutward) {
  EXPECT_NEAR(volume_of(box_geometry({1, 2, 3})), 6, 1e-5);
  EXPECT_NEAR(volume_of(box_geometry({1, 2, 3}, {}, 0.1)), 5.885, 0.01);
  EXPECT_NEAR(volume_of(transformed(sphere_geometry(1, {}, 64), {.scale = {-2, 1, 1}})), 8.378, 0.05);
  EXPECT_NEAR(volume_of(capsule_geometry({1, 5, 1}, {1, 2, 1}, 1, {}, 64)), 13.61, 0.05);
  EXPECT_NEAR(volume_of(cone_geometry({1, 1, 1}, {4, 1, 1}, 1, 0, {}, 64)), 3.14, 0.02);
  EXPECT_NEAR(volume_of(tube_geometry(std::array{Vec3{}, Vec3{0, 0, 5}, Vec3{0, 0, 10}}, 0.1, {}, 64)), 0.315, 0.002);
  const Bounds arc = bounds_of(arc_geometry({5, 180, 0.25, 1}));
  expect_bounds(arc, {-5, -5, -0.25}, {5, 0, 0.25});
}

TEST(Primitives, AreSmoothOnlyWhereTheirFacesMeetGently) {
  EXPECT_EQ(with_normals(box_geometry({1, 1, 1}), 30).vertices.size(), 24U);
  const MeshGeometry ball = sphere_geometry(1, {}, 32);
  for (const Vertex& vertex : with_normals(ball, 30).vertices) {
    ASSERT_GT(dot(vector_of(vertex.normal), vector_of(vertex.position)), 0.998);
  }
}

TEST(SceneBuilder, DrawsEachSolidWhereItCollides) {
  const MeshShape wedge{{{1e9, 0, 0}, {1e9 + 1, 0, 0}, {1e9, 2, 3}}, {{0, 1, 2}}};
  for (const LevelShape& shape :
       std::vector<LevelShape>{BoxShape{{1, 2, 3}, Vec3{1, 0, 0}}, SphereShape{2, Vec3{0, 1, 0}}, CapsuleShape{1, 5},
                               BoxesShape{{{{1, 1, 1}}, {{1, 1, 1}, Vec3{4, 4, 4}}}}, wedge, TerrainShape{3, 4, 2}}) {
    const Level level{
        .objects = {{.shape = shape, .position = Vec3{5, 6, 7}, .rotation = Vec3{0, 90, 90}, .scale = Vec3{-2, 2, 2}}}};
    const Bounds solid = build_world(level).value().bounds;
    const BuiltScene built_scene(level);
    expect_bounds(built_scene.bounds(), solid.low, solid.high);
    expect_bounds(built_scene.scene.batches.at(0)->bounds, solid.low, solid.high);
  }
}

TEST(SceneBuilder, DrawsALookAndItsPartsInPlaceOfTheShape) {
  const LevelPart spire{
      .shape = BoxShape{{2, 2, 2}}, .position = Vec3{0, 3, 0}, .taper = 0, .color = LevelColor{0, 0, 255}};
  const LevelLook look{
      .shape = SphereShape{1}, .scale = Vec3{2, 2, 2}, .color = LevelColor{255, 0, 0}, .sway = 0.5, .parts = {spire}};
  const BuiltScene built_scene({.objects = {{.shape = BoxShape{{9, 9, 9}}, .look = look},
                                            {.shape = BoxShape{{99, 1, 1}}, .look = LevelLook{.visible = false}}}});
  expect_bounds(built_scene.bounds(), {-2, -2, -2}, {2, 8, 2});
  const RenderMesh& mesh = *built_scene.scene.batches.at(0)->mesh;
  EXPECT_EQ(mesh.sections.at(0).material.sway, 0.5);
  for (const Vertex& vertex : mesh.vertices) {
    ASSERT_EQ(vector_of(vertex.color), vertex.position[1] > 3 ? Vec3({0, 0, 1}) : Vec3({1, 0, 0}));
    ASSERT_TRUE(vertex.position[1] < 7.9 || std::abs(vertex.position[0]) < 0.1);
  }
}

TEST(SceneBuilder, SharesOneMeshAmongLikeObjectsInBatchesOfNeighbours) {
  Level level;
  for (int i = 0; i < 400; ++i)
    level.objects.push_back({.shape = BoxShape{{1, 1, 1}}, .position = Vec3{3.0 * i, 0, 0}});
  const BuiltScene built_scene(level);
  std::size_t count = 0;
  for (const auto& batch : built_scene.scene.batches) {
    EXPECT_EQ(batch->mesh, built_scene.scene.batches[0]->mesh);
    EXPECT_LT(batch->bounds.high.x - batch->bounds.low.x, 100);
    count += batch->placements.size();
  }
  EXPECT_EQ(count, 400U);
  EXPECT_LT(built_scene.scene.batches.size(), 40U);
}

TEST(SceneBuilder, InterpolatesKinematicObjectsHidesTriggersAndRemovesTakenPickups) {
  BuiltScene built_scene({.objects = {{.shape = BoxShape{{1, 1, 1}}, .motion = SteadyMotion{Vec3{64, 0, 0}}},
                                      {.shape = SphereShape{1}, .position = Vec3{0, 50, 0}, .role = Role::pickup},
                                      {.shape = SphereShape{1}, .role = Role::trigger}}});
  EXPECT_EQ(built_scene.scene.instances.size(), 2U);
  built_scene.game.tick({});
  built_scene.show(0.25);
  ASSERT_EQ(built_scene.scene.instances.size(), 1U);
  EXPECT_EQ(built_scene.scene.instances[0].placement.transform.position, Vec3({0.25, 0, 0}));
  EXPECT_TRUE(built_scene.scene.batches.empty());
}

TEST(SceneBuilder, DrawsTheVeryTrianglesOfATerrainInChunks) {
  const TerrainShape hills{81, 65, 0.5, {}, LevelNoise{.amplitude = 3, .wavelength = 9}, {}, {{3, 0, 7, 9}}};
  const BuiltScene built_scene({.objects = {{.shape = hills}}});
  const World& world = built_scene.game.world();
  std::multiset<Corners> colliding;
  for (const auto& [a, b, c] : std::get<Terrain>(world.find(world.objects()[0])->shape).triangles())
    colliding.insert(corners_of(a, b, c));
  EXPECT_TRUE(built_scene.triangles() == colliding);
  EXPECT_GT(built_scene.scene.batches.size(), 1U);
}

TEST(SceneBuilder, ColorsTerrainByItsSlopeAsPlaced) {
  const TerrainShape ramp{2, 2, 1, std::vector<double>{0, 0.2, 0, 0.2}};
  const LevelLook look{.slopes = {{0, {0, 255, 0}}, {30, {255, 0, 0}}}};
  for (const double stretch : {1, 5}) {
    const BuiltScene built_scene({.objects = {{.shape = ramp, .scale = Vec3{1, stretch, 1}, .look = look}}});
    const auto color = built_scene.scene.batches.at(0)->mesh->vertices.at(0).color;
    EXPECT_EQ(color[0] > color[1], stretch == 5);
  }
}

TEST(SceneBuilder, HasFogAndGrassInProportionToTheBody) {
  Level level{.characters = {{.name = "mouse", .height = 0.1}},
              .objects = {{.shape = BoxShape{{1, 1, 1}}}},
              .scatter = {{.density = 50}}};
  const BuiltScene mouse(level);
  EXPECT_NEAR(mouse.scene.atmosphere.fog_distance, 15, 1e-9);
  const InstanceBatch& grass = *mouse.scene.batches.back();
  EXPECT_TRUE(grass.is_detail);
  EXPECT_GT(grass.mesh->sections.at(0).material.sway, 0);
  EXPECT_LT(grass.bounds.high.y, 0.53);

  level.fog = {7, LevelColor{255, 0, 0}};
  level.wind = {Vec3{0, 0, -5}, 2};
  const Atmosphere atmosphere = BuiltScene(level).scene.atmosphere;
  EXPECT_EQ(atmosphere.fog_distance, 7);
  EXPECT_EQ(atmosphere.fog, Color({1, 0, 0}));
  EXPECT_EQ(atmosphere.wind, Vec3({0, 0, -2}));
}

TEST(SceneBuilder, OutlinesWhatIsHitBesideWhatIsDrawn) {
  const LevelObject rock{.shape = SphereShape{1},
                         .position = Vec3{0, 40, 0},
                         .role = Role::hazard,
                         .near_miss = 3,
                         .look = LevelLook{.shape = SphereShape{2}}};
  BuiltScene built_scene({.objects = {rock}});
  built_scene.scene_builder.show_hit_shapes(built_scene.game, 1, built_scene.scene);
  std::set<long> radii;
  for (const Line& line : built_scene.scene.lines) {
    radii.insert(std::lround(1000 * length(line.from - Vec3{0, 40, 0})) * (line.color == Color{} ? -1 : 1));
  }
  EXPECT_EQ(radii, (std::set<long>{-2000, 1000, 4000}));
}

std::string png_of(std::uint32_t width, std::uint32_t height) {
  std::vector<std::uint8_t> pixels;
  for (std::uint32_t i = 0; i < width * height; ++i) pixels.insert(pixels.end(), {200, 100, 0});
  png_image png{.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
  std::string bytes(1000 + 2 * pixels.size(), 0);
  png_alloc_size_t size = bytes.size();
  EXPECT_NE(png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels.data(), 0, nullptr), 0);
  return bytes.substr(0, size);
}

void expect_orange(const std::string& bytes) {
  const Result<Image> image = decode_image(bytes);
  ASSERT_TRUE(image) << image.error().message;
  EXPECT_NEAR(image->pixels.at(0), 200, 3);
  EXPECT_NEAR(image->pixels.at(1), 100, 3);
  EXPECT_EQ(image->pixels.at(3), 255);
  EXPECT_FALSE(decode_image(bytes.substr(0, 22)));
}

TEST(Images, AreDecodedWithinBounds) {
  expect_orange(png_of(2, 2));
  expect_orange(png_of(5000, 1));
  EXPECT_EQ(decode_image(png_of(5000, 1)).value().width, 1250);
  EXPECT_TRUE(decode_image(png_of(9000, 1)).error().message.starts_with("has 9000 x 1 pixels"));
  [[maybe_unused]] const std::array<std::uint8_t, 3> orange{200, 100, 0};
#ifdef SUREFOOT_HAS_STB
  std::string jpeg;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<char*>(bytes), count);
  };
  stbi_write_jpg_to_func(append, &jpeg, 1, 1, 3, orange.data(), 100);
  expect_orange(jpeg);
#endif
#ifdef SUREFOOT_HAS_WEBP
  std::uint8_t* webp = nullptr;
  const std::size_t size = WebPEncodeLosslessRGB(orange.data(), 1, 1, 3, &webp);
  expect_orange({webp, webp + size});
  WebPFree(webp);
#endif
}

TEST(SceneBuilder, StopsCopyingTheModelsOfALooksPartsAtALimit) {
  if (tests::is_sanitized) GTEST_SKIP() << "it copies models up to the limit, which takes minutes";
  const TemporaryFolder folder;
  std::string model = "v 0 0 0\nv 1 0 0\nv 0 0 1\n";
  for (int i = 0; i < 100'000; ++i) model += "f 1 2 3\n";
  const std::vector<LevelPart> parts(10'000, {.shape = ModelShape{folder.write("leaf.obj", model).string()}});
  const BuiltScene built_scene({.objects = {{.shape = BoxShape{{1, 1, 1}}, .look = LevelLook{.parts = parts}}}});
  EXPECT_TRUE(built_scene.scene_builder.warnings().at(0).ends_with("4194304 triangles, so the rest are not drawn"));
}

TEST(SceneBuilder, DrawsAModelsTextureOrElseWarnsAndDrawsItWithout) {
  const TemporaryFolder folder;
  folder.write("hut.mtl", "newmtl wall\nKd 1 0 0\nmap_Kd wall.png\n");
  const Level level =
      load_level(
          folder.write("hut.obj",
                       "mtllib hut.mtl\nusemtl wall\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no fence-colonly\nf 3 2 1\n"))
          .value();
  folder.write("wall.png", png_of(2, 2));
  const BuiltScene whole(level);
  EXPECT_TRUE(whole.scene_builder.warnings().empty());
  EXPECT_TRUE(whole.scene.batches.at(0)->mesh->sections.at(0).material.texture);
  EXPECT_EQ(vector_of(whole.scene.batches[0]->mesh->vertices.at(0).normal), Vec3({0, 0, 1}));

  folder.write("wall.png", png_of(2, 2).substr(0, 45));
  const BuiltScene broken(level);
  EXPECT_TRUE(broken.scene_builder.warnings().at(0).ends_with(R"(hut.obj: "wall.png": the PNG is damaged or cut off)"));
  EXPECT_EQ(broken.triangles().size(), 1U);
}

TEST(SceneBuilder, DrawsAnObjectsOwnShapeIfItsLookIsMissing) {
  const BuiltScene built_scene(
      {.objects = {{.shape = BoxShape{{2, 2, 2}}, .look = LevelLook{ModelShape{"gone.glb"}, Vec3{9, 9, 9}}}}});
  EXPECT_TRUE(built_scene.scene_builder.warnings().at(0).starts_with("gone.glb: "));
  expect_bounds(built_scene.bounds(), {-1, -1, -1}, {1, 1, 1});
}

TEST(ALadder, IsRailsAndRungsAtTheBackOfItsBoxUnlessItsLookHasAShape) {
  LevelObject ladder{.shape = BoxShape{{1, 1, 1}}, .scale = Vec3{1, 3.1, 0.4}, .role = Role::ladder};
  const BuiltScene built({.objects = {ladder}});
  expect_bounds(built.bounds(), {-0.5, -1.55, -0.2}, {0.5, 1.55, -0.119});
  ladder.look = LevelLook{.shape = BoxShape{{1, 1, 1}}};
  const BuiltScene custom({.objects = {ladder}});
  expect_bounds(custom.bounds(), {-0.5, -1.55, -0.2}, {0.5, 1.55, 0.2});
  EXPECT_EQ(built.triangles().size(), (2 + 10) * custom.triangles().size());
}

TEST(Water, IsTranslucentAndFogsACameraInsideIt) {
  BuiltScene built({.objects = {{.shape = BoxShape{{4, 2, 4}}, .position = Vec3{9, 0, 0}, .role = Role::water}}});
  ASSERT_EQ(built.scene.instances.size(), 1);
  EXPECT_LT(built.scene.instances[0].placement.tint.a, 1);
  const auto fog_distance_at = [&](const Vec3& eye) {
    RenderScene scene{.view = {.eye = eye}};
    built.scene_builder.show(built.game, 1, scene);
    return scene.atmosphere.fog_distance;
  };
  EXPECT_GT(fog_distance_at({9, 1.1, 0}), 100);
  EXPECT_LT(fog_distance_at({9, 0.9, 0}), 20);
}

TEST(Volumes, AreOutlinedInColorsOfTheirOwn) {
  for (const Role role : {Role::ladder, Role::water}) {
    BuiltScene built({.objects = {{.shape = BoxShape{{1, 3, 1}}, .position = Vec3{0, 45, 0}, .role = role}}});
    built.scene_builder.show_hit_shapes(built.game, 1, built.scene);
    ASSERT_EQ(built.scene.lines.size(), 12);
    EXPECT_EQ(built.scene.lines[0].color, outline_color(role));
    EXPECT_NE(outline_color(role), outline_color(Role::solid));
  }
}

TEST(ABelt, HasArrowsOnItsTopThatMoveWithItUnlessItsLookHasAShape) {
  LevelObject belt{.shape = BoxShape{{2, 1, 8}}, .rotation = Vec3{0, 90, 0}, .surface = {.velocity = Vec3{2, 0, 0}}};
  BuiltScene built({.objects = {belt}});
  const auto arrow_after_a_tick = [&] {
    built.game.tick({});
    built.show();
    return built.scene.instances.at(1).placement.transform;
  };
  const Transform before = arrow_after_a_tick();
  EXPECT_NEAR(before.position.y, 0.5, 1e-9);
  EXPECT_NEAR(rotate(before.rotation, {0, 0, 1}).x, 1, 1e-9);
  EXPECT_NEAR(arrow_after_a_tick().position.x - before.position.x, 2.0 / 64, 1e-9);
  belt.look = LevelLook{.shape = belt.shape};
  EXPECT_TRUE(BuiltScene({.objects = {belt}}).scene.instances.empty());
}

TEST(ALaunchPad, IsMarkedAlongItsLaunchUnlessItIsInvisible) {
  Level level{.objects = {{.name = "pad", .shape = BoxShape{{2, 1, 2}}, .role = Role::trigger}},
              .rules = {{.on = GameEventType::enter, .object = "pad", .launch = Vec3{9, 9, 0}}}};
  const BuiltScene built(level);
  ASSERT_GT(built.scene.instances.size(), 1);
  for (const MeshInstance& mark : built.scene.instances) {
    EXPECT_NEAR(mark.placement.transform.position.x, mark.placement.transform.position.y + 0.5, 1e-9);
  }
  level.objects[0].look = LevelLook{.visible = false};
  EXPECT_TRUE(BuiltScene(level).scene.instances.empty());
}

}  // namespace scene_builder_test
}  // namespace surefoot::viewer
