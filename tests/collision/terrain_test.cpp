#include <algorithm>
#include <array>

#include "collision/gather.hpp"
#include "scenes/random.hpp"
#include "support/allocations.hpp"
#include "support/landscapes.hpp"

namespace surefoot::tests {
namespace terrain_test {

constexpr double dt = 1.0 / 64;

Mesh mesh_of(const Terrain& terrain) {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
  for (const auto& [a, b, c] : terrain.triangles()) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {a, b, c});
    triangles.push_back({first, first + 1, first + 2});
  }
  return Mesh::build(vertices, triangles).value();
}

/// Hills with a hole, whose heights are so round that a mesh keeps them exactly.
Terrain round_hills() {
  std::vector<float> heights = heights_of(sculpted(hills()));
  for (float& height : heights) height = std::round(height * 1024) / 1024;
  Terrain terrain = Terrain::from_heights(field, heights).value();
  EXPECT_TRUE(terrain.apply({.brush = Brush::cut, .position = {4, 0, 16}, .radius = 2}));
  return terrain;
}

/// Runs a wavy line across the field, jumping now and then if asked to.
std::vector<CharacterState> run(const World& world, double height, double scale, bool jumps) {
  CharacterSettings settings = CharacterSettings::for_height(height * scale);
  settings.run_speed = 4 * scale;
  Scratch scratch;
  const Vec3 start = world.cast_ray(Vec3{2, 9, 2} * scale, {0, -20 * scale, 0}).value().point;
  CharacterState state = place(world, settings, start);
  std::vector<CharacterState> states;
  for (int tick = 0; tick < 450; ++tick) {
    const double degrees = 25 + 40 * sin_degrees(2 * tick);
    const Input input{.move = {cos_degrees(degrees), 0, sin_degrees(degrees)}, .jump = jumps && tick % 90 > 70};
    step(world, settings, state, input, dt, scratch);
    states.push_back(state);
  }
  return states;
}

void expect_alike(const std::optional<WorldHit>& found, const std::optional<WorldHit>& wanted) {
  ASSERT_EQ(found.has_value(), wanted.has_value());
  if (found) {
    EXPECT_NEAR(found->fraction, wanted->fraction, 1e-7);
  }
}

void expect_same_answers(const Terrain& terrain, const Transform& transform) {
  const World world = world_of(terrain, transform);
  const World twin = world_of(mesh_of(terrain), transform);
  Random random(3);
  int hits = 0;
  const std::size_t allocations = allocation_count();
  for (int i = 0; i < 500 && !testing::Test::HasFailure(); ++i) {
    const Vec3 local{random.between(-3, 40), random.between(-2, 3), random.between(-3, 23)};
    const Vec3 from = transform_point(transform, local);
    const Vec3 direction = random.direction();
    const Vec3 move = direction * random.magnitude(0.3, 100);
    const Capsule capsule{from, from + random.point(i % 2), random.magnitude(0.02, 2)};
    expect_alike(world.cast_ray(from, move), twin.cast_ray(from, move));
    const auto hit = world.cast(capsule, move);
    expect_alike(hit, twin.cast(capsule, move));
    hits += hit ? 1 : 0;

    const WorldSeparation nearest = world.closest_point(from).value();
    EXPECT_NEAR(nearest.distance, twin.closest_point(from).value().distance, 1e-7);
    const auto [a, b, c] = terrain.triangle(nearest.triangle).value();
    const Triangle named{transform_point(transform, a), transform_point(transform, b), transform_point(transform, c)};
    EXPECT_LT(length(closest_point(nearest.point, named) - nearest.point), 1e-7);

    std::array<WorldSeparation, 1> found{};
    std::array<WorldSeparation, 1> wanted{};
    EXPECT_EQ(world.overlap(capsule, found), twin.overlap(capsule, wanted));
    EXPECT_NEAR(found[0].distance, wanted[0].distance, 1e-7);
    EXPECT_FALSE(world.object_at(from));
  }
  EXPECT_EQ(allocation_count(), allocations);
  EXPECT_GT(hits, 75);
}

TEST(TerrainQueries, AgreeWithAMeshOfTheSameTrianglesUnderAnyTransform) {
  for (const Terrain& terrain : {round_hills(), Terrain::flat(field, 0.5).value()}) {
    expect_same_answers(terrain, {});
    expect_same_answers(terrain, {{1e5, -20, 1e5}, Rotation::from_degrees({20, 50, -70})});
    expect_same_answers(terrain, {{3, 2, 1}, Rotation::from_degrees({0, 30, 10}), {-2, 0.5, 0.7}});
  }
}

TEST(TerrainRays, NeverSlipThroughACornerOrAnEdge) {
  const Terrain terrain = Terrain::from_noise({140, 70, 0.1}, {.amplitude = 0.3, .wavelength = 4}).value();
  const World world = world_of(terrain);
  Random random(4);
  for (int i = 0; i < 20'000; ++i) {
    const int row = 1 + random.below(67);
    const int cell = row * 139 + 1 + random.below(137);
    const auto [a, b, c] = terrain.triangle(2 * cell + i % 2).value();
    const Vec3 target = std::array{a, (a + b) * 0.5, (a + c) * 0.5}[i % 3];
    const Vec3 slant = i % 5 == 0 ? Vec3{} : random.point(0.7);
    const Vec3 away = Vec3{slant.x, 1, slant.z} * random.magnitude(0.01, 1000);
    const auto hit = world.cast_ray(target + away, away * -2);
    ASSERT_TRUE(hit) << target << " from " << away;
    ASSERT_TRUE(is_near(hit->point, target, 1e-9));
  }
}

std::size_t facets_round_a_foot(const World& world, const Vec3& foot) {
  std::size_t count = 0;
  for_each_facet_near(world.data().colliders[0], {}, {{foot + Vec3{0, 0.3, 0}, foot + Vec3{0.1, 1.5, 0.1}}, 0.32},
                      [&](const Facet&) { ++count; });
  return count;
}

TEST(FlatTerrain, GivesAStepNoMoreFacetsThanABox) {
  const World terrain = world_of(Terrain::flat({4097, 4097, 1.0 / 256}).value());
  const World box = world_of(Box{{16, 1, 16}, {8, -0.5, 8}});
  Random random(5);
  for (int i = 0; i < 200; ++i) {
    const Vec3 foot{random.between(0, 16), 0, random.between(0, 16)};
    ASSERT_GE(facets_round_a_foot(terrain, foot), 1);
    ASSERT_LE(facets_round_a_foot(terrain, foot), facets_round_a_foot(box, foot)) << foot;
  }
}

TEST(TerrainWalking, IsTheSameAsOnAMeshOfTheSameTriangles) {
  const Terrain terrain = round_hills();
  for (const double height : {0.3, 1.8}) {
    const auto found = run(world_of(terrain), height, 1, true);
    const auto wanted = run(world_of(mesh_of(terrain)), height, 1, true);
    for (std::size_t i = 0; i < found.size(); ++i) {
      ASSERT_TRUE(is_near(found[i].position, wanted[i].position, 1e-6)) << "tick " << i;
      ASSERT_EQ(found[i].grounded, wanted[i].grounded);
    }
    EXPECT_GT(found.back().position.x, 15);
  }
}

TEST(TerrainWalking, KeepsASmallHerosDrawnFeetOnTheDrawnHills) {
  for (const Terrain& terrain : {hills(), sculpted(hills())}) {
    const std::vector<Triangle> drawn = terrain.triangles();
    const auto states = run(world_of(terrain), 0.3, 1, false);
    for (const CharacterState& state : states) {
      const auto [x, y, z] = state.position;
      ASSERT_TRUE(state.grounded) << state.position;
      ASSERT_NEAR(y - state.ground.foot_drop, drawn_height(drawn, x, z).value(), 1e-9) << state.position;
    }
    EXPECT_GT(states.back().position.x, 15);
  }
}

TEST(TerrainWalking, GivesTheSameBitsAtAnyPowerOfTwo) {
  const auto wanted = run(world_of(sculpted(hills())), 1.8, 1, true);
  for (const double scale : {1.0 / 1024, 64.0}) {
    for (const World& world :
         {world_of(sculpted(hills(scale), scale)), world_of(sculpted(hills()), {.scale = {scale, scale, scale}})}) {
      const auto found = run(world, 1.8, scale, true);
      for (std::size_t i = 0; i < found.size(); ++i) ASSERT_EQ(found[i].position, wanted[i].position * scale) << i;
    }
  }
}

TEST(TerrainWalking, FallsThroughAHoleAsSoonAsItIsCut) {
  Terrain terrain = hills();
  World world;
  const ObjectId id = world.add(terrain).value();
  const World copy = world;
  const auto settings = CharacterSettings::for_height(1.8);
  Scratch scratch;
  CharacterState state = place(world, settings, {16, terrain.surface_at(16, 16).value().height, 16});
  ASSERT_TRUE(state.grounded);

  ASSERT_TRUE(terrain.apply({.brush = Brush::cut, .position = state.position, .radius = 0.8}));
  ASSERT_FALSE(world.set_shape(id, terrain));
  for (int tick = 0; tick < 48; ++tick) step(world, settings, state, {}, dt, scratch);
  EXPECT_LT(state.position.y, terrain.bounds().low.y - 2);
  EXPECT_TRUE(copy.cast_ray({16, 9, 16}, {0, -20, 0}));
}

TEST(SetShape, FollowsAStrokeBeyondTheOldBoundsAndChangesNothingOnAnError) {
  Terrain terrain = Terrain::flat(field).value();
  World world;
  const ObjectId id = world.add(terrain, {.position = {0, 1, 0}}).value();
  ASSERT_TRUE(terrain.apply({.position = {10, 0, 10}, .radius = 3, .strength = 50}));
  ASSERT_FALSE(world.set_shape(id, terrain));
  EXPECT_TRUE(world.set_shape(id, Sphere{{}, -1}));
  EXPECT_TRUE(world.set_shape({}, terrain));
  ASSERT_FALSE(world.set_shape(id, world.find(id)->shape));
  const WorldHit hit = world.cast_ray({10, 52, 10}, {0, -2, 0}).value();
  EXPECT_EQ(hit.object, id);
  EXPECT_EQ(hit.point.y, 51);
}

}  // namespace terrain_test
}  // namespace surefoot::tests
