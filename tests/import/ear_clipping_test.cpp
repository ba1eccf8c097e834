#include <algorithm>
#include <cmath>

#include "import/checks.hpp"
#include "io/text.hpp"
#include "scenes/random.hpp"

namespace surefoot::import {
namespace ear_clipping_test {

using Outline = std::vector<Vec3>;

Result<Model> split(const Outline& outline, const ImportLimits& limits = {}) {
  std::string text;
  std::string face = "f";
  for (std::size_t corner = 0; corner < outline.size(); ++corner) {
    const auto [x, y, z] = outline[corner];
    text += "v " + io::format_number(x) + ' ' + io::format_number(y) + ' ' + io::format_number(z) + '\n';
    face += ' ' + std::to_string(corner + 1);
  }
  return obj(text + face, limits);
}

// The signed areas of any split add up to the outline's. So it is covered exactly if no triangle faces backwards.
void expect_covered(const Outline& outline, bool allow_empty_triangles = false) {
  Vec3 normal;
  for (std::size_t at = 0; at < outline.size(); ++at) normal += cross(outline[at], outline[(at + 1) % outline.size()]);
  const Corners triangles = corners_of(split(outline));
  ASSERT_EQ(triangles.size(), outline.size() - 2);
  double area = 0;
  for (const auto& triangle : triangles) {
    const double facing = dot(normal_of(triangle), normal);
    ASSERT_TRUE(facing > 0 || (allow_empty_triangles && facing == 0));
    area += length(normal_of(triangle));
  }
  EXPECT_NEAR(area, length(normal), 1e-9 * area);
}

void expect_covered_from_every_start(Outline outline, bool allow_empty_triangles = false) {
  for (std::size_t turn = 0; turn < 2 * outline.size(); ++turn) {
    SCOPED_TRACE(turn);
    if (turn == outline.size()) std::reverse(outline.begin(), outline.end());
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    expect_covered(outline, allow_empty_triangles);
  }
}

Outline star(scenes::Random& random, int corners) {
  const Rotation rotation = random.rotation();
  Outline outline;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = 360.0 * corner / corners;
    outline.push_back(rotate(rotation, Vec3{cos_degrees(angle), sin_degrees(angle), 0} * random.between(0.1, 5)));
  }
  return outline;
}

// Columns of whole-number heights above and below the X axis, with many corners in line with one another.
Outline skyline(scenes::Random& random) {
  const int columns = 1 + random.below(8);
  Outline outline;
  for (const double side : {1.0, -1.0}) {
    for (int column = 0; column < columns; ++column) {
      const double height = side * (1 + random.below(3));
      const double x = side > 0 ? column : columns - column;
      outline.insert(outline.end(), {{x, height, 0}, {x + side, height, 0}});
    }
  }
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  return outline;
}

TEST(Polygon, ThatIsAConvexQuadIsCutFromItsFirstCornerToItsThird) {
  const Model model = split({{0, 0, 0}, {0, 0, 1}, {1, 0.2, 1}, {1, 0, 0}}).value();
  EXPECT_EQ(model.triangles, (std::vector<IndexedTriangle>{{0, 1, 2}, {2, 3, 0}}));
}

TEST(Polygon, ThatIsConcaveIsCoveredExactly) {
  expect_covered_from_every_start({{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 3, 0}});
  expect_covered_from_every_start(
      {{0, 0, 0}, {3, 0, 0}, {3, 0, 3}, {2, 0, 3}, {2, 0, 1}, {1, 0, 1}, {1, 0, 3}, {0, 0, 3}});
  scenes::Random random(1);
  for (int trial = 0; trial < 300; ++trial) expect_covered(star(random, 4 + random.below(60)));
}

TEST(Polygon, WithCornersAlongItsEdgesGivesNoEmptyTriangle) {
  expect_covered_from_every_start({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {0, 1, 0}});
  scenes::Random random(2);
  for (int trial = 0; trial < 60; ++trial) expect_covered_from_every_start(skyline(random));
}

TEST(Polygon, LeavesItsWindowOpen) {
  expect_covered_from_every_start(
      {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}, {0, 0, 0}, {1, 1, 0}, {1, 3, 0}, {3, 3, 0}, {3, 1, 0}, {1, 1, 0}});
}

TEST(Polygon, MayRepeatCorners) {
  scenes::Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    Outline outline;
    for (const Vec3& corner : skyline(random)) outline.insert(outline.end(), 1 + random.below(2), corner);
    expect_covered_from_every_start(outline, true);
  }
}

TEST(Polygon, ThatCrossesItselfOrHasNoAreaStillGivesEveryTriangle) {
  scenes::Random random(4);
  Outline tangle;
  while (tangle.size() < 40) tangle.push_back(random.point(1));
  EXPECT_EQ(corners_of(split(tangle)).size(), 38);
  EXPECT_EQ(corners_of(split({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}})).size(), 3);
}

TEST(Polygon, ThatWouldTakeTooLongIsRefused) {
  scenes::Random random(5);
  const Outline outline = star(random, 2000);
  expect_covered(outline);
  EXPECT_TRUE(fails_with(split(outline, {.splitting_steps = 10'000}), {"line 2001", "export the model as triangles"}));
}

}  // namespace ear_clipping_test
}  // namespace surefoot::import
