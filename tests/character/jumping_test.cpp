// Gravity is 20 and a jump is 0.9 high, so it leaves at 6 m/s and lasts 0.6 s.

#include "support/player.hpp"

namespace surefoot::tests {
namespace jumping_test {

Scene cliff() { return flat_ground() + block({-9, 0, -9}, {1, 5, 9}); }

TEST(Jumps, FollowTheSameArcAtAnyTickRate) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 60, 240})) {
    Player player(view, flat_ground(), {.rate = rate});
    const Vec3 start = player.hold(0.1).end();
    EXPECT_EQ(player.hold(0.1, running_jump).count(EventType::jumped), 1);
    EXPECT_TRUE(is_near(player.now().position, start + Vec3{0.4, 0.5, 0}, 1e-3));
    EXPECT_TRUE(is_near(player.now().velocity, {4, 4, 0}, 1e-3));
    EXPECT_TRUE(is_near(player.hold(0.2, running_jump).end(), start + Vec3{1.2, 0.9, 0}, 1e-3));
    EXPECT_FALSE(player.hold(0.25, running_jump).last().grounded);
    EXPECT_EQ(player.hold(0.15, running_jump).count(EventType::landed), 1);
    EXPECT_NEAR(player.now().position.x, 2.8, 0.01) << "landing cost distance";
  }
}

TEST(Jumps, ReachTheHeightThatIsSet) {
  for (const auto& [view, height, gravity] : Cases(views(), Numbers{0.02, 0.2, 5}, Numbers{5, 40})) {
    Player player(view, flat_ground(), {.rate = 240, .settings = {.gravity = gravity, .jump_height = height}});
    const double rest = player.hold(0.05).end().y;
    EXPECT_NEAR(player.hold(1.5, jump).highest() - rest, height, 1e-3);
  }
}

TEST(Jumps, AreShorterWhenTheButtonIsLetGoEarly) {
  for (const auto& [view, cut, rate] : Cases(views(), Numbers{0, 0.5, 1}, Numbers{20, 240})) {
    Player player(view, flat_ground(), {.rate = rate, .settings = {.jump_height = 0.9, .jump_cut = cut}});
    player.hold(0.1, jump);
    EXPECT_NEAR(player.hold(1).highest(), 0.5 + 0.4 * cut * cut, 2 * skin);
  }
}

TEST(Jumps, NeedAFreshPressAndTheGround) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    EXPECT_EQ(player.hold(2, jump).count(EventType::jumped), 1);
    player.tick(idle);
    EXPECT_TRUE(player.tick(jump).has(EventType::jumped));
    player.tick(idle);
    EXPECT_FALSE(player.tick(jump).has(EventType::jumped)) << "coyote time gave a second jump";
  }
}

TEST(Jumps, AreNotCancelledBySlopesOrStairs) {
  const NamedScenes grounds{{"slope", ramp(25, 9, 1)}, {"stairs", stairs({.rise = 0.15})}};
  for (const auto& [view, ground, way] : Cases(views(), grounds, Numbers{1, -1})) {
    Player player(view, flat_ground() + ground.scene, {.rate = 240});
    player.hold(0.6, forward);
    const double start = player.hold(0.05, {.move = {way, 0, 0}}).end().y;
    EXPECT_GT(player.hold(0.3, {.move = {way, 0, 0}, .jump = true}).highest(), start + 0.9 - 2 * skin);
  }
}

TEST(Jumps, AgainstAWallKeepTheirHeight) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 240})) {
    Player player(view, flat_ground() + block({0.5, 0, -9}, {2, 4, 9}), {.rate = rate});
    const Stretch leap = player.hold(0.7, running_jump);
    EXPECT_NEAR(leap.highest(), 0.9, 2 * skin);
    EXPECT_TRUE(leap.last().grounded) << "it hung on the wall";
  }
}

TEST(CoyoteTime, AllowsAJumpShortlyAfterAnEdge) {
  for (const auto& [view, allowed, delay] : Cases(views(), Numbers{0, 0.1, 0.3}, Numbers{0.05, 0.15})) {
    Player player(view, cliff(), {.at = {0, 5, 0}, .settings = {.coyote_time = allowed}});
    player.hold_until_grounded(false, forward);
    const double start = player.hold(delay, forward).end().y;
    const Stretch leap = player.hold(0.4, running_jump);
    EXPECT_EQ(leap.count(EventType::jumped), delay < allowed ? 1 : 0);
    EXPECT_NEAR(leap.highest(), start + (delay < allowed ? 1 : 0), 2 * skin);
  }
}

TEST(JumpBuffer, RemembersAPressShortlyBeforeLanding) {
  for (const auto& [view, allowed, lead] : Cases(views(), Numbers{0, 0.1, 0.3}, Numbers{0.05, 0.15})) {
    Player player(view, flat_ground(), {.at = {0, 2.5, 0}, .settings = {.jump_buffer_time = allowed}});
    player.hold(0.5 - lead);
    EXPECT_EQ(player.hold(1.5, jump).count(EventType::jumped), lead < allowed ? 1 : 0);
  }
}

TEST(HeadBumps, EndTheRiseAndKeepTheRun) {
  const NamedScenes ceilings{{"box", block({-9, 2.1, -9}, {20, 3, 9})},
                             {"sheet", extruded({{-9, 2.1}, {20, 2.1}})},
                             {"tiles", placed(tiled_ground(Tiling::t_junctions), {.position = {0, 2.1, 0}})}};
  for (const auto& [view, ceiling, rate] : Cases(views(), ceilings, Numbers{20, 60, 240})) {
    Player player(view, flat_ground() + ceiling.scene, {.rate = rate});
    const Stretch rise = player.hold(0.1, running_jump);
    EXPECT_EQ(rise.count(EventType::ceiling), 1);
    EXPECT_LE(rise.last().velocity.y, 1e-6);
    const Stretch fall = player.hold(0.2, running_jump);
    EXPECT_EQ(fall.count(EventType::landed), 1);
    EXPECT_NEAR(fall.end().x, 1.2, 0.01);
  }
}

TEST(AirControl, SteersAtItsShareOfTheGroundRate) {
  for (const auto& [view, share] : Cases(views(), Numbers{0, 0.5, 1})) {
    Player player(view, flat_ground(), {.at = {0, 9, 0}, .settings = {.run_up_time = 0.4, .air_control = share}});
    EXPECT_NEAR(player.hold(0.2, forward).last().velocity.x, 2 * share, 1e-3);
  }
}

TEST(AirControl, OfZeroKeepsTheRunThatTheJumpBeganWith) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.settings = {.run_up_time = 0, .air_control = 0}});
    player.hold(0.1, forward);
    player.tick(running_jump);
    EXPECT_NEAR(player.hold(0.4, {.move = {-1, 0, 0}, .jump = true}).travel().x, 1.6, 1e-3);
  }
}

TEST(Falls, AreCappedOnlyOnRequest) {
  for (const auto& [view, cap] : Cases(views(), Numbers{7, infinity})) {
    Player player(view, {}, {.settings = {.max_fall_speed = cap}});
    EXPECT_NEAR(player.hold(5).last().velocity.y, -std::min(cap, 100.0), 1e-6);
  }
}

TEST(Launches, LeaveTheGroundAndAreNotCutLikeJumps) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.settings = {.air_control = 0}});
    player.hold(0.1);
    player.launch({-3, 10, 0});
    const Stretch flight = player.hold(0.5);
    EXPECT_TRUE(is_near(flight.travel(), {-1.5, 2.5, 0}, 0.02));
    EXPECT_EQ(flight.count(EventType::jumped), 0);
  }
}

}  // namespace jumping_test
}  // namespace surefoot::tests
