// Stairs, lips and stones that are out of proportion to the body, or are met from the air.

#include <algorithm>

#include "support/player.hpp"

namespace surefoot::tests {
namespace awkward_steps_test {

std::vector<StairKind> stair_kinds() { return {StairKind::boxes, StairKind::mesh}; }

/// Pairs of a rise and a tread.
using Pitches = std::vector<std::pair<double, double>>;

CharacterSettings body_with(double girth, double step_height = 0.35, double max_slope = 45) {
  return {
      .radius = girth, .crouch_height = std::max(1.0, 2 * girth), .step_height = step_height, .max_slope = max_slope};
}

TEST(Ramps, WithALipAreClimbedAtAnySlopeWithinTheLimit) {
  for (const auto& [view, degrees, lip, speed] :
       Cases(views(), Numbers{20, 42, 44.5}, Numbers{0.03, 0.1, 0.2, 0.33}, Numbers{1, 5})) {
    const double top = 1 + cos_degrees(degrees) / sin_degrees(degrees);
    Player player(view, flat_ground() + extruded({{1, 0}, {1, lip}, {top, 1 + lip}, {50, 1 + lip}}), {.speed = speed});
    const Stretch climb = player.hold(5 / speed, forward);
    EXPECT_NEAR(climb.end().y, 1 + lip, 2 * skin);
    EXPECT_EQ(climb.ticks_in_air(), 0);
  }
}

TEST(Stairs, ThatAreSteepAreClimbedWithoutLandingOverAndOver) {
  const Pitches pitches{{0.12, 0.08}, {0.15, 0.1}, {0.25, 0.15}};
  for (const auto& [view, kind, pitch, girth, speed] :
       Cases(views(), stair_kinds(), pitches, Numbers{0.3, 0.4}, Numbers{0.5, 5})) {
    Player player(view, flat_ground() + stairs({kind, pitch.first, pitch.second, 8}),
                  {.rate = 64, .speed = speed, .settings = body_with(girth)});
    EXPECT_EQ(player.hold(3 / speed, forward).ticks_in_air(), 0);
  }
}

TEST(Stairs, AreRunDownByWideBodiesWithoutLeavingTheGround) {
  const Pitches pitches{{0.17, 0.28}, {0.25, 0.3}};
  for (const auto& [view, kind, pitch, girth, rate] :
       Cases(views(), stair_kinds(), pitches, Numbers{0.5, 0.85}, Numbers{20, 64, 240})) {
    const auto [rise, tread] = pitch;
    const Start start{{2 + 10 * tread, 10 * rise, 0}, rate, 5, body_with(girth, rise + 0.03)};
    Player player(view, flat_ground() + stairs({kind, rise, tread}), start);
    const Stretch descent = player.hold(1.3, backward);
    EXPECT_NEAR(descent.end().y, 0, girth / 30);
    EXPECT_EQ(descent.ticks_in_air(), 0);
  }
}

TEST(Stairs, AreClimbedAndDescendedUnderALowSlopeLimit) {
  for (const auto& [view, kind, max_slope, speed] : Cases(views(), stair_kinds(), Numbers{10, 30}, Numbers{1, 5})) {
    Player player(view, flat_ground() + stairs({.kind = kind}),
                  {.speed = speed, .settings = body_with(radius, 0.35, max_slope)});
    const Stretch climb = player.hold(5 / speed, forward);
    EXPECT_NEAR(climb.end().y, 2, 2 * skin);
    const Stretch descent = player.hold(6 / speed, backward);
    EXPECT_NEAR(descent.end().y, 0, 2 * skin);
    EXPECT_EQ(climb.ticks_in_air() + descent.ticks_in_air(), 0);
  }
}

TEST(Stairs, DoNotStopAJump) {
  const Pitches pitches{{0.17, 0.28}, {0.25, 0.25}};
  for (const auto& [view, kind, pitch, wait, rate] :
       Cases(views(), stair_kinds(), pitches, Numbers{0.2, 0.47, 0.5, 0.53}, Numbers{30, 144})) {
    Player player(view, flat_ground() + stairs({kind, pitch.first, pitch.second, 24}),
                  {.rate = rate, .speed = 5, .settings = {}});
    player.hold(wait, forward);
    const std::vector<Tick> leap = player.hold(0.8, running_jump).ticks;
    double slowest = infinity;
    for (std::size_t i = 1; i < leap.size(); ++i)
      slowest = std::min(slowest, (leap[i].position.x - leap[i - 1].position.x) * rate);
    EXPECT_GT(slowest, 4);
  }
}

TEST(Ledges, AboveAStepAreNoNearerForIt) {
  // From the step a jump reaches 0.3 + 0.9, and the round foot catches an edge up to 0.09 higher.
  for (const auto& [view, wait] : Cases(views(), Numbers{0.02, 0.1, 0.2, 0.3, 0.4})) {
    Player player(view, flat_ground() + block({1.5, 0, -9}, {9, 0.3, 9}) + block({2, 0, -9}, {9, 1.32, 9}));
    player.hold(wait, forward);
    EXPECT_LT(player.hold(1.5, running_jump).highest(), 1.2 + 2 * skin);
  }
}

TEST(Stairs, OfAMeshNameTheTreadAsTheGround) {
  const Scene flight = stairs({.kind = StairKind::mesh, .rise = 0.18, .tread = 0.28});
  const auto& [vertices, triangles] = std::get<TriangleList>(flight.solids[0].shape);
  for (const auto& [view, degrees] : Cases(views(), Numbers{0, 40, 180, 220})) {
    Player player(view, flight + flat_ground(), {.at = degrees < 90 ? Vec3{} : Vec3{4.2, 1.8, 0}, .speed = 2});
    int on_stairs = 0;
    for (const Tick& tick : player.hold(2, heading(degrees)).ticks) {
      if (tick.ground.object != player.object(0)) continue;
      ++on_stairs;
      const auto [a, b, c] = triangles[tick.ground.triangle];
      ASSERT_TRUE(vertices[a].y == vertices[b].y && vertices[a].y == vertices[c].y) << "at " << tick.position;
    }
    EXPECT_GT(on_stairs, 60);
  }
}

TEST(Stones, AreWalkedBetweenWithoutLeavingTheGround) {
  const Scene stones = ball({1.579, -0.233, -0.4}, 0.356) + ball({1.429, 0.031, 0.351}, 0.233);
  for (const auto& [view, speed, rate] : Cases(views(), Numbers{2, 5}, Numbers{30, 64, 144})) {
    Player player(view, flat_ground() + stones, {.rate = rate, .speed = speed, .settings = {}});
    const Stretch walk = player.hold(4 / speed, forward);
    EXPECT_EQ(walk.ticks_in_air(), 0);
    EXPECT_GT(walk.end().x, 3);
  }
}

}  // namespace awkward_steps_test
}  // namespace surefoot::tests
