#pragma once

#include <algorithm>
#include <optional>

#include "support/cases.hpp"
#include "support/oracle.hpp"

// What a cast or a separation must satisfy, whether it came from a pure function or from a world.

namespace surefoot::tests {

inline Capsule spot(const Vec3& point) { return {point, point, 0}; }

inline Capsule shifted(const Capsule& capsule, const Vec3& shift) {
  return {capsule.a + shift, capsule.b + shift, capsule.radius};
}

/// Upright, lying anyhow, or shrunk to a sphere.
inline Capsule random_capsule(Random& random, double half_width) {
  const Vec3 a = random.point(half_width);
  const int kind = random.below(4);
  const Vec3 span = kind == 0 ? Vec3{} : kind == 1 ? Vec3{0, random.between(0, 2), 0} : random.point(1);
  return {a, a + span, random.between(0.05, 0.6)};
}

/// `point` is where a surface is `distance` from the capsule, in the direction opposite to `normal`.
inline void expect_facing(const Capsule& capsule, double distance, const Vec3& point, const Vec3& normal,
                          double tolerance) {
  EXPECT_NEAR(length(normal), 1, 1e-5);
  const oracle::Collider axis(Solid{Capsule{capsule.a, capsule.b, 0}});
  const double reach = capsule.radius + distance;
  EXPECT_NEAR(axis.gap(spot(point)), reach, 10 * tolerance) << "the point is not the nearest";
  EXPECT_NEAR(axis.gap(spot(point + normal * reach)), 0, 10 * tolerance) << "the normal does not lead to the axis";
}

/// The way is free up to the hit, and the capsule touches there.
inline void expect_first_touch(const oracle::Oracle& oracle, const Capsule& capsule, const Vec3& displacement,
                               const std::optional<Hit>& hit, double tolerance) {
  const double fraction = hit ? hit->fraction : 1;
  ASSERT_TRUE(fraction >= 0 && fraction <= 1) << fraction;
  EXPECT_GE(oracle.gap(capsule, displacement * fraction, 0), -tolerance) << "a surface was passed";
  if (!hit) return;
  const Capsule stopped = shifted(capsule, displacement * fraction);
  EXPECT_LE(oracle.gap(stopped), tolerance) << "it stopped short";
  EXPECT_NEAR(oracle.gap(spot(hit->point)), 0, tolerance) << "the point is on no surface";
  EXPECT_LE(dot(hit->normal, normalized(displacement)), 0.01) << "the normal faces away";
  expect_facing(stopped, 0, hit->point, hit->normal, tolerance);
}

inline void expect_first_crossing(const oracle::Oracle& oracle, const Vec3& origin, const Vec3& displacement,
                                  const std::optional<Hit>& hit, double tolerance) {
  // A ray has no depth of overlap, so the part that stops a little short must touch nothing.
  const double free_length = length(displacement) * (hit ? hit->fraction : 1) - 100 * tolerance;
  const Vec3 free_end = origin + normalized(displacement) * std::max(free_length, 0.0);
  EXPECT_GT(oracle.gap({origin, free_end, 0}), 1e-9) << "a surface was passed";
  if (!hit) return;
  EXPECT_TRUE(hit->fraction >= 0 && hit->fraction <= 1) << hit->fraction;
  EXPECT_TRUE(is_near(hit->point, origin + displacement * hit->fraction, tolerance));
  EXPECT_NEAR(oracle.gap(spot(hit->point)), 0, tolerance) << "the point is on no surface";
  EXPECT_NEAR(length(hit->normal), 1, 1e-5);
  EXPECT_LE(dot(hit->normal, displacement), 0) << "the normal faces away";
}

}  // namespace surefoot::tests
