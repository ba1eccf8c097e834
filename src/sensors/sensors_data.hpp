#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "collision/bvh/broad_phase.hpp"
#include "collision/tick_log.hpp"
#include "sensors/sensor_collider.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot {

inline bool overlaps(const Bounds& a, const Bounds& b) { return gaps_between(a, b) == Vec3{}; }

struct SensorSlot {
  Sensor sensor;
  /// Where it was when the tick began.
  Transform start;
  /// Where the latest sweep met it. That is `start`, unless it was moved both before and after a sweep.
  Transform last_met;
  /// The number of its movement in this tick, or 0 if it has none.
  std::uint64_t movement = 0;
  /// For `TickLog::has_missed_tick`.
  std::uint8_t corrections = 0;
  MovingSensorCollider moving;
  /// The AABB of the sensor and its near-miss band over the whole tick.
  Bounds bounds;
  std::vector<SensorId> needs;
  /// The sensors that have this one among their needs.
  std::vector<SensorId> needed_by;
};

/// The part of a sensor's movement that is left for a character that has played those up to `last_played`. Nothing if
/// the whole movement is left.
[[nodiscard]] std::optional<SensorSlot> remainder_of(const SensorSlot& slot, std::uint64_t last_played);

struct SensorsData {
  /// A sensor that has been moved since the broad phase was built. Updating the BVH could allocate, and a moving sensor
  /// is visited in every tick anyway, so these are kept in a plain list.
  struct DynamicSensor {
    Bounds bounds;
    SensorId id = 0;
    bool is_moving = false;
  };

  static constexpr std::uint32_t in_broad_phase = 0xffffffff;

  std::vector<SensorSlot> slots;
  BroadPhase broad_phase;
  /// As long as `slots`, so that a copy need not allocate either. The first `dynamic_count` are in use.
  std::vector<DynamicSensor> dynamic_sensors;
  std::uint32_t dynamic_count = 0;
  /// For each sensor, its index in `dynamic_sensors`, or `in_broad_phase`.
  std::vector<std::uint32_t> dynamic_indices;
  TickLog tick_log;
  WorldSerial serial;

  /// Visits each sensor whose bounds touch the region once, in no set order.
  template <class Visit>
  void for_each_near(const Bounds& region, const Visit& visit) const {
    broad_phase.for_each_near(region, largest(half_size_of(region)) / 64, [&](SensorId id) {
      if (dynamic_indices[id] == in_broad_phase && overlaps(slots[id].bounds, region)) visit(id);
    });
    for (const DynamicSensor& dynamic : std::span(dynamic_sensors).first(dynamic_count)) {
      if (overlaps(dynamic.bounds, region)) visit(dynamic.id);
    }
  }
};

}  // namespace surefoot
