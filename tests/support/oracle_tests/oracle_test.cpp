// A check that cannot fail proves nothing, so the oracle and the referee are tried on cases with known answers.

#include "support/cases.hpp"
#include "support/referee.hpp"

namespace surefoot::tests {
namespace oracle_test {

using oracle::Oracle;

TEST(Oracle, MeasuresToFacesEdgesCornersAndRoundShapes) {
  for (const Scene& cube : {block({0, 0, 0}, {1, 1, 1}), mesh_block({0, 0, 0}, {1, 1, 1})}) {
    EXPECT_NEAR(Oracle(cube).gap({{0.3, 2, 0.6}, {0.3, 3, 0.6}, 0.25}), 0.75, 1e-12);
    EXPECT_NEAR(Oracle(cube).gap({{4, -9, 5}, {4, 9, 5}, 1}), 4, 1e-12);
    EXPECT_NEAR(Oracle(cube).gap({{2, 3, 3}, {2, 5, 3}, 1}), 2, 1e-12);
    EXPECT_NEAR(Oracle(cube).gap({{0.3, -2, 0.6}, {0.3, 3, 0.6}, 0.1}), -0.1, 1e-12);
  }
  EXPECT_NEAR(Oracle(ball({3, 0, 4}, 1)).gap({{0, -1, 0}, {0, 1, 0}, 0.5}), 3.5, 1e-12);
  EXPECT_NEAR(Oracle(pole({2, 0, 0}, {2, 5, 0}, 1)).gap({{0, -1, 0}, {0, 1, 0}, 0.5}), 0.5, 1e-12);
}

TEST(Oracle, SweepsAsManyStillCapsulesWould) {
  Random random(1);
  constexpr int samples = 200;
  for (int trial = 0; trial < 300; ++trial) {
    const Oracle oracle(Scene{{random_solid(random, {}, 2)}});
    const Capsule capsule{random.point(3), random.point(3), 0.2};
    const Vec3 sweep = trial % 4 == 0 ? capsule.b - capsule.a : random.point(3);
    double sampled = infinity;
    for (int i = 0; i <= samples; ++i) {
      const Vec3 shift = sweep * (1.0 * i / samples);
      sampled = std::min(sampled, oracle.gap({capsule.a + shift, capsule.b + shift, capsule.radius}));
    }
    ASSERT_LE(oracle.gap(capsule, sweep), sampled + 1e-9) << "trial " << trial;
    ASSERT_GE(oracle.gap(capsule, sweep), sampled - length(sweep) / samples) << "trial " << trial;
  }
}

TEST(Oracle, KnowsInsideFromOutside) {
  const Scene cube = mesh_block({-1, -1, -1}, {1, 1, 1});
  EXPECT_TRUE(Oracle(cube).contains({0.9, 0.9, 0.9}));
  EXPECT_TRUE(Oracle(placed(cube, {.scale = {-3, 1, 1}})).contains({2.9, 0, 0}));
  EXPECT_FALSE(Oracle(inside_out(cube)).contains({}));
  EXPECT_TRUE(Oracle(mesh_ball({}, 1)).contains({0.5, 0.5, 0.5}));
  EXPECT_FALSE(Oracle(mesh_ball({}, 1)).contains({0.8, 0.8, 0.8}));
  EXPECT_TRUE(Oracle(mesh_ring(2, 0.5)).contains({2, 0.1, 0.1}));
  EXPECT_FALSE(Oracle(mesh_ring(2, 0.5)).contains({}));
}

Tick standing_at(const Vec3& position, std::vector<Leg> legs = {}) {
  return {CharacterState{.position = position, .height = 1.8}, StepStatus::done, {}, {}, std::move(legs)};
}

TEST(Referee, FaultsOverlapsCrossingsLeapsAndHovering) {
  const Referee referee(quad({1, -5, -5}, {1, -5, 5}, {1, 5, 5}, {1, 5, -5}), {{0, 1}}, CharacterSettings{});
  const auto run_to = [&](const Vec3& end) {
    return referee.fault(standing_at({}), standing_at(end, {{{}, end, 0, 1}}));
  };
  EXPECT_EQ(run_to({0.699, 0, 0}), "");
  EXPECT_TRUE(run_to({0.701, 0, 0}).starts_with("overlaps"));
  EXPECT_TRUE(run_to({50, 0, 0}).starts_with("a leg cuts"));
  EXPECT_TRUE(referee.fault(standing_at({}), standing_at({50, 0, 0})).starts_with("the legs end"));

  Tick hovering = standing_at({});
  hovering.grounded = true;
  EXPECT_EQ(referee.fault_at_rest(hovering), "is grounded but touches nothing");
}

}  // namespace oracle_test
}  // namespace surefoot::tests
