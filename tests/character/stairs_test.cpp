// Stairs and ledges. The step height is 0.35.

#include <algorithm>

#include "support/player.hpp"

namespace surefoot::tests {
namespace stairs_test {

/// Each rises to 2.
NamedScenes flights() {
  return {{"boxes", flat_ground() + stairs({})},
          {"mesh", flat_ground() + stairs({.kind = StairKind::mesh})},
          {"open risers", flat_ground() + stairs({.kind = StairKind::open_risers})},
          {"steep", flat_ground() + stairs({.rise = 2.0 / 6, .tread = 0.25, .count = 6})},
          {"fine", flat_ground() + stairs({.kind = StairKind::mesh, .rise = 0.08, .tread = 0.12, .count = 25})}};
}

struct Pace {
  double speed;
  double rate;
  double degrees;

  friend std::ostream& operator<<(std::ostream& out, const Pace& pace) {
    return out << pace.speed << " m/s at " << pace.rate << " Hz and " << pace.degrees << " degrees";
  }
  [[nodiscard]] double seconds_to_advance(double distance) const { return distance / (speed * cos_degrees(degrees)); }
};

std::vector<Pace> paces() { return {{4, 60, 0}, {4, 20, 45}, {8, 144, 80}, {0.8, 240, 0}, {30, 20, 30}, {200, 20, 0}}; }

/// Each starts at x = 1, and the lowest place where it can be stood on is at `height`.
NamedScenes ledges(double height) {
  const double round = 0.05;
  const double axis = height - round * cos_degrees(45);
  return {{"box", block({1, 0, -9}, {50, height, 9})},
          {"mesh", extruded({{1, 0}, {1, height}, {50, height}})},
          {"mirrored box", placed(block({-25, 0, -1}, {-0.5, 1, 1}), {.scale = {-2, height, 9}})},
          {"stretched mesh", placed(mesh_block({2, -1, -1}, {100, 0, 1}), {.scale = {0.5, -height, 9}})},
          {"floating slab", block({1, height - 0.01, -9}, {50, height, 9})},
          {"thin fence", extruded({{1, 0}, {1, height}})},
          {"steep bevel", extruded({{1, 0}, {1, height - 0.1}, {1.05, height}, {50, height}})},
          {"gentle bevel", extruded({{1, 0}, {1, height}, {1.1, height + 0.05}, {50, height + 0.05}})},
          {"rail", pole({1 + round, axis, -9}, {1 + round, axis, 9}, round)},
          {"ball", ball({1 + round, axis, 0}, round)}};
}

TEST(Stairs, AreClimbedAtAnyPaceWithoutLeavingTheGroundOrGainingSpeed) {
  for (const auto& [view, flight, pace] : Cases(views(), flights(), paces())) {
    Player player(view, flight.scene, {.rate = pace.rate, .speed = pace.speed});
    const Stretch climb = player.hold(pace.seconds_to_advance(5.2), heading(pace.degrees));
    EXPECT_NEAR(climb.end().y, 2, 2 * skin);
    EXPECT_EQ(climb.ticks_in_air(), 0);
    EXPECT_LT(climb.longest_stride(), 1.02 * pace.speed / pace.rate);
  }
}

TEST(Stairs, AreDescendedAtAnyPaceWithoutLeavingTheGroundOrGainingSpeed) {
  for (const auto& [view, flight, pace] : Cases(views(), flights(), paces())) {
    Player player(view, flight.scene, {.at = {4.5, 2, 0}, .rate = pace.rate, .speed = pace.speed});
    const Stretch descent = player.hold(pace.seconds_to_advance(5.2), heading(180 + pace.degrees));
    EXPECT_NEAR(descent.end().y, 0, 2 * skin);
    EXPECT_EQ(descent.ticks_in_air(), 0);
    EXPECT_LT(descent.longest_stride(), 1.02 * pace.speed / pace.rate);
  }
}

TEST(Stairs, CostNoSpeedAndDoNotTurnTheBody) {
  for (const auto& [view, flight, degrees] : Cases(views(), flights(), Numbers{0, 50, 180, 230})) {
    Player player(view, flight.scene, {.at = degrees < 90 ? Vec3{} : Vec3{4.5, 2, 0}});
    const Vec3 travel = player.hold(2, heading(degrees)).travel();
    EXPECT_TRUE(is_near({travel.x, 0, travel.z}, heading(degrees).move * 8, 0.4));
  }
}

TEST(Stairs, AreClimbedFromAStandstillAgainstTheFirstRiser) {
  for (const auto& [view, flight, rate] : Cases(views(), flights(), Numbers{20, 240})) {
    Player player(view, flight.scene, {.at = {0.695, 0, 0}, .rate = rate, .settings = {.run_up_time = 0.5}});
    player.hold(0.1);
    EXPECT_NEAR(player.hold(1.5, forward).end().y, 2, 2 * skin);
  }
}

TEST(Stairs, AreClimbedAtACreep) {
  for (const auto& [view] : Cases(views())) {
    const Scene scene = flat_ground() + stairs({.rise = 0.3, .count = 2});
    const Stretch climb = Player(view, scene, {.at = {0.68, 0, 0}, .rate = 240, .speed = 0.05}).hold(16, forward);
    EXPECT_NEAR(climb.end().y, 0.6, 2 * skin);
    EXPECT_EQ(climb.ticks_in_air(), 0);
  }
}

TEST(Stairs, HoldABodyStillWhereverItStops) {
  for (const auto& [view, flight] : Cases(views(), flights())) {
    Player player(view, flight.scene, {.at = {0.6, 0, 0}});
    for (int stop = 0; stop < 24; ++stop) {
      player.hold(1.0 / 60, {.move = {stop < 14 ? 0.7 : -0.7, 0, 0}});
      const Stretch rest = player.hold(0.1);
      ASSERT_LT(rest.wander(), 1e-4) << "at " << rest.end();
      ASSERT_EQ(rest.ticks_in_air(), 0) << "at " << rest.end();
    }
  }
}

TEST(Stairs, AreClimbedAndDescendedUnderALowCeiling) {
  // The head passes within 0.08 of it, so there is never room to rise by a whole step height.
  const Scene ceiling = extruded({{-9, 2.2}, {1, 2.2}, {3.7, 4}, {60, 4}});
  for (const auto& [view, pace] : Cases(views(), paces())) {
    Player player(view, flat_ground() + stairs({}) + ceiling, {.rate = pace.rate, .speed = pace.speed});
    EXPECT_NEAR(player.hold(pace.seconds_to_advance(5.2), heading(pace.degrees)).end().y, 2, 2 * skin);
    EXPECT_NEAR(player.hold(pace.seconds_to_advance(5.2), heading(180 + pace.degrees)).end().y, 0, 2 * skin);
  }
}

TEST(Stairs, AreClimbedWhileSlidingAlongASkewedWall) {
  for (const auto& [view, flight, degrees, rate] : Cases(views(), flights(), Numbers{3, 35}, Numbers{20, 144})) {
    const Scene wall = placed(block({-9, 0, 0}, {20, 6, 1}), {{0, 0, 0.4}, Rotation::about({0, 1, 0}, degrees)});
    const Stretch climb = Player(view, flight.scene + wall, {.rate = rate}).hold(2.5, forward);
    EXPECT_NEAR(climb.end().y, 2, 2 * skin);
    EXPECT_EQ(climb.ticks_in_air(), 0);
    EXPECT_LT(climb.longest_stride(), 1.02 * 4 / rate);
  }
}

TEST(Doorsteps, UnderALintelArePassedOnlyIfTheBodyFits) {
  for (const auto& [view, opening, rate] : Cases(views(), Numbers{1.83, 1.75}, Numbers{20, 60, 240})) {
    const Scene door = block({1, 0, -9}, {1.3, 0.2, 9}) + block({1, 0.2 + opening, -9}, {1.3, 4, 9});
    Player player(view, flat_ground() + door, {.rate = rate});
    const Stretch run = player.hold(1, forward);
    EXPECT_EQ(run.ticks_in_air(), 0);
    EXPECT_EQ(run.end().x > 3.5, opening > 1.8) << run.end();
    if (opening < 1.8) {
      EXPECT_LT(player.hold(0.5, forward).wander(), 1e-4);
    }
  }
}

TEST(Ledges, OfEveryShapeAreClimbedUpToTheStepHeight) {
  for (const auto& [view, ledge, speed] : Cases(views(), ledges(0.345), Numbers{0.5, 4, 40})) {
    const Stretch run = Player(view, flat_ground() + ledge.scene, {.speed = speed}).hold(2 / speed, forward);
    EXPECT_GT(run.end().x, 1.7);
    EXPECT_LT(std::abs(run.end().z), 0.1) << "it went round";
  }
}

TEST(Ledges, OfEveryShapeAreNotClimbedAboveTheStepHeight) {
  for (const auto& [view, ledge, speed, degrees] : Cases(views(), ledges(0.355), Numbers{0.5, 4, 40}, Numbers{0, 50})) {
    const Stretch run = Player(view, flat_ground() + ledge.scene, {.speed = speed}).hold(3 / speed, heading(degrees));
    EXPECT_LT(run.highest(), 2 * skin);
    EXPECT_EQ(run.ticks_in_air(), 0);
  }
}

TEST(Posts, AreClimbedOnlyIfTheirRoundTopIsWithinTheStepHeight) {
  const double round = 0.1;
  for (const auto& [view, top, lean] : Cases(views(), Numbers{0.32, 0.355, 2}, Numbers{0, 0.05})) {
    const Vec3 end{1 + round, top - round * cos_degrees(45), 0};
    const Scene scene = flat_ground() + pole({end.x - lean, -1, 0}, end, round);
    EXPECT_EQ(Player(view, scene).hold(0.5, forward).highest() > 0.1, top < 0.35);
  }
}

TEST(Posts, ThatAreTallAreNotTriedAsSteps) {
  const auto tries_a_step = [](double top) {
    World world;
    world.add(Box{.size = {18, 2, 18}, .center = {0, -1, 0}}).value();
    world.add(Capsule{{0.7, -1, 0}, {0.7, top - 0.3, 0}, 0.3}).value();
    CharacterState state = place(world, nimble, {});
    Scratch scratch;
    scratch.keep_notes(true);
    static_cast<void>(move(world, nimble, state, {0.3, 0, 0}, 1.0 / 60, scratch));
    return std::ranges::count(scratch.notes(), Purpose::step, &Note::purpose) > 0;
  };
  EXPECT_TRUE(tries_a_step(0.45));
  EXPECT_FALSE(tries_a_step(1.8));
}

TEST(Ledges, FollowTheStepHeightWhateverTheRadius) {
  for (const auto& [view, girth, limit, share] :
       Cases(views(), Numbers{0.1, 0.5, 0.9}, Numbers{0.3, 0.9}, Numbers{0.98, 1.02})) {
    const CharacterSettings settings{.radius = girth, .crouch_height = 1.8, .step_height = limit};
    Player player(view, flat_ground() + block({1, 0, -9}, {50, limit * share, 9}), {.settings = settings});
    EXPECT_EQ(player.hold(1, forward).end().x > 2, share < 1);
  }
}

TEST(Ledges, AreMeasuredFromTheFootingAndNotFromARaisedBody) {
  // A body against the second ledge has rolled part of the way up the first.
  const Scene scene = flat_ground() + block({1, 0, -9}, {9, 0.1, 9}) + block({1.2, 0, -9}, {9, 0.47, 9});
  for (const auto& [view, speed] : Cases(views(), Numbers{0.5, 4, 40})) {
    EXPECT_LT(Player(view, scene, {.speed = speed}).hold(4 / speed, forward).highest(), 0.1 + 2 * skin);
  }
}

TEST(Ledges, AreNotSteppedOntoFromTheAir) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground() + block({1, 0, -9}, {9, 1.2, 9}));
    EXPECT_LT(player.hold(1.5, running_jump).highest(), 0.9 + 2 * skin);
  }
}

TEST(Ledges, AreSteppedDownOnlyWithinTheStepHeight) {
  for (const auto& [view, height, speed] : Cases(views(), Numbers{0.1, 0.34, 0.37, 0.6}, Numbers{0.5, 4, 40})) {
    Player player(view, flat_ground() + block({-9, 0, -9}, {0.2, height, 9}), {.at = {0, height, 0}, .speed = speed});
    const Stretch run = player.hold(0.5 + 1 / speed, forward);
    EXPECT_NEAR(run.end().y, 0, 2 * skin);
    EXPECT_EQ(run.ticks_in_air() == 0, height < 0.35);
  }
}

TEST(Cliffs, AreRunOffInAnArcAndDoNotDragTheBodyRound) {
  for (const auto& [view, rate, degrees] : Cases(views(), Numbers{20, 60, 240}, Numbers{0, 40})) {
    Player player(view, flat_ground() + block({-9, 0, -9}, {1, 3, 9}), {.at = {0, 3, 0}, .rate = rate});
    player.hold_until_grounded(false, heading(degrees));
    EXPECT_GT(player.now().position.y, 3 - radius / 2);
    EXPECT_GT(player.now().velocity.y, -20 / rate - 0.01) << "the edge threw it down";
    const Stretch fall = player.hold_until_grounded(true, heading(degrees));
    EXPECT_NEAR(fall.end().y, 0, 2 * skin);
    EXPECT_GT(level_length(fall.travel()), 1.8);
    EXPECT_EQ(fall.count(EventType::landed), 1);
  }
}

TEST(Cliffs, HoldABodyOnTheirEdgeWhileTheContactIsWithinTheSlopeLimit) {
  for (const auto& [view, lean] : Cases(views(), Numbers{10, 42, 50})) {
    const Vec3 at{radius * sin_degrees(lean), 3 + radius * (cos_degrees(lean) - 1) + 0.02, 0};
    Player player(view, flat_ground() + block({-9, 0, -9}, {0, 3, 9}), {.at = at});
    EXPECT_EQ(player.hold(1.5).end().y > 2, lean < 45);
    const Stretch rest = player.hold(0.5);
    EXPECT_LT(rest.wander(), 1e-4);
    EXPECT_EQ(rest.ticks_in_air(), 0);
  }
}

TEST(Cracks, NarrowerThanTheBodyAreCrossed) {
  for (const auto& [view, width, speed] : Cases(views(), Numbers{0.01, 0.3, 0.5}, Numbers{0.5, 4})) {
    const Scene scene = block({-9, -5, -9}, {1, 0, 9}) + block({1 + width, -5, -9}, {9, 0, 9});
    const Stretch run = Player(view, scene, {.speed = speed}).hold(3 / speed, forward);
    EXPECT_GT(run.end().x, 2.6);
    EXPECT_NEAR(run.end().y, 0, 2 * skin);
  }
}

}  // namespace stairs_test
}  // namespace surefoot::tests
