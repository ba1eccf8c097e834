#pragma once

#include <optional>

#include "sensors/sensors_data.hpp"
#include "sensors/timed_path.hpp"

// A visit to a sensor goes from `away` to `inside` and back. A hazard with a band has two more phases: `passing` while
// the body is near and has not hit, and `leaving` while it is near after a hit. Only `passing` ends in a near miss.

namespace surefoot {

/// Whether there is nothing to remember of it.
[[nodiscard]] inline bool is_idle(const SensorMemory::Visit& visit) {
  return visit.phase == SensorMemory::Visit::Phase::away && !visit.tests_old_body;
}

/// The next change in one body's visit to one sensor.
struct VisitChange {
  PathTime time;
  /// As it is afterwards.
  SensorMemory::Visit visit;
  std::optional<SensorEventType> event;
  double clearance = 0;
};

/// If nothing happens from `from` on, the change is at the itinerary's end and only brings the clearance up to date.
/// `old_body` gives the shape that the body had before it was last swapped.
[[nodiscard]] VisitChange next_change(const SensorSlot& slot, SensorMemory::Visit visit, const TimedPath& path,
                                      const Travel& old_body, const PathTime& from);

/// What ends a visit when the sensor goes off.
[[nodiscard]] VisitChange switching_off(const SensorSlot& slot, const SensorMemory::Visit& visit, const PathTime& now);

}  // namespace surefoot
