// A body that presses on a moving solid, or is crushed by one.

#include <algorithm>
#include <string_view>

#include "support/player.hpp"

namespace surefoot::tests {
namespace pressing_test {

/// The same box in three forms. Each is one solid.
NamedScenes slabs(const Vec3& low, const Vec3& high) {
  return {{"box", block(low, high)}, {"mesh", mesh_block(low, high)}, {"room", inside_out(mesh_block(low, high))}};
}

TEST(Followers, KeepThePaceOfASlowerSolid) {
  const NamedScenes leaders{{"wall", block({0.6, 0, -9}, {1.6, 3, 9})}, {"post", pole({1, 0, 0}, {1, 2, 0}, 0.4)}};
  for (const auto& [view, leader, speed, rate, run_up] :
       Cases(views(), leaders, Numbers{0.1, 1, 4}, Numbers{20, 64, 240}, Numbers{0, 0.1, 0.4})) {
    // Off the axes, rounding tips a body off a round leader in the end.
    if (leader.name == std::string_view("post") && view.name != std::string_view("human")) continue;
    Player player(view, leader.scene + flat_ground(), {.rate = rate, .speed = 5, .settings = {.run_up_time = run_up}});
    player.drive(0, {speed, 0, 0});
    player.hold(2, forward);
    const Stretch chase = player.hold(0.5, forward);
    EXPECT_LT(chase.stride_error({speed / rate, 0, 0}), 0.02);
    EXPECT_NEAR(chase.last().velocity.x, speed, 0.02 * speed);
  }
}

TEST(Followers, SlideAlongASlowerSolidAtFullSpeed) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 240})) {
    Player player(view, block({0.6, 0, -50}, {1.6, 3, 50}) + flat_ground(), {.rate = rate});
    player.drive(0, {1, 0, 0});
    player.hold(1, heading(30));
    EXPECT_LT(player.hold(0.5, heading(30)).stride_error(Vec3{1, 0, 2} / rate), 0.02);
  }
}

TEST(Followers, KeepThePaceOnASlope) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{10, 35})) {
    Player player(view, block({0.6, 0, -9}, {1.6, 20, 9}) + flat_ground() + ramp(degrees, 9, 1), {.settings = {}});
    player.drive(0, {2, 0, 0});
    player.hold(1.5, forward);
    const Vec3 stride = Vec3{2, 2 * sin_degrees(degrees) / cos_degrees(degrees), 0} / 60;
    EXPECT_LT(player.hold(0.5, forward).stride_error(stride), 0.02);
  }
}

TEST(Followers, KeepThePaceOnStairs) {
  for (const auto& [view, rise, speed, way] : Cases(views(), Numbers{0.17, 0.25}, Numbers{0.5, 2, 4}, Numbers{1, -1})) {
    const Vec3 start = way > 0 ? Vec3{} : Vec3{13, 40 * rise, 0};
    const Scene wall = block({start.x + way - 0.5, 0, -9}, {start.x + way + 0.5, 20, 9});
    Player player(view, wall + flat_ground() + stairs({.rise = rise, .tread = 0.28, .count = 40}),
                  {.at = start, .speed = 5, .settings = {}});
    player.drive(0, {way * speed, 0, 0});
    const Input input{.move = {way, 0, 0}};
    player.hold(1.2, input);
    for (int tick = 0; tick < 90; ++tick)
      ASSERT_NEAR(player.hold(0, input).travel().x * 60, way * speed, 0.1 * speed + 0.15);
  }
}

TEST(ShortJumps, OnALiftAreAsHighAgainstAStillWall) {
  for (const auto& [view, speed] : Cases(views(), Numbers{-6, -1, 3})) {
    const auto apex = [view = view, speed = speed](double push) {
      Player player(view, block({-2, -1, -2}, {0.3, 0, 2}) + block({0.32, -40, -9}, {2, 40, 9}), {.settings = {}});
      player.drive(0, {0, speed, 0});
      player.hold(0.5, {.move = {push, 0, 0}});
      double highest = 0;
      for (int tick = 0; tick < 60; ++tick) {
        const double height = player.tick({.move = {push, 0, 0}, .jump = tick < 6}).position.y;
        highest = std::max(highest, height - player.pose(0).position.y);
      }
      return highest;
    };
    EXPECT_NEAR(apex(1), apex(0), 0.02);
  }
}

TEST(CrushedBodies, WalkOutFromUnderAPressAtFullSpeed) {
  for (const auto& [view, press, depth, degrees] :
       Cases(views(), slabs({-2, 1.85, -2}, {2, 4, 2}), Numbers{0.02, 0.2, 0.5, 1.6}, Numbers{0, 100, 225})) {
    // A mesh that faces inward is a room, whose walls hold a body that has come in through its floor.
    if (depth > 1.5 && press.name == std::string_view("room")) continue;
    Player player(view, press.scene + flat_ground(), {.at = {-0.5, 0, 0.2}});
    player.drive(0, {0, -0.05 - depth, 0});
    ASSERT_TRUE(player.hold(1).last().crushed);
    player.drive(0, {0, -0.01, 0});
    const Stretch escape = player.hold(1.2, heading(degrees));
    EXPECT_FALSE(escape.last().crushed);
    EXPECT_NEAR(dot(escape.travel(), heading(degrees).move), 4.8, 0.35);
    EXPECT_LT(escape.highest(), 2 * skin);
  }
}

TEST(CrushedBodies, WalkOutAlongADoorButGoNoDeeper) {
  for (const auto& [view, door, depth] : Cases(views(), slabs({0.4, 0, -2}, {1, 3, 2}), Numbers{0.02, 0.25})) {
    Player player(view, door.scene + block({-1, 0, -9}, {-0.31, 3, 9}) + flat_ground(), {.at = {0, 0, -1}});
    player.drive(0, {-0.1 - depth, 0, 0});
    const Tick crushed = player.hold(1).last();
    ASSERT_TRUE(crushed.crushed);
    player.drive(0, {});
    EXPECT_LT(player.hold(1, forward).end().x, crushed.position.x + skin);
    const Stretch escape = player.hold(1, heading(90));
    EXPECT_FALSE(escape.last().crushed);
    EXPECT_NEAR(escape.travel().z, 4, 0.3);
  }
}

TEST(CrushedBodies, WalkOffALiftThatPressesThemIntoACeiling) {
  for (const auto& [view, lift] : Cases(views(), slabs({-2, -1, -2}, {2, 0, 2}))) {
    Player player(view, lift.scene + block({-9, 2, -9}, {9, 3, 9}), {.at = {-1, 0, 0.5}});
    player.drive(0, {0, 0.3, 0});
    ASSERT_TRUE(player.hold(1).last().crushed);
    player.drive(0, {0, 0.01, 0});
    const Stretch escape = player.hold(1, forward);
    EXPECT_FALSE(escape.last().crushed);
    EXPECT_NEAR(escape.travel().x, 4, 0.3);
  }
}

TEST(CrushedBodies, DoNotJumpIntoAPress) {
  for (const auto& [view, press, depth] : Cases(views(), slabs({-2, 1.85, -2}, {2, 4, 2}), Numbers{0.1, 1})) {
    Player player(view, press.scene + flat_ground());
    player.drive(0, {0, -0.05 - depth, 0});
    player.hold(1);
    player.drive(0, {});
    for (int attempt = 0; attempt < 20; ++attempt) {
      EXPECT_LT(player.hold(0.05, jump).highest(), 2 * skin);
      player.tick(idle);
    }
  }
}

}  // namespace pressing_test
}  // namespace surefoot::tests
