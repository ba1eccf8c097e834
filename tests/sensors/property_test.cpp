// Random bodies, paths and moving sensors, checked by sampling time densely with the oracle's own arithmetic.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sensors/sensing.hpp"
#include "support/oracle_distances.hpp"
#include "support/referee.hpp"

namespace surefoot::tests {
namespace property_test {

using oracle::Point;
using oracle::point_of;

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr int samples = 400;
/// Covers the exit margin and the accuracy of a turning sensor, for the largest body here.
constexpr double slack = 1e-3;

struct Trial {
  SensorShape shape;
  /// The first pose is a turn by `tilt`, so that the check needs no quaternion.
  Vec3 tilt;
  Movement movement;
  Capsule body;
  std::vector<Leg> legs;
};

Rotation rotation_by(const Vec3& turn) { return Rotation::about(turn, length(turn)); }

SensorShape random_shape(Random& random) {
  switch (random.below(5)) {
    case 0:
      return Sphere{random.point(1), random.between(0, 1.5)};
    case 1:
      return Capsule{random.point(2), random.point(2), random.between(0, 0.7)};
    case 2:
      return Box{{random.magnitude(0.01, 5), random.magnitude(0.01, 5), random.between(0, 5)}, random.point(1)};
    case 3: {
      std::vector<Vec3> points(4 + random.below(12));
      for (Vec3& point : points) point = random.point(2);
      return Mesh::hull(points).value();
    }
    default:
      return Arc{random.between(1.5, 4), random.between(0, 360), random.between(0, 1), random.between(0, 2)};
  }
}

Trial random_trial(Random& random) {
  Trial trial{random_shape(random), random.point(180)};
  const double size = random.between(0.7, 1.3);
  const Transform from{random.point(1), rotation_by(trial.tilt), {random.chance(0.3) ? -size : size, size, size}};
  const Vec3 turn = random.chance(0.5) ? random.point(400) : Vec3{};
  const Vec3 drift = random.chance(0.5) ? random.point(3) : Vec3{};
  trial.movement = {from, {from.position + drift, rotation_by(turn) * from.rotation, from.scale}, turn};
  const Vec3 foot = random.point(0.4);
  trial.body = {foot, random.chance(0.3) ? foot : random.point(1), random.between(0.05, 0.5)};
  Leg leg{.to = random.point(4)};
  for (int count = 1 + random.below(4); count > 0; --count) {
    const double begin = random.chance(0.3) ? random.between(leg.end, 1) : leg.end;
    leg = {leg.to, random.point(3), begin, random.between(begin, 1)};
    if (random.chance(0.5)) leg.bulge = random.point(1.5);
    trial.legs.push_back(leg);
  }
  return trial;
}

Point turned(const Point& point, const Point& degrees) {
  const double angle = norm(degrees) * radians_per_degree;
  if (angle == 0) return point;
  const Point axis = degrees * (1 / norm(degrees));
  return point * std::cos(angle) + outer(axis, point) * std::sin(angle) +
         axis * (inner(axis, point) * (1 - std::cos(angle)));
}

/// In the sensor's axes at that time, and in the world's unit.
Point seen_by_sensor(const Trial& trial, const Vec3& point, double time) {
  const auto& [from, to, turn] = trial.movement;
  const Point pivot = point_of(from.position) * (1 - time) + point_of(to.position) * time;
  Point local = turned(turned(point_of(point) - pivot, point_of(turn) * -time), point_of(trial.tilt) * -1);
  if (from.scale.x < 0) local.x = -local.x;
  return local;
}

Vec3 position_at(const Trial& trial, double time) {
  for (const Leg& leg : trial.legs) {
    if (time <= leg.begin) return leg.from;
    if (time < leg.end) return point_along(leg, (time - leg.begin) / (leg.end - leg.begin));
  }
  return trial.legs.back().to;
}

double distance_to_box(const oracle::Segment& axis, const Point& center, const Point& half) {
  const auto at = [&](double share) {
    const Point p = axis.a + (axis.b - axis.a) * share - center;
    return norm(Point{std::max(std::abs(p.x) - half.x, 0.0), std::max(std::abs(p.y) - half.y, 0.0),
                      std::max(std::abs(p.z) - half.z, 0.0)});
  };
  double low = 0;
  double high = 1;
  for (int round = 0; round < 30; ++round) {
    const double middle = (low + high) / 2;
    (at(middle - 1e-9) < at(middle + 1e-9) ? high : low) = middle;
  }
  return at(low);
}

/// Negative in a hit. For an arc it is the worst of the conditions, as a length.
double gap_at(const Trial& trial, double time) {
  const double size = trial.movement.from.scale.y;
  const Vec3 position = position_at(trial, time);
  const double body_radius = trial.body.radius;
  if (const auto* arc = std::get_if<Arc>(&trial.shape)) {
    const Point p = seen_by_sensor(trial, position, time);
    const double wall = arc->tunnel_radius * size;
    const double from_axis = std::hypot(p.x, p.y);
    const double half_angle = arc->span / 2 * radians_per_degree + body_radius / wall;
    const double round =
        half_angle >= std::numbers::pi ? -infinity : (std::abs(std::atan2(p.x, -p.y)) - half_angle) * from_axis;
    return std::max({std::abs(p.z) - arc->tube * size - body_radius, round, wall - from_axis - arc->clearance * size,
                     from_axis - 2 * wall});
  }
  const oracle::Segment axis{seen_by_sensor(trial, position + trial.body.a, time),
                             seen_by_sensor(trial, position + trial.body.b, time)};
  if (const auto* box = std::get_if<Box>(&trial.shape)) {
    return distance_to_box(axis, point_of(box->center) * size, point_of(box->size) * (size / 2)) - body_radius;
  }
  if (const auto* hull = std::get_if<Mesh>(&trial.shape)) {
    double least = infinity;
    double winding = 0;
    for (const auto& [a, b, c] : hull->triangles()) {
      const oracle::Corners corners{point_of(a) * size, point_of(b) * size, point_of(c) * size};
      least = std::min(least, distance(axis, corners));
      winding += oracle::share_of_sky(axis.a, corners);
    }
    return (winding > 0.5 ? 0 : least) - body_radius;
  }
  const auto* ball = std::get_if<Sphere>(&trial.shape);
  const Capsule rod =
      ball != nullptr ? Capsule{ball->center, ball->center, ball->radius} : std::get<Capsule>(trial.shape);
  return distance(axis, oracle::Segment{point_of(rod.a) * size, point_of(rod.b) * size}) - rod.radius * size -
         body_radius;
}

Events play(const Trial& trial, SensorRole role, double near_miss = 0) {
  SensorFixture field({{role, trial.shape, trial.movement.from, near_miss}});
  EXPECT_FALSE(field.sensors.set_movement(0, trial.movement));
  field.body = trial.body;
  return field.follow(trial.legs);
}

void expect_events_on_the_boundary(const Trial& trial, const Events& events) {
  for (std::size_t i = 0; i < events.size(); ++i) {
    EXPECT_EQ(events[i].type, i % 2 == 0 ? SensorEventType::enter : SensorEventType::exit);
    EXPECT_GE(events[i].fraction, events[std::max<std::size_t>(i, 1) - 1].fraction);
    const double gap = gap_at(trial, events[i].fraction);
    EXPECT_NEAR(events[i].fraction == 0 ? std::max(gap, 0.0) : gap, 0, i % 2 == 0 ? 1e-7 : slack);
  }
}

TEST(AnySensor, ReportsWhatDenseSamplingSees) {
  std::size_t event_count = 0;
  for (std::uint64_t seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Trial trial = random_trial(random);
    const Events events = play(trial, SensorRole::trigger);
    event_count += events.size();
    expect_events_on_the_boundary(trial, events);
    for (int sample = 0; sample <= samples; ++sample) {
      const double time = static_cast<double>(sample) / samples;
      const auto passed =
          std::count_if(events.begin(), events.end(), [&](const auto& e) { return e.fraction <= time; });
      const double gap = gap_at(trial, time);
      ASSERT_TRUE(passed % 2 == 1 ? gap < slack : gap > -slack) << "a gap of " << gap << " at " << time;
    }
  }
  EXPECT_GT(event_count, 1000U);
}

TEST(AnySolid, IsPassedAtTheLeastGapThatDenseSamplingSees) {
  int misses = 0;
  for (std::uint64_t seed = 0; seed < 600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Trial trial = random_trial(random);
    trial.legs = {{trial.legs[0].from, trial.legs[0].to, 0, 1}};
    const Pass pass = pass_by(trial.body, trial.legs[0].from, trial.legs[0].to, trial.shape, trial.movement);
    if (pass.hit || std::holds_alternative<Arc>(trial.shape)) continue;
    double least = infinity;
    for (int sample = 0; sample <= samples; ++sample) least = std::min(least, gap_at(trial, 1.0 * sample / samples));
    EXPECT_LT(pass.clearance, least + slack);
    EXPECT_GT(pass.clearance, least - 0.01);
    ++misses;
  }
  EXPECT_GT(misses, 150);
}

TEST(AnyStraightPass, IsTheSameInClosedFormAndInASweep) {
  Random random(1);
  for (int trial = 0; trial < 2000 && !HasFailure(); ++trial) {
    const Arc arc{5, random.between(0, 360), 0.28, 1.1};
    const double angle = random.between(-180, 180);
    const TunnelPoint start{random.between(-3, 1), angle, random.between(-1, 3)};
    const TunnelPoint end{random.between(-1, 3), angle, random.between(-1, 3)};
    const auto point = [&](const TunnelPoint& at) {
      return Vec3{0, 0, at.depth} + Vec3{sin_degrees(angle), -cos_degrees(angle), 0} * (5 - at.height);
    };
    const Sphere rock{random.point(4), 2};
    const Vec3 from = point(start);
    const Vec3 to = point(end);
    for (const auto& [closed, swept] :
         {std::pair(pass_by(start, end, marble.radius, arc), pass_by(marble, from, to, arc)),
          std::pair(pass_by({from, marble.radius}, to - from, rock), pass_by(marble, from, to, rock))}) {
      EXPECT_NEAR(closed.hit.value_or(2), swept.hit.value_or(2), 1e-9);
      EXPECT_NEAR(std::min(closed.clearance, 99.0), std::min(swept.clearance, 99.0), 1e-7);
    }
  }
}

TEST(AnyHazard, HitsWhenATriggerWouldBeEnteredWhateverItsBand) {
  const auto times_of = [](const Events& events, SensorEventType type) {
    Numbers times;
    for (const SensorEvent& event : events) {
      if (event.type == type) times.push_back(event.fraction);
    }
    return times;
  };
  for (std::uint64_t seed = 0; seed < 500 && !HasFailure(); ++seed) {
    Random random(seed);
    const Trial trial = random_trial(random);
    const Numbers entries = times_of(play(trial, SensorRole::trigger), SensorEventType::enter);
    const Numbers hits = times_of(play(trial, SensorRole::hazard, 0.6), SensorEventType::hit);
    ASSERT_EQ(hits.size(), entries.size()) << seed;
    for (std::size_t i = 0; i < hits.size(); ++i) EXPECT_NEAR(hits[i], entries[i], 1e-9) << seed;
  }
}

TEST(AnyHazard, GivesTheSameBitsAtAnyPowerOfTwoScale) {
  int near_misses = 0;
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    Random random(seed);
    Trial trial = random_trial(random);
    Events expected = play(trial, SensorRole::hazard, 0.6);
    const double k = seed % 2 == 0 ? 1024 : 1.0 / 1024;
    for (Transform* pose : {&trial.movement.from, &trial.movement.to})
      *pose = {pose->position * k, pose->rotation, pose->scale * k};
    trial.body = {trial.body.a * k, trial.body.b * k, trial.body.radius * k};
    for (Leg& leg : trial.legs) leg = {leg.from * k, leg.to * k, leg.begin, leg.end, leg.bulge * k};
    for (SensorEvent& event : expected) {
      event.clearance *= k;
      near_misses += event.type == SensorEventType::near_miss ? 1 : 0;
    }
    EXPECT_EQ(play(trial, SensorRole::hazard, 0.6 * k), expected) << seed;
  }
  EXPECT_GT(near_misses, 30);
}

}  // namespace property_test
}  // namespace surefoot::tests
