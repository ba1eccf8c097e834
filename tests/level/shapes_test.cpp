#include "level/shapes.hpp"

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

namespace surefoot::level {
namespace shapes_test {

/// Positive if the triangles are closed and wound counter-clockwise as seen from outside.
double volume_of(const std::vector<Triangle>& triangles) {
  double volume = 0;
  for (const auto& [a, b, c] : triangles) volume += dot(a, cross(b, c)) / 6;
  return volume;
}

double volume_of(const LevelShape& shape) { return volume_of(triangulate(lower_to<Shape>(shape).value())); }

TEST(LevelShapes, AreTriangulatedAsClosedSurfacesThatFaceOutward) {
  constexpr double pi = std::numbers::pi;
  const Vec3 center{5, 6, 7};
  EXPECT_NEAR(volume_of(BoxShape{{2, 3, 4}, center}), 24, 1e-9);
  EXPECT_NEAR(volume_of(SphereShape{1, center}), 4 * pi / 3, 0.1);
  EXPECT_NEAR(volume_of(CapsuleShape{1, 5, center}), 4 * pi / 3 + 3 * pi, 0.2);
  // A quarter of a ring with the radii 3 and 4, and a thickness of 1.
  EXPECT_NEAR(std::abs(volume_of(triangulate(Arc{4, 90, 0.5, 1}))), 7 * pi / 4, 0.01);
}

TEST(LevelShapes, CanBeSensorsExactlyIfTheyLowerToOne) {
  for (const LevelShape& shape : std::vector<LevelShape>{BoxShape{}, SphereShape{}, CapsuleShape{}, MeshShape{},
                                                         ModelShape{}, TerrainShape{}, ArcShape{}, BoxesShape{}}) {
    EXPECT_EQ(can_be_sensor(shape), static_cast<bool>(sensor_shape_of(shape))) << shape.index();
  }
}

Result<Level> level_with(const std::string& shape) {
  return parse_level(R"({"format": 1, "objects": [{"shape": )" + shape + "}]}");
}

TEST(LevelShapes, ThatAreGeneratedAreSolidAndSavedAsTheyWereRead) {
  for (const char* shape :
       {R"({"type": "cylinder", "radius": 1, "height": 2})", R"({"type": "ramp", "size": [2, 2, 2]})",
        R"({"type": "stairs", "size": [2, 2, 2], "steps": 3})",
        R"({"type": "hull", "points": [[-1, 0, -1], [1, 0, -1], [0, 0, 2], [0, 2, 0]]})"}) {
    const Level level = level_with(shape).value();
    EXPECT_EQ(parse_level(level_text(level).value()).value().objects, level.objects);
    EXPECT_LT(build_world(level).value().world.closest_point({0, 0.3, 0}).value().distance, 0) << shape;
  }
}

TEST(LevelShapes, ThatCannotBeGeneratedAreRefusedByField) {
  for (const auto& [shape, message] :
       {std::pair(R"({"type": "cylinder", "radius": -1, "height": 2})",
                  "shape.radius: must be finite and above 0, but is -1"),
        std::pair(R"({"type": "ramp", "size": [2, 0, 2]})", "shape.size: each edge must be"),
        std::pair(R"({"type": "stairs", "size": [2, 2, 2], "steps": 0})", "shape.steps: must be"),
        std::pair(R"({"type": "hull", "points": [[0, 0, 0]]})", "shape.points: a hull needs at least 4")}) {
    const std::string error = level_with(shape).error().message;
    EXPECT_NE(error.find(message), std::string::npos) << error;
  }
  const Level tower{.objects = std::vector<LevelObject>(1100, {.shape = StairsShape{{1, 1, 1}, 1000}})};
  EXPECT_EQ(validate(tower).value_or(Error{}).code, ErrorCode::over_limit);
}

TEST(LevelShapes, AreLoweredWithoutCopyingListedTriangles) {
  const LevelShape shape = MeshShape{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {{0, 2, 1}}};
  EXPECT_EQ(std::get<MeshRef>(lower(shape)).get(), &std::get<MeshShape>(shape));
}

}  // namespace shapes_test
}  // namespace surefoot::level
