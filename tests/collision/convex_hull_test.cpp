#include "collision/mesh/convex_hull.hpp"

#include <gtest/gtest.h>

#include <set>

#include "scenes/random.hpp"

namespace surefoot {
namespace convex_hull_test {

std::vector<IndexedTriangle> hull_of_points(const std::vector<Vec3>& points) {
  std::uint64_t steps_left = 100'000'000;
  const auto hull = convex_hull(points, steps_left).value_or(HookedVector<IndexedTriangle>());
  return {hull.begin(), hull.end()};
}

Vec3 doubled_area(const std::vector<Vec3>& points, const IndexedTriangle& face) {
  return cross(points[face[1]] - points[face[0]], points[face[2]] - points[face[0]]);
}

TEST(ConvexHull, IsClosedAndHoldsEveryPoint) {
  scenes::Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    // Points of a coarse grid are often repeated, in line or in one plane.
    const auto on_grid = [&] { return std::floor(random.between(0, 5)); };
    std::vector<Vec3> points(20 + 5 * trial);
    for (Vec3& point : points) point = trial % 2 == 0 ? random.direction() : Vec3{on_grid(), on_grid(), on_grid()};
    const std::vector<IndexedTriangle> faces = hull_of_points(points);
    ASSERT_GE(faces.size(), 4);
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const IndexedTriangle& face : faces) {
      for (std::size_t i = 0; i < 3; ++i) ASSERT_TRUE(edges.emplace(face[i], face[(i + 1) % 3]).second) << trial;
      const Vec3 normal = normalized(doubled_area(points, face));
      for (const Vec3& point : points) ASSERT_LT(dot(point - points[face[0]], normal), 2e-5) << trial;
    }
    for (const auto& [from, to] : edges) ASSERT_TRUE(edges.contains({to, from})) << trial;
  }
}

TEST(ConvexHull, OfFlatPointsIsTheirPolygon) {
  const std::vector<Vec3> points{{1, 5, 1}, {0, 5, 0}, {4, 5, 0}, {2, 5, 0}, {4, 5, 2}, {0, 5, 2}, {0, 5, 2}};
  double area = 0;
  for (const IndexedTriangle& face : hull_of_points(points)) area += length(doubled_area(points, face)) / 2;
  EXPECT_DOUBLE_EQ(area, 8);
}

TEST(ConvexHull, OfPointsInLineHasNoTriangles) {
  EXPECT_TRUE(hull_of_points({{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {2, 2, 2}}).empty());
  EXPECT_TRUE(hull_of_points({}).empty());
}

}  // namespace convex_hull_test
}  // namespace surefoot
