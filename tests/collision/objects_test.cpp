#include <array>

#include "support/cases.hpp"

namespace surefoot::tests {
namespace objects_test {

constexpr Box cube{.size = {2, 2, 2}};

Mesh mesh_of(const Scene& scene) { return std::get<Mesh>(shape_of(scene.solids[0])); }

/// The object that is met straight below a place on the X axis.
ObjectId below(const World& world, double x, const Filter& filter = {}) {
  return world.cast_ray({x, 10, 0.1}, {0, -20, 0}, filter).value_or(WorldHit{}).object;
}

TEST(Mesh, DropsTrianglesWithNoAreaButKeepsTheirNumbers) {
  const std::vector<Vec3> vertices{{-1, 0, -1}, {0, 0, 2}, {1, 0, -1}, {3, 0, -1}, {90, 90, 90}};
  const std::vector<IndexedTriangle> triangles{{4, 4, 4}, {0, 2, 3}, {0, 1, 1}, {0, 1, 2}};
  const Mesh mesh = Mesh::build(vertices, triangles).value();
  EXPECT_EQ(mesh.triangle_count(), 1U);
  EXPECT_EQ(mesh.dropped_count(), 3U);
  EXPECT_EQ(mesh.bounds(), (Bounds{{-1, 0, -1}, {1, 0, 2}}));

  World world;
  world.add(mesh).value();
  EXPECT_EQ(world.cast_ray({0, 1, 0}, {0, -2, 0}).value_or(WorldHit{}).triangle, 3U);
  EXPECT_EQ(mesh.triangle(3).value_or(Triangle{}).b, vertices[1]);
  for (const std::uint32_t none : {0U, 1U, 2U, 4U, 0xffffffffU}) EXPECT_FALSE(mesh.triangle(none)) << none;
}

TEST(Hit, LeadsToItsTriangleOnAnyShapeHoweverItIsPlaced) {
  Random random(1);
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
  for (std::uint32_t first = 0; first < 900; first += 3) {
    const Vec3 corner = random.direction();
    vertices.insert(vertices.end(), {corner, corner + random.direction() / 3, corner + random.direction() / 3});
    triangles.push_back({first, first + 1, first + (random.chance(0.3) ? 1 : 2)});
  }
  const Box tilted{.size = {2, 1, 2}, .center = {0.1, 0, 0}, .rotation = Rotation::about({1, 1, 0}, 20)};
  const std::array<float, 9> heights{0, 0.2F, 0, 0.1F, 0.5F, 0, 0, 0.3F, 0};
  const std::vector<Shape> shapes{Mesh::build(vertices, triangles).value(), cube, tilted,
                                  Terrain::from_heights({3, 3, 1}, heights).value()};
  for (const Shape& shape : shapes) {
    for (const Vec3& scale : {Vec3{2, 2, 2}, Vec3{-2, 2, 2}, Vec3{1, -3, 2}}) {
      const Transform pose{{70, 8, 9}, Rotation::about({1, 2, 3}, 50), scale};
      World world;
      world.add(shape, pose).value();
      int hits = 0;
      for (int ray = 0; ray < 100; ++ray) {
        const Vec3 way = random.direction() * 20;
        const auto hit = world.cast_ray(transform_point(pose, {0.4, 0.1, 0.3}) - way, way * 2);
        if (!hit) continue;
        ++hits;
        const Triangle named = world.triangle(*hit).value_or(Triangle{});
        ASSERT_TRUE(is_near(closest_point(hit->point, named), hit->point, 1e-9));
      }
      EXPECT_GT(hits, 20);
    }
  }
}

TEST(Hit, NamesNoTriangleOnASphereOrARemovedObject) {
  World world;
  const ObjectId box = world.add(cube).value();
  EXPECT_FALSE(world.triangle({world.add(Sphere{{}, 1}).value(), 0}));
  EXPECT_FALSE(world.triangle({box, 12}));
  EXPECT_TRUE(world.triangle({box, 11}));
  world.remove(box);
  EXPECT_FALSE(world.triangle({box, 11}));
}

TEST(Mesh, RefusesBadNumbersAndIndices) {
  const std::vector<IndexedTriangle> one{{0, 1, 2}};
  for (const std::vector<Vec3>& vertices :
       {std::vector<Vec3>{{}, {1, 0, 0}}, {{}, {1, 0, 0}, {0, not_a_number, 1}}, {{}, {1, 0, 0}, {0, 0, infinity}}}) {
    const Result<Mesh> mesh = Mesh::build(vertices, one);
    EXPECT_FALSE(mesh);
    EXPECT_NE(mesh.error().message.find('2'), std::string::npos) << "no place is named in: " << mesh.error().message;
  }
}

TEST(Mesh, WithNoTrianglesIsMetByNothing) {
  const Mesh mesh = Mesh::build({}, {}).value();
  EXPECT_TRUE(mesh.bounds().empty());
  World world;
  world.add(mesh).value();
  const ObjectId box = world.add(cube, {.position = {0, -5, 0}}).value();
  EXPECT_EQ(below(world, 0), box);
  EXPECT_EQ(world.closest_point({}).value_or(WorldSeparation{}).object, box);
}

TEST(Mesh, KeepsItsTrianglesInOrderAndPreciseFarFromTheOrigin) {
  const Scene scene = mesh_ball({100'000.1, 2'000.2, -100'000.3}, 1);
  const auto& list = std::get<TriangleList>(scene.solids[0].shape);
  const std::vector<Triangle> kept = mesh_of(scene).triangles();
  std::size_t next = 0;
  for (const auto& [a, b, c] : list.triangles) {
    const std::array corners{list.vertices[a], list.vertices[b], list.vertices[c]};
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
    ASSERT_LT(next, kept.size());
    const Triangle& triangle = kept[next++];
    ASSERT_LT(length(triangle.a - corners[0]) + length(triangle.b - corners[1]) + length(triangle.c - corners[2]),
              1e-5);
  }
  EXPECT_EQ(next, kept.size());
}

TEST(Mesh, IsClosedOnlyWithNoOpenEdge) {
  Scene box = mesh_block({}, {1, 1, 1});
  EXPECT_TRUE(mesh_of(box).is_closed());
  EXPECT_TRUE(mesh_of(inside_out(box)).is_closed());
  EXPECT_TRUE(mesh_of(mesh_ring(2, 0.5)).is_closed()) << "its seams repeat vertices";
  EXPECT_TRUE(mesh_of(mesh_ball({}, 1)).is_closed()) << "its poles have triangles with no area";
  EXPECT_FALSE(mesh_of(gully(60)).is_closed());
  std::get<TriangleList>(box.solids[0].shape).triangles.pop_back();
  EXPECT_FALSE(mesh_of(box).is_closed());
}

TEST(Mesh, IsSharedBetweenInstancesAndOutlivesItsMaker) {
  World world;
  const ObjectId first = world.add(mesh_of(mesh_ball({}, 1))).value();
  const Shape shared = world.find(first)->shape;
  const ObjectId second = world.add(shared, {.position = {5, 0, 0}, .scale = {-1, 3, 1}}).value();
  EXPECT_EQ(&std::get<Mesh>(world.find(first)->shape).data(), &std::get<Mesh>(world.find(second)->shape).data());
  EXPECT_TRUE(world.remove(first));
  EXPECT_NEAR(world.closest_point({5, 4, 0}).value_or(WorldSeparation{}).distance, 1, 1e-5);
}

TEST(World, ThatIsEmptyHoldsNothing) {
  const World world;
  EXPECT_EQ(world.size(), 0U);
  EXPECT_FALSE(below(world, 0));
  EXPECT_FALSE(world.cast(Sphere{{}, 1}, {1, 0, 0}));
  EXPECT_FALSE(world.closest_point({}));
  EXPECT_FALSE(world.object_at({}));
  EXPECT_EQ(world.overlap(Sphere{{}, 1}, {}), 0U);
}

TEST(World, KeepsWhatItWasGiven) {
  World world;
  const Transform transform{{1, 2, 3}, Rotation::about({0, 1, 0}, 30), {1, -2, 3}};
  const ObjectId id = world.add(cube, transform, {.layers = 6, .user_data = 42}).value();
  const Object* object = world.find(id);
  ASSERT_NE(object, nullptr);
  EXPECT_EQ(object->transform, transform);
  EXPECT_EQ(object->options.layers, 6U);
  EXPECT_EQ(object->options.user_data, 42U);
  EXPECT_EQ(world.objects(), std::vector{id});
}

TEST(World, RefusesBadShapes) {
  World world;
  for (const Shape& shape :
       std::vector<Shape>{Box{.size = {1, -1, 1}}, Box{.size = {1, infinity, 1}}, Box{{1, 1, 1}, {not_a_number, 0, 0}},
                          Box{{1, 1, 1}, {}, {0, 0, 0, 0}}, Sphere{{}, -1}, Sphere{{}, not_a_number},
                          Capsule{{}, {infinity, 0, 0}, 1}, Capsule{{}, {}, -1}}) {
    EXPECT_NE(world.add(shape).error().message, "") << "kind " << shape.index();
  }
  EXPECT_FALSE(world.add(Sphere{{}, 1}, {.scale = {1, 2, 1}}));
  EXPECT_FALSE(world.add(Capsule{{}, {0, 1, 0}, 1}, {.scale = {1, 1, 2}}));
  EXPECT_EQ(world.size(), 0U);
}

TEST(World, RefusesBadTransformsAndChangesNothing) {
  World world;
  const ObjectId id = world.add(cube).value();
  for (const Transform& bad : {Transform{.position = {not_a_number, 0, 0}},
                               {.rotation = {0, 0, 0, 0}},
                               {.rotation = {infinity, 0, 0, 1}},
                               {.scale = {1, 0, 1}},
                               {.scale = {1, 1, infinity}}}) {
    EXPECT_FALSE(world.add(cube, bad));
    EXPECT_TRUE(world.set_transform(id, bad).has_value());
  }
  EXPECT_EQ(world.size(), 1U);
  EXPECT_EQ(world.find(id)->transform, Transform{});
  EXPECT_EQ(below(world, 0), id);
}

TEST(ObjectIds, NameNothingOnceRemovedThoughTheirPlaceIsUsedAgain) {
  World world;
  const ObjectId removed = world.add(cube).value();
  EXPECT_TRUE(world.remove(removed));
  const ObjectId fresh = world.add(cube).value();
  for (const ObjectId stale : {removed, ObjectId{}, ObjectId{1'000'000, 1}}) {
    EXPECT_EQ(world.find(stale), nullptr);
    EXPECT_TRUE(world.set_transform(stale, {.position = {9, 0, 0}}).has_value());
    EXPECT_FALSE(world.set_options(stale, {.layers = 0}));
    EXPECT_FALSE(world.remove(stale));
    EXPECT_EQ(below(world, 0, {.ignore = stale}), fresh);
  }
}

TEST(World, GivesTheSameAnswersWhenOptimizedAndCanStillBeChanged) {
  Random random(5);
  World plain;
  for (const Solid& solid : clutter(random, 300, 20).solids) plain.add(shape_of(solid), solid.transform).value();
  World optimized = plain;
  optimized.optimize();
  int hits = 0;
  for (const ObjectId id : plain.objects()) {
    const Vec3 from = random.point(20);
    const Vec3 to = random.point(20);
    const auto expected = plain.cast(Sphere{from, 1}, to - from).value_or(WorldHit{});
    const auto found = optimized.cast(Sphere{from, 1}, to - from).value_or(WorldHit{});
    EXPECT_EQ(found.object, expected.object);
    EXPECT_EQ(found.fraction, expected.fraction);
    hits += found.object ? 1 : 0;
    for (World* world : {&plain, &optimized}) {
      world->remove(id);
      world->add(Sphere{to, 1}).value();
    }
  }
  EXPECT_GT(hits, 30);
}

TEST(World, ThatIsCopiedGoesItsOwnWay) {
  World original;
  const ObjectId id = original.add(mesh_of(mesh_ball({}, 1))).value();
  World copy = original;
  World assigned;
  assigned = original;
  EXPECT_FALSE(copy.set_transform(id, {.position = {5, 0, 0}}).has_value());
  original = World();
  EXPECT_EQ(below(copy, 5), id);
  EXPECT_FALSE(below(copy, 0));
  EXPECT_EQ(below(assigned, 0), id);
}

TEST(Layers, ChooseWhatIsMetAndCanBeChanged) {
  World world;
  const ObjectId upper = world.add(cube, {.position = {0, 3, 0}}, {.layers = 0x80000001}).value();
  const ObjectId lower = world.add(cube, {}, {.layers = 2}).value();
  EXPECT_EQ(below(world, 0), upper);
  EXPECT_EQ(below(world, 0, {.layers = 0x80000000}), upper);
  EXPECT_EQ(below(world, 0, {.layers = 2}), lower);
  EXPECT_EQ(below(world, 0, {.ignore = upper}), lower);
  EXPECT_FALSE(below(world, 0, {.layers = 4}));
  EXPECT_TRUE(world.set_options(upper, {.layers = 4}));
  EXPECT_EQ(below(world, 0, {.layers = 4}), upper);
}

TEST(ClosedMesh, IsSolidUnlessHollowOrInsideOut) {
  const Scene box = mesh_block({-1, -1, -1}, {1, 1, 1});
  for (const Vec3& scale : {Vec3{1, 1, 1}, Vec3{-1, 2, 1}}) {
    World world;
    world.add(mesh_of(inside_out(box)), {.scale = scale}).value();
    const ObjectId id = world.add(mesh_of(box), {.scale = scale}, {.hollow = true}).value();
    EXPECT_FALSE(world.object_at({}));
    world.set_options(id, {});
    // From these, rays along the axes meet the diagonals of faces.
    for (const Vec3& point : {Vec3{}, Vec3{0.5, 0.5, 0.5}, Vec3{-0.5, 0.5, 0.5}}) EXPECT_EQ(world.object_at(point), id);
  }
}

}  // namespace objects_test
}  // namespace surefoot::tests
