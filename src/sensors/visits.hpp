#pragma once

#include <optional>

#include "sensors/sensors_data.hpp"
#include "sensors/timed_path.hpp"

// A visit is the state machine of one body against one sensor. It goes from `away` to `inside` and back. A hazard with
// a near-miss band has two more phases: `passing` while the body is in the band and has not hit, and `leaving` while it
// is in the band after a hit. Only `passing` ends in a near miss.

namespace surefoot {

using VisitPhase = SensorMemory::Visit::Phase;

/// Whether the visit is in its initial state, and so need not be stored.
[[nodiscard]] inline bool is_idle(const SensorMemory::Visit& visit) {
  return visit.phase == VisitPhase::away && !visit.tests_old_body;
}

/// The next change in one body's visit to one sensor.
struct VisitChange {
  PathTime time;
  /// The state after the change.
  SensorMemory::Visit visit;
  std::optional<SensorEventType> event;
  double clearance = 0;
};

/// If nothing happens from `from` on, the change is at the path's end and only brings the clearance up to date.
/// `old_body` gives the shape that the body had before it was last swapped.
[[nodiscard]] VisitChange next_change(const SensorSlot& slot, SensorMemory::Visit visit, const TimedPath& path,
                                      const Travel& old_body, const PathTime& from);

/// What ends a visit when the sensor goes off.
[[nodiscard]] VisitChange switching_off(const SensorSlot& slot, const SensorMemory::Visit& visit, const PathTime& now);

}  // namespace surefoot
