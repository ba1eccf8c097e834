// Holds `Mesh::hull` to Qhull.

#include <gtest/gtest.h>
#include <libqhull_r/libqhull_r.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "scenes/random.hpp"
#include "surefoot/mesh.hpp"

namespace surefoot::tests {
namespace qhull_test {

struct Measures {
  double area = 0;
  double volume = 0;
};

/// In two dimensions, the "volume" is the polygon's area.
Measures by_qhull(const std::vector<Vec3>& points, int dimensions) {
  std::vector<double> numbers;
  for (const auto& [x, y, z] : points) {
    numbers.insert(numbers.end(), {x, y});
    if (dimensions == 3) numbers.push_back(z);
  }
  qhT state;
  qh_zero(&state, stderr);
  std::string options = "qhull Qt FA Pp";
  EXPECT_EQ(qh_new_qhull(&state, dimensions, static_cast<int>(points.size()), numbers.data(), 0, options.data(),
                         nullptr, stderr),
            0);
  const Measures measures{state.totarea, state.totvol};
  qh_freeqhull(&state, 0);
  int left = 0;
  qh_memfreeshort(&state, &left, &left);
  return measures;
}

Measures measures_of(const Mesh& mesh) {
  Measures measures;
  for (const auto& [a, b, c] : mesh.triangles()) {
    measures.area += length(cross(b - a, c - a)) / 2;
    measures.volume += dot(a, cross(b, c)) / 6;
  }
  return measures;
}

/// In a box, on a sphere, or on a coarse grid, where many are repeated, in line or in one plane.
std::vector<Vec3> random_points(scenes::Random& random, int trial) {
  const auto on_grid = [&] { return std::floor(random.between(-2, 3)) / 2; };
  std::vector<Vec3> points(12 + 7 * trial);
  for (Vec3& point : points) {
    point = trial % 3 == 0   ? random.point(1)
            : trial % 3 == 1 ? random.direction()
                             : Vec3{on_grid(), on_grid(), on_grid()};
  }
  return points;
}

TEST(Hull, AgreesWithQhullHoweverThinItIs) {
  scenes::Random random(5);
  for (int trial = 0; trial < 120; ++trial) {
    std::vector<Vec3> points = random_points(random, trial);
    const double thickness = std::pow(0.1, trial / 3 % 8);
    const Rotation turn = trial % 2 == 0 ? random.rotation() : Rotation{};
    for (Vec3& point : points) point = rotate(turn, {point.x, point.y, point.z * thickness});
    const Measures ours = measures_of(Mesh::hull(points).value());
    const Measures theirs = by_qhull(points, 3);
    EXPECT_NEAR(ours.volume, theirs.volume, 2e-5) << trial;
    EXPECT_NEAR(ours.area, theirs.area, 1e-4) << trial;
  }
}

TEST(Hull, OfFlatPointsIsQhullsPolygon) {
  scenes::Random random(6);
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<Vec3> points = random_points(random, trial);
    for (Vec3& point : points) point.z = 0.5;
    EXPECT_NEAR(measures_of(Mesh::hull(points).value()).area, by_qhull(points, 2).volume, 2e-5) << trial;
  }
}

}  // namespace qhull_test
}  // namespace surefoot::tests
