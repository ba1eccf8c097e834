// Hulls, cylinders, ramps and stairs, and meshes from an engine's buffers.

#include <array>

#include "support/allocations.hpp"
#include "support/query_checks.hpp"

namespace surefoot::tests {
namespace solids_test {

double enclosed_volume(const Mesh& mesh) {
  double volume = 0;
  for (const auto& [a, b, c] : mesh.triangles()) volume += dot(a, cross(b, c)) / 6;
  return volume;
}

/// Each holds the point (0, 0.25, 0), which is 0.25 from its surface.
std::vector<Mesh> solids() {
  const std::vector<Vec3> pyramid{{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}, {0, 3, 0}, {0, 1, 0}, {2, 0, 2}};
  return {Mesh::hull(pyramid).value(), Mesh::cylinder(2, 1).value(), Mesh::ramp({2, 3, 4}).value(),
          Mesh::stairs({2, 3, 4}, 4).value()};
}

TEST(Solids, AreClosedAndHaveTheirVolume) {
  const std::array volumes{16.0, 4 * 16 * sin_degrees(11.25), 12.0, 15.0};
  for (std::size_t i = 0; i < volumes.size(); ++i) {
    const Mesh mesh = solids()[i];
    EXPECT_TRUE(mesh.is_closed() && mesh.dropped_count() == 0) << i;
    EXPECT_NEAR(enclosed_volume(mesh), volumes.at(i), 1e-5) << i;
  }
  EXPECT_EQ(solids()[3].bounds().low, (Vec3{-1, 0, -2}));
  World world;
  world.add(solids()[3]).value();
  EXPECT_EQ(world.cast_ray({0, 4, 1.5}, {0, -4, 0}).value().point.y, 3);
}

TEST(Solids, AreSolidInsideForEveryQueryUnlessTheyAreHollow) {
  for (const Mesh& mesh : solids()) {
    for (const bool hollow : {false, true}) {
      World world;
      world.add(mesh, {.position = {5, 0, 0}, .scale = {-2, 2, 2}}, {.hollow = hollow}).value();
      const Sphere ball{{5, 0.5, 0}, 0.1};
      const Vec3 way{0.1, 0, 0};
      std::array<WorldHit, 2> hits;
      for (const auto& hit : {world.cast_ray(ball.center, way), world.cast(ball, way)}) {
        EXPECT_EQ(hit && hit->fraction == 0 && length(hit->normal) > 0.99, !hollow);
      }
      EXPECT_EQ(world.cast_ray_all(ball.center, way, hits).size(), hollow ? 0 : 1);
      EXPECT_EQ(world.cast_all(ball, way, hits).size(), hollow ? 0 : 1);
      EXPECT_EQ(world.overlap(ball, {}), hollow ? 0 : 1);
      EXPECT_NEAR(world.closest_point(ball.center).value().distance, hollow ? 0.5 : -0.5, 1e-6);
      EXPECT_EQ(world.cast_ray_all({5, 9, 0.1}, {0, -20, 0}, hits).size(), hollow ? 2 : 1);
    }
  }
}

TEST(Solids, RefuseBadArgumentsByName) {
  const std::vector<Vec3> line{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}};
  EXPECT_EQ(Mesh::hull(std::span(line).first(3)).error().message, "points: a hull needs at least 4, but there are 3");
  EXPECT_EQ(Mesh::hull(line).error().message, "points: they must not all lie in one line");
  EXPECT_TRUE(Mesh::hull(std::vector<Vec3>(4, {not_a_number, 0, 0})).error().message.starts_with("points: number 0"));
  EXPECT_EQ(Mesh::cylinder(1, 0).error().message, "height: must be finite and above 0");
  EXPECT_EQ(Mesh::ramp({1, infinity, 1}).error().message, "size: each edge must be finite and above 0");
  EXPECT_EQ(Mesh::stairs({1, 1, 1}, 0).error().message, "steps: must be from 1 to 1000");
}

TEST(WorldOverlap, FindsAShapeThatIsWhollyInsideAClosedMesh) {
  const Scene cube = mesh_block({-2, -2, -2}, {2, 2, 2});
  const Sphere ball{{0.5, 0, 0}, 0.25};
  std::array<WorldSeparation, 1> found;
  ASSERT_EQ(build_world(cube).overlap(ball, found), 1U);
  EXPECT_NEAR(found[0].distance, -1.75, 1e-9);
  EXPECT_TRUE(is_near(found[0].normal, {1, 0, 0}, 1e-9));
  EXPECT_EQ(build_world(inside_out(cube)).overlap(ball, found), 0U);
}

TEST(MeshBuffers, AreReadWithAnyStrideIndexSizeAndWinding) {
  struct Vertex {
    float u, x, y, z, v;
  };
  const std::array<Vertex, 4> vertices{{{9, 0, 0, 0, 9}, {9, 6, 0, 0, 9}, {9, 0, 1, 0, 9}, {9, 0, 0, 1, 9}}};
  const std::vector<std::uint16_t> clockwise{0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
  const std::vector<std::uint32_t> wide(clockwise.begin(), clockwise.end());
  MeshBuffers buffers{&vertices[0].x, vertices.size(), sizeof(Vertex), clockwise};
  EXPECT_EQ(enclosed_volume(Mesh::from_buffers(buffers).value()), -1);
  buffers.indices = wide;
  World world;
  const Mesh mesh = Mesh::from_buffers(buffers, {}, {.clockwise = true}).value();
  world.add(mesh).value();
  EXPECT_EQ(enclosed_volume(mesh), 1);
  EXPECT_TRUE(world.object_at({0.5, 0.2, 0.2}));

  buffers.vertex_count = 3;
  EXPECT_EQ(Mesh::from_buffers(buffers).error().message, "triangle 1 uses vertex 3, but there are only 3");
  buffers.indices = std::span(wide).first(4);
  EXPECT_EQ(Mesh::from_buffers(buffers).error().message, "indices: their number must be a multiple of 3");
  buffers.stride = 3;
  EXPECT_EQ(Mesh::from_buffers(buffers).error().message, "stride: is in bytes, and must be at least 12");
  EXPECT_EQ(vec3_from(vec3_as<Vertex>({1, 2, 3})), (Vec3{1, 2, 3}));
}

TEST(AllHits, ListTheNearestThatFitAndEachEdgeOnceWithNoAllocation) {
  Scene floors;
  for (const double y : {2.0, 0.0, 3.0, 1.0}) floors += placed(tiled_ground(Tiling::grid, 2), {.position = {0, y, 0}});
  const World world = build_world(floors);
  std::array<WorldHit, 8> hits;
  const std::size_t allocations = allocation_count();
  const std::size_t through_corners = world.cast_ray_all({0, 4, 0}, {0, -8, 0}, hits).size();
  const auto nearest = world.cast_all(Sphere{{0, 4.5, 0}, 0.5}, {0, -8, 0}, std::span(hits).first(2));
  EXPECT_EQ(allocation_count(), allocations);
  EXPECT_EQ(through_corners, 4U);
  ASSERT_EQ(nearest.size(), 2U);
  EXPECT_NEAR(nearest[1].fraction, 0.25, 1e-6);
  EXPECT_TRUE(world.cast_ray_all({0, 4, 0}, {0, -8, 0}, {}).empty());
  EXPECT_TRUE(world.cast_ray_all({0, 4, 0}, {0, not_a_number, 0}, hits).empty());
  EXPECT_TRUE(world.cast_all(Sphere{{0, 4, 0}, -1}, {0, -8, 0}, hits).empty());
}

TEST(ConvexSolids, AreLeftByABoxByTheSameWayAsABoxOfTheirShape) {
  std::vector<Vec3> corners;
  std::vector<IndexedTriangle> faces;
  for (std::uint32_t i = 0; i < 12; ++i) {
    const auto [a, b, c] = box_triangle(Box{{2, 2, 2}}, i);
    corners.insert(corners.end(), {a, b, c});
    faces.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  Random random(1);
  for (const Mesh& mesh : {Mesh::hull(corners).value(), Mesh::build(corners, faces, {}, {.solid = true}).value()}) {
    for (int trial = 0; trial < 300; ++trial) {
      const Transform pose{random.point(0.3), random.rotation(), {trial % 2 == 0 ? 1 : -1.5, 1, 0.7}};
      World as_mesh;
      World as_box;
      ASSERT_TRUE(as_mesh.add(mesh, pose) && as_box.add(Box{{2, 2, 2}}, pose));
      const Box box{splat(0.1) + absolute(random.point(3)), random.point(1.3), random.rotation()};
      std::array<WorldSeparation, 1> found;
      std::array<WorldSeparation, 1> expected;
      ASSERT_EQ(as_mesh.overlap(box, found), as_box.overlap(box, expected));
      EXPECT_NEAR(found[0].distance, expected[0].distance, 1e-9);
      EXPECT_TRUE(is_near(found[0].normal, expected[0].normal, 1e-6));
    }
  }
}

TEST(ConvexSolids, AreJustTouchedByABoxThatHasMovedOutByItsOverlap) {
  Random random(2);
  for (const Mesh& mesh : solids()) {
    if (!mesh.is_convex()) continue;
    World world;
    ASSERT_TRUE(world.add(mesh));
    for (int trial = 0; trial < 200; ++trial) {
      const Box box{splat(0.1) + absolute(random.point(2)), random.point(1.5), random.rotation()};
      std::array<WorldSeparation, 1> found;
      const std::size_t allocated = allocation_count();
      if (world.overlap(box, found) == 0) continue;
      EXPECT_EQ(allocation_count(), allocated);
      const WorldSeparation way = found[0];
      const auto moved = [&](const Vec3& by) { return Box{box.size, box.center + by, box.rotation}; };
      EXPECT_EQ(world.overlap(moved(way.normal * (1e-6 - way.distance)), found), 0);
      EXPECT_EQ(world.overlap(moved(random.direction() * (0.999 * way.distance)), found), 1);
      EXPECT_TRUE(is_near(closest_point(way.point, moved(way.normal * -way.distance)), way.point, 1e-4));
    }
  }
}

}  // namespace solids_test
}  // namespace surefoot::tests
