#include "sensors/visits.hpp"

#include <algorithm>

#include "sensors/toi_query.hpp"

namespace surefoot {
namespace {

using Visit = SensorMemory::Visit;

SensorEventType entry_event(SensorRole role) {
  switch (role) {
    case SensorRole::pickup:
      return SensorEventType::pickup;
    case SensorRole::hazard:
      return SensorEventType::hit;
    case SensorRole::goal:
      return SensorEventType::goal;
    case SensorRole::trigger:
      break;
  }
  return SensorEventType::enter;
}

std::optional<SensorEventType> exit_event(SensorRole role) {
  return role == SensorRole::trigger ? std::optional(SensorEventType::exit) : std::nullopt;
}

/// Finds a visit's first change in the rest of one segment of the path.
struct SegmentSweep {
  const Sensor& sensor;
  const ToiQuery& query;
  PathTime from;
  /// Its clearance is lowered as a pass goes on.
  Visit& visit;

  [[nodiscard]] VisitChange change(Instant instant, VisitPhase phase, std::optional<SensorEventType> event = {}) const {
    return {{from.segment, instant}, {visit.sensor, phase}, event};
  }

  [[nodiscard]] std::optional<VisitChange> when_away() const {
    const auto arrival = query.first_within(sensor.near_miss, from.instant);
    if (!arrival) return std::nullopt;
    if (sensor.near_miss > 0) return change(*arrival, VisitPhase::passing);
    return change(*arrival, VisitPhase::inside, entry_event(sensor.role));
  }

  [[nodiscard]] std::optional<VisitChange> when_inside() const {
    const auto exit = query.first_outside(from.instant);
    if (!exit) return std::nullopt;
    return change(*exit, sensor.near_miss > 0 ? VisitPhase::leaving : VisitPhase::away, exit_event(sensor.role));
  }

  [[nodiscard]] std::optional<VisitChange> when_near() const {
    const auto settled = query.first_past(sensor.near_miss, from.instant);
    const Instant until = settled.value_or(last_instant);
    if (const auto entry = query.first_within(0, from.instant, until)) {
      return change(*entry, VisitPhase::inside, entry_event(sensor.role));
    }
    if (visit.phase == VisitPhase::leaving) {
      return settled ? std::optional(change(*settled, VisitPhase::away)) : std::nullopt;
    }
    visit.clearance = query.least_gap(std::min(visit.clearance, sensor.near_miss), from.instant, until);
    if (!settled) return std::nullopt;
    VisitChange near_miss = change(*settled, VisitPhase::away, SensorEventType::near_miss);
    near_miss.clearance = std::max(visit.clearance, 0.0);
    return near_miss;
  }

  [[nodiscard]] std::optional<VisitChange> first_change() const {
    if (visit.phase == VisitPhase::away) return when_away();
    return visit.phase == VisitPhase::inside ? when_inside() : when_near();
  }
};

/// After a swap, the two bodies may be on different sides of a sensor's boundary. The old one gives the next event,
/// unless the new one comes over to its side first.
std::optional<VisitChange> change_after_swap(const SegmentSweep& new_body, const SegmentSweep& old_body) {
  const bool is_inside = new_body.visit.phase == VisitPhase::inside;
  const Instant from = new_body.from.instant;
  const auto agreement = is_inside ? new_body.query.first_within(0, from) : new_body.query.first_outside(from);
  const auto change = old_body.first_change();
  if (agreement && (!change || *agreement <= change->time.instant)) {
    return new_body.change(*agreement, new_body.visit.phase);
  }
  return change;
}

}  // namespace

VisitChange next_change(const SensorSlot& slot, Visit visit, const TimedPath& path, const Travel& old_body,
                        const PathTime& from) {
  for (PathTime time = from; time < path.end(); time = {time.segment + 1, 0}) {
    const std::optional<Leg> leg = path.segment(time.segment);
    if (!leg || (is_idle(visit) && !overlaps(slot.bounds, path.bounds_along(*leg)))) continue;
    const ToiQuery query(slot.moving, path.travel(), *leg);
    const SegmentSweep sweep{slot.sensor, query, time, visit};
    const auto change = visit.tests_old_body
                            ? change_after_swap(sweep, {slot.sensor, {slot.moving, old_body, *leg}, time, visit})
                            : sweep.first_change();
    if (change) return *change;
  }
  return {path.end(), visit};
}

VisitChange switching_off(const SensorSlot& slot, const Visit& visit, const PathTime& now) {
  return {now, {visit.sensor}, visit.phase == VisitPhase::inside ? exit_event(slot.sensor.role) : std::nullopt};
}

}  // namespace surefoot
