#include <cmath>

#include "support/query_checks.hpp"

namespace surefoot::tests {
namespace shapes_test {

constexpr double tolerance = 1e-5;
constexpr Box cube{.size = {2, 2, 2}};
constexpr Triangle sheet{{-5, 1, -5}, {0, 1, 9}, {5, 1, -5}};

/// Four shapes whose top is at (0, 1, 0).
std::vector<Primitive> topped_at_one() { return {cube, sheet, Sphere{{}, 1}, Capsule{{-1, 0, 0}, {1, 0, 0}, 1}}; }

Primitive random_primitive(Random& random) {
  const Vec3 a = random.point(1.5);
  const Vec3 b = random.point(1.5);
  switch (random.below(6)) {
    case 0:
      return Sphere{a, random.between(0.05, 1.5)};
    case 1:
      return Capsule{a, b, random.between(0.05, 1)};
    case 2:
      return Box{random.point(1) + Vec3{1.01, 1.01, 1.01}, a, random.rotation()};
    case 3:
      return Box{random.point(1) + Vec3{1.01, 1.01, 1.01}, a};
    case 4:
      return Triangle{a, b, (a + b) / 2 + random.point(1e-3)};
    default:
      return Triangle{a, b, random.point(3)};
  }
}

struct ToSolid {
  Solid operator()(const Triangle& t) const { return {TriangleList{{t.a, t.b, t.c}, {{0, 1, 2}}}}; }
  Solid operator()(const auto& shape) const { return {shape}; }
};

/// Calls `check(random, shape, oracle)` for many shapes, until one fails.
void for_random_shapes(auto check) {
  for (int seed = 0; seed < 10'000 && !testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    const Primitive shape = random_primitive(random);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", kind " << shape.index());
    check(random, shape, oracle::Oracle(Scene{{std::visit(ToSolid{}, shape)}}));
  }
}

TEST(ClosestPoint, AgreesWithTheOracle) {
  for_random_shapes([](Random& random, const Primitive& shape, const oracle::Oracle& oracle) {
    const Vec3 point = random.point(2.5);
    const Vec3 closest = closest_point(point, shape);
    if (oracle.contains(point)) {
      EXPECT_TRUE(is_near(closest, point, 1e-12));
    } else {
      EXPECT_NEAR(length(closest - point), oracle.gap(spot(point)), tolerance);
      EXPECT_NEAR(oracle.gap(spot(closest)), 0, tolerance);
    }
  });
}

TEST(Separation, AgreesWithTheOracle) {
  for_random_shapes([](Random& random, const Primitive& shape, const oracle::Oracle& oracle) {
    const Capsule capsule = random_capsule(random, 2.5);
    const Separation found =
        capsule.a == capsule.b ? separation(Sphere{capsule.a, capsule.radius}, shape) : separation(capsule, shape);
    const double gap = oracle.gap(capsule);
    if (oracle.contains(capsule.a) || gap < tolerance - capsule.radius) {
      EXPECT_LE(found.distance, 2 * tolerance - capsule.radius) << "the axis reaches the solid";
      EXPECT_NEAR(length(found.normal), 1, 1e-5);
    } else {
      EXPECT_NEAR(found.distance, gap, tolerance);
      EXPECT_NEAR(oracle.gap(spot(found.point)), 0, tolerance);
      expect_facing(capsule, found.distance, found.point, found.normal, tolerance);
    }
  });
}

TEST(Separation, HasANormalWhenCentresCoincide) {
  for (const Primitive& shape : topped_at_one()) {
    const Vec3 center{0, std::holds_alternative<Triangle>(shape) ? 1.0 : 0.0, 0};
    const Separation found = separation(Sphere{center, 0.5}, shape);
    EXPECT_LE(found.distance, -0.5);
    EXPECT_NEAR(length(found.normal), 1, 1e-9);
  }
}

TEST(Separation, TakesShapesWithNoAreaOrLength) {
  const Capsule capsule{{3, -1, 0}, {3, 1, 0}, 1};
  for (const Primitive& flat : std::vector<Primitive>{Triangle{}, Triangle{{0, 0, -1}, {}, {0, 0, 1}}, Box{},
                                                      Box{.size = {0, 4, 4}}, Sphere{}, Capsule{}}) {
    EXPECT_NEAR(separation(capsule, flat).distance, 2, tolerance);
    EXPECT_NEAR(cast(capsule, {-4, 0, 0}, flat).value_or(Hit{}).fraction, 0.5, tolerance);
  }
}

TEST(Ray, AgreesWithTheOracle) {
  int hits = 0;
  for_random_shapes([&](Random& random, const Primitive& shape, const oracle::Oracle& oracle) {
    const Vec3 origin = random.point(3);
    const Vec3 displacement = (random.point(1) - origin) * random.between(0.2, 3);
    const std::optional<Hit> hit = cast_ray(origin, displacement, shape);
    if (oracle.contains(origin)) {
      EXPECT_TRUE(hit && hit->fraction == 0);
    } else {
      expect_first_crossing(oracle, origin, displacement, hit, tolerance);
      hits += hit ? 1 : 0;
    }
  });
  EXPECT_GT(hits, 500);
}

TEST(Ray, MeetsATriangleFromBothSides) {
  EXPECT_TRUE(is_near(cast_ray({0, 3, 0}, {0, -4, 0}, sheet).value_or(Hit{}).normal, {0, 1, 0}, 1e-9));
  EXPECT_TRUE(is_near(cast_ray({0, -1, 0}, {0, 4, 0}, sheet).value_or(Hit{}).normal, {0, -1, 0}, 1e-9));
}

TEST(Ray, GivesTheNormalOfTheSurface) {
  for (const Primitive& shape : topped_at_one()) {
    const Hit hit = cast_ray({-2, 3, 1}, {4, -4, -2}, shape).value_or(Hit{});
    EXPECT_NEAR(hit.fraction, 0.5, tolerance);
    EXPECT_TRUE(is_near(hit.normal, {0, 1, 0}, tolerance));
  }
}

TEST(Cast, AgreesWithTheOracle) {
  int hits = 0;
  for_random_shapes([&](Random& random, const Primitive& shape, const oracle::Oracle& oracle) {
    const Capsule capsule = random_capsule(random, 3);
    const Vec3 displacement = (random.point(1) - capsule.a) * random.magnitude(0.2, 50);
    const std::optional<Hit> hit = capsule.a == capsule.b ? cast(Sphere{capsule.a, capsule.radius}, displacement, shape)
                                                          : cast(capsule, displacement, shape);
    if (oracle.contains(capsule.a) || oracle.gap(capsule) < 0) {
      EXPECT_TRUE(hit && hit->fraction == 0);
    } else {
      expect_first_touch(oracle, capsule, displacement, hit, 1e-4);
      hits += hit ? 1 : 0;
    }
  });
  EXPECT_GT(hits, 1000);
}

TEST(Cast, LetsATouchingShapeLeaveOrSlideButNotEnter) {
  const Capsule touching{{0, 1.5, 0}, {0, 2.5, 0}, 0.5};
  for (const Primitive& shape : topped_at_one()) {
    SCOPED_TRACE(shape.index());
    EXPECT_FALSE(cast(touching, {0, 1, 0}, shape));
    EXPECT_FALSE(cast(touching, {0.5, 0, 0}, shape));
    EXPECT_NEAR(cast(touching, {0, -1, 0}, shape).value_or(Hit{.fraction = 1}).fraction, 0, tolerance);
  }
}

TEST(Cast, OfNoLengthHitsOnlyInOverlap) {
  for (const Primitive& shape : topped_at_one()) {
    EXPECT_FALSE(cast(Sphere{{0, 1.6, 0}, 0.5}, {}, shape));
    EXPECT_TRUE(cast(Sphere{{0, 1.4, 0}, 0.5}, {}, shape));
  }
}

TEST(Cast, IsAccurateFromThousandsOfRadiiAway) {
  for (const double away : {1e2, 1e4, 1e6}) {
    const Hit hit = cast(Sphere{{-away, 1.2, 0}, 1}, {2 * away, 0, 0}, Sphere{{}, 1}).value_or(Hit{});
    EXPECT_NEAR((2 * hit.fraction - 1) * away, -1.6, 1e-3) << away;
  }
}

TEST(BoundsOfAShape, AreTight) {
  for_random_shapes([](Random& /*random*/, const Primitive& shape, const oracle::Oracle& oracle) {
    const auto& [low, high] = oracle[0].extent();
    EXPECT_TRUE(is_near(bounds_of(shape).low, {low.x, low.y, low.z}, 1e-9));
    EXPECT_TRUE(is_near(bounds_of(shape).high, {high.x, high.y, high.z}, 1e-9));
  });
}

TEST(BoxTriangles, CoverTheFacesInOrderAndFaceOutward) {
  const Box box{{2, 2, 2}, {5, 6, 7}, Rotation::about({1, 2, 3}, 40)};
  const std::vector<Vec3> outwards{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
  for (std::uint32_t face = 0; face < 6; ++face) {
    const Vec3 outward = rotate(box.rotation, outwards[face]);
    Vec3 corners;
    for (const Triangle& t : {box_triangle(box, 2 * face), box_triangle(box, 2 * face + 1)}) {
      EXPECT_TRUE(is_near(cross(t.b - t.a, t.c - t.a), outward * 4, 1e-12));
      corners += t.a + t.b + t.c;
    }
    EXPECT_TRUE(is_near(corners / 6, box.center + outward, 1e-12));
  }
}

}  // namespace shapes_test
}  // namespace surefoot::tests
