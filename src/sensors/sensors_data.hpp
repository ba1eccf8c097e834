#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "collision/bvh/broad_phase.hpp"
#include "collision/tick_log.hpp"
#include "sensors/sensor_collider.hpp"
#include "surefoot/allocator.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot {

inline bool overlaps(const Bounds& a, const Bounds& b) { return gaps_between(a, b) == Vec3{}; }

// An id is the index of a slot in its low bits, and above them the number of times that the slot was used before.
constexpr std::uint32_t index_of(SensorId id) { return id % Sensors::max_sensors; }
constexpr std::uint32_t generation_of(SensorId id) { return id / Sensors::max_sensors; }

struct SensorSlot {
  Sensor sensor;
  SensorId id = 0;
  bool is_removed = false;
  bool is_in_moved = false;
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
  HookedVector<SensorId> needs;
  /// The sensors that have this one among their needs.
  HookedVector<SensorId> needed_by;
  /// For a part of a compound trigger, the first of its parts.
  std::optional<SensorId> whole;
};

/// The part of a sensor's movement that is left for a character that has played those up to `last_played`. Nothing if
/// the whole movement is left.
[[nodiscard]] std::optional<SensorSlot> remainder_of(const SensorSlot& slot, std::uint64_t last_played);

struct SensorsData : HookedObject {
  HookedVector<SensorSlot> slots;
  std::size_t count = 0;
  /// The slots of removed sensors, by role. A slot keeps its role, so that a sweep still knows a removed trigger as
  /// one.
  std::array<HookedVector<std::uint32_t>, 4> free_slots;
  bool has_removed = false;
  /// Its leaves are the slots' indices.
  BroadPhase broad_phase;
  /// The slots that have been given a movement in this tick are the first `moved_count`. It is as long as `slots`, so
  /// that a copy need not allocate either.
  HookedVector<std::uint32_t> moved;
  std::size_t moved_count = 0;
  TickLog tick_log;
  WorldSerial serial;

  [[nodiscard]] bool has_slot(SensorId id) const { return index_of(id) < slots.size(); }
  [[nodiscard]] SensorSlot& slot_of(SensorId id) { return slots[index_of(id)]; }
  [[nodiscard]] const SensorSlot& slot_of(SensorId id) const { return slots[index_of(id)]; }
  [[nodiscard]] bool holds(SensorId id) const {
    return has_slot(id) && slot_of(id).id == id && !slot_of(id).is_removed;
  }

  /// Visits each sensor whose bounds touch the region once, in no set order.
  template <class Visit>
  void for_each_near(const Bounds& region, const Visit& visit) const {
    broad_phase.for_each_near(region, largest(half_size_of(region)) / 64, [&](std::uint32_t index) {
      if (overlaps(slots[index].bounds, region)) visit(slots[index].id);
    });
  }
};

}  // namespace surefoot
