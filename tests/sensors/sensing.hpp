#pragma once

#include <string>
#include <vector>

#include "support/cases.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot::tests {

using Events = std::vector<SensorEvent>;

/// The usual body, measured from its feet.
inline constexpr Capsule person{{0, 0.3, 0}, {0, 1.5, 0}, 0.3};
/// A ball of radius 0.5 about the position.
inline constexpr Capsule marble{{}, {}, 0.5};

/// As in "enter:0 exit:0".
inline std::string text_of(const Events& events) {
  std::string text;
  for (const SensorEvent& event : events) {
    text += (text.empty() ? "" : " ") + std::string(name_of(event.type)) + ":" + std::to_string(event.sensor);
  }
  return text;
}

inline Sensor ball_at(SensorRole role, const Vec3& center, double ball_radius = 0.5, double near_miss = 0) {
  return {role, Sphere{{}, ball_radius}, {center}, near_miss};
}

/// Some sensors, and one body that is led among them by hand.
struct SensorFixture {
  Sensors sensors;
  SensorMemory memory;
  SensorSweep sweep;
  Capsule body = marble;
  std::vector<Leg> legs;

  explicit SensorFixture(const std::vector<Sensor>& list = {}) {
    for (const Sensor& sensor : list) sensors.add(sensor).value();
    memory.fit(sensors);
  }

  void start(const std::vector<Leg>& path, const Vec3& position = {}) {
    legs = path;
    EXPECT_TRUE(sweep.start(sensors, memory, {body, legs, position}));
  }

  Events rest(double until = 1) {
    Events events;
    while (const auto event = sweep.next(until)) events.push_back(*event);
    return events;
  }

  Events follow(const std::vector<Leg>& path) {
    start(path);
    return rest();
  }

  Events go(const Vec3& from, const Vec3& to) { return follow({{from, to, 0, 1}}); }

  Events stand(const Vec3& position) {
    start({}, position);
    return rest();
  }
};

}  // namespace surefoot::tests
