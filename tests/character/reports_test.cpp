// The ground, contacts, events and legs that a tick reports.

#include <algorithm>
#include <cmath>

#include "support/player.hpp"

namespace surefoot::tests {
namespace reports_test {

Contact contact_with(const Tick& tick, ObjectId object) {
  const auto found = std::find_if(tick.contacts.begin(), tick.contacts.end(),
                                  [&](const Contact& one) { return one.object == object; });
  EXPECT_TRUE(found != tick.contacts.end()) << "there is no contact with object " << object.index;
  return found == tick.contacts.end() ? Contact{} : *found;
}

double feet(const Tick& tick) { return tick.position.y - tick.ground.foot_drop; }

TEST(Ground, OnASlopeIsTouchedUphillAndTheFeetAreDrawnOnIt) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{11, 30, 44})) {
    const Vec3 normal{-sin_degrees(degrees), cos_degrees(degrees), 0};
    Player player(view, flat_ground() + ramp(degrees, 6));
    const Tick tick = player.hold(1.5, forward).last();
    EXPECT_EQ(tick.ground.object, player.object(1));
    EXPECT_TRUE(is_near(tick.ground.normal, normal, 1e-3));
    EXPECT_TRUE(is_near(tick.ground.surface_normal, normal, 1e-3));
    EXPECT_TRUE(is_near(tick.ground.point, tick.position + Vec3{0, radius, 0} - normal * radius, 2 * skin));
    EXPECT_NEAR(dot({tick.position.x - 2, feet(tick), 0}, normal), 0, 1e-3);
  }
}

TEST(Ground, OnAnEdgeLeansThoughTheSurfaceIsLevel) {
  for (const auto& [view, height] : Cases(views(), Numbers{0.2, 3})) {
    Player player(view, flat_ground() + block({-9, 0, -9}, {0, height, 9}), {.at = {0.15, height, 0}});
    const Tick tick = player.hold(0.5).last();
    EXPECT_TRUE(is_near(tick.ground.point, {0, height, 0}, 1e-3));
    EXPECT_TRUE(is_near(tick.ground.normal, {0.5, cos_degrees(30), 0}, 0.02));
    EXPECT_TRUE(is_near(tick.ground.surface_normal, {0, 1, 0}, 1e-3));
    EXPECT_NEAR(feet(tick), height < 0.35 ? 0 : tick.position.y, 1e-3);
  }
}

TEST(Feet, AreDrawnOnATreadAllTheWayUpStairs) {
  for (const auto& [view, kind] : Cases(views(), std::vector{StairKind::boxes, StairKind::mesh})) {
    Player player(view, flat_ground() + stairs({.kind = kind}), {.at = {0.013, 0, 0}});
    for (const Tick& tick : player.hold(1.5, forward).ticks) {
      const double tread = std::clamp(std::floor((tick.position.x - 0.7) / 0.3), 0.0, 10.0);
      ASSERT_NEAR(feet(tick), 0.2 * tread, 1e-3) << "at " << tick.position;
    }
  }
}

TEST(Contacts, WithAWallGiveThePlaceTheTimeAndTheClosingSpeed) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground() + block({1.3, 0, -9}, {2, 3, 9}), {.rate = 20, .speed = 80});
    const Tick tick = player.tick(heading(60));
    const Contact wall = contact_with(tick, player.object(1));
    EXPECT_NEAR(wall.point.x, 1.3, 1e-3);
    EXPECT_NEAR(wall.point.z, std::sqrt(3), 0.02);
    EXPECT_TRUE(is_near(wall.normal, {-1, 0, 0}, 1e-3));
    EXPECT_NEAR(wall.impact_speed, 40, 0.1);
    EXPECT_NEAR(wall.fraction, 0.5, 0.01);
    EXPECT_NEAR(contact_with(tick, player.object(0)).impact_speed, 0, 1e-9);
  }
}

TEST(Landing, GivesTheObjectTheTimeAndTheSpeedOfImpact) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 60, 240})) {
    Player player(view, flat_ground(), {.at = {0, 2.75, 0}, .rate = rate});
    const Tick tick = player.hold_until_grounded(true).last();
    ASSERT_EQ(tick.events.size(), 1U);
    EXPECT_EQ(tick.events[0].type, EventType::landed);
    EXPECT_EQ(tick.events[0].object, player.object(0));
    EXPECT_NEAR((player.ticks_played() - 1 + tick.events[0].fraction) / rate, std::sqrt(0.275), 0.003);
    EXPECT_NEAR(contact_with(tick, player.object(0)).impact_speed, std::sqrt(110), 0.1);
    EXPECT_NEAR(tick.velocity.y, 0, 1e-4);
  }
}

TEST(Velocity, IntoAWallIsLost) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground() + block({1, 0, -9}, {2, 3, 9}));
    EXPECT_TRUE(is_near(player.hold(1, {.move = {0.8, 0, 0.6}}).last().velocity, {0, 0, 2.4}, 0.01));
  }
}

TEST(Legs, TurnWhereAndWhenTheBodyDid) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, block({1.3, -9, -9}, {2, 9, 9}));
    const Tick tick = player.shift({4, 0, 4}).last();
    ASSERT_GE(tick.legs.size(), 2U);
    EXPECT_TRUE(is_near(tick.legs.front().to, {1, 0, 1}, 3 * skin));
    EXPECT_NEAR(tick.legs.front().end, 0.25, 0.01);
    EXPECT_TRUE(is_near(tick.legs.back().to, {1, 0, 4}, 3 * skin));
    EXPECT_NEAR(tick.legs.back().end, 1, 1e-9);
  }
}

TEST(Events, HaveTheNamesThatTracesUse) {
  EXPECT_STREQ(name_of(EventType::jumped), "jumped");
  EXPECT_STREQ(name_of(EventType::landed), "landed");
  EXPECT_STREQ(name_of(EventType::ceiling), "ceiling");
  EXPECT_STREQ(name_of(EventType::stuck), "stuck");
  EXPECT_STREQ(name_of(EventType::respawn), "respawn");
}

}  // namespace reports_test
}  // namespace surefoot::tests
