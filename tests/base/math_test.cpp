#include <cmath>
#include <numbers>

#include "support/cases.hpp"

namespace surefoot::tests {
namespace math_test {

constexpr long double radians_per_degree = std::numbers::pi_v<long double> / 180;

TEST(Trigonometry, SineAndCosineAgreeWithTheSystemLibrary) {
  Random random(1);
  for (int i = 0; i < 100'000; ++i) {
    const double degrees = random.magnitude(1e-6, 1e9) * (i % 2 == 0 ? 1 : -1);
    const long double radians = std::fmod(degrees, 360.0) * radians_per_degree;
    ASSERT_NEAR(sin_degrees(degrees), static_cast<double>(std::sin(radians)), 2e-15) << degrees;
    ASSERT_NEAR(cos_degrees(degrees), static_cast<double>(std::cos(radians)), 2e-15) << degrees;
  }
}

TEST(Trigonometry, ArcTangentAgreesWithTheSystemLibrary) {
  Random random(2);
  for (int i = 0; i < 100'000; ++i) {
    const Vec3 unit = random.direction();
    const double y = unit.y * random.magnitude(1e-6, 1e6);
    const long double expected = std::atan2(static_cast<long double>(y), unit.x) / radians_per_degree;
    ASSERT_NEAR(atan2_degrees(y, unit.x), static_cast<double>(expected), 2e-13) << y << ", " << unit.x;
  }
}

TEST(Trigonometry, IsExactAtRightAngles) {
  const Numbers sines{0, 1, 0, -1};
  for (int quarter = -400; quarter <= 400; ++quarter) {
    ASSERT_EQ(sin_degrees(90.0 * quarter), sines[(quarter + 400) % 4]) << quarter;
    ASSERT_EQ(cos_degrees(90.0 * quarter), sines[(quarter + 401) % 4]) << quarter;
  }
  EXPECT_EQ(atan2_degrees(0, 3), 0);
  EXPECT_EQ(atan2_degrees(3, 0), 90);
  EXPECT_EQ(atan2_degrees(0, -3), 180);
  EXPECT_EQ(atan2_degrees(-3, 0), -90);
  EXPECT_EQ(atan2_degrees(0, 0), 0);
}

TEST(Trigonometry, GivesNoNumberForNoNumber) {
  for (const double bad : {not_a_number, infinity, -infinity}) {
    EXPECT_TRUE(std::isnan(sin_degrees(bad)));
    EXPECT_TRUE(std::isnan(cos_degrees(bad)));
  }
}

TEST(Rotation, IsRightHanded) {
  EXPECT_TRUE(is_near(rotate(Rotation::about({0, 0, 5}, 90), {1, 0, 0}), {0, 1, 0}, 1e-15));
  EXPECT_TRUE(is_near(rotate(Rotation::about({0, 1, 0}, 90), {0, 0, 1}), {1, 0, 0}, 1e-15));
  EXPECT_TRUE(is_near(rotate(Rotation::about({1, 1, 1}, 120), {1, 2, 3}), {3, 1, 2}, 1e-14));
}

TEST(Rotation, FromDegreesTurnsAboutZThenXThenY) {
  const Vec3 point{1, 2, 3};
  const Vec3 after_z = rotate(Rotation::about({0, 0, 1}, 70), point);
  const Vec3 after_x = rotate(Rotation::about({1, 0, 0}, 20), after_z);
  const Vec3 after_y = rotate(Rotation::about({0, 1, 0}, -45), after_x);
  EXPECT_TRUE(is_near(rotate(Rotation::from_degrees({20, -45, 70}), point), after_y, 1e-14));
}

TEST(Rotation, ComposesAndInvertsAtAnyLength) {
  Random random(3);
  for (int i = 0; i < 1000; ++i) {
    const Rotation first = random.rotation();
    const Rotation second = random.rotation();
    const Rotation long_first{first.x * 7, first.y * 7, first.z * 7, first.w * 7};
    const Vec3 point = random.point(1);
    ASSERT_TRUE(is_near(rotate(second * long_first, point), rotate(second, rotate(first, point)), 1e-14));
    ASSERT_TRUE(is_near(rotate(inverse(long_first), rotate(first, point)), point, 1e-14));
  }
}

TEST(Transform, ScalesThenTurnsThenMoves) {
  const Transform transform{{10, 20, 30}, Rotation::about({0, 0, 1}, 90), {-2, 3, 4}};
  EXPECT_TRUE(is_near(transform_point(transform, {1, 1, 1}), {7, 18, 34}, 1e-14));
}

TEST(Vector, OfNoLengthNormalizesToZero) {
  EXPECT_EQ(normalized({}), Vec3{});
  EXPECT_EQ(normalized({0, -4, 0}), (Vec3{0, -1, 0}));
}

TEST(Vector, IsFiniteOnlyIfEveryPartIs) {
  EXPECT_TRUE(is_finite({1e308, -1e308, 0}));
  EXPECT_FALSE(is_finite({infinity, 0, 0}));
  EXPECT_FALSE(is_finite({0, not_a_number, 0}));
  EXPECT_FALSE(is_finite({0, 0, -infinity}));
}

TEST(Bounds, GrowFromEmpty) {
  EXPECT_TRUE(Bounds{}.empty());
  const Bounds both = merged(merged(Bounds{}, Vec3{1, -2, 3}), Vec3{-1, 2, 4});
  EXPECT_EQ(both, (Bounds{{-1, -2, 3}, {1, 2, 4}}));
  EXPECT_EQ(merged(both, Bounds{}), both);
}

TEST(Result, EndsTheProgramWithTheMessageWhenAMissingValueIsTaken) {
  const Result<int> failed = Error{"no such level"};
  EXPECT_FALSE(failed);
  EXPECT_DEATH((void)failed.value(), "no such level");
}

}  // namespace math_test
}  // namespace surefoot::tests
