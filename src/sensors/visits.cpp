#include "sensors/visits.hpp"

#include <algorithm>

#include "sensors/encounter.hpp"

namespace surefoot {
namespace {

using Visit = SensorMemory::Visit;
using Phase = Visit::Phase;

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

/// Looks for a change in what is left of one piece of the travel.
struct PieceJudge {
  const Sensor& sensor;
  const Encounter& encounter;
  Moment from;
  /// Its clearance is lowered as a pass goes on.
  Visit& visit;

  [[nodiscard]] VisitChange change(Instant instant, Phase phase, std::optional<SensorEventType> event = {}) const {
    return {{from.piece, instant}, {visit.sensor, phase}, event};
  }

  [[nodiscard]] std::optional<VisitChange> when_away() const {
    const auto arrival = encounter.first_within(sensor.near_miss, from.instant);
    if (!arrival) return std::nullopt;
    if (sensor.near_miss > 0) return change(*arrival, Phase::passing);
    return change(*arrival, Phase::inside, entry_event(sensor.role));
  }

  [[nodiscard]] std::optional<VisitChange> when_inside() const {
    const auto exit = encounter.first_outside(from.instant);
    if (!exit) return std::nullopt;
    return change(*exit, sensor.near_miss > 0 ? Phase::leaving : Phase::away, exit_event(sensor.role));
  }

  [[nodiscard]] std::optional<VisitChange> when_near() const {
    const auto settled = encounter.first_past(sensor.near_miss, from.instant);
    const Instant until = settled.value_or(last_instant);
    if (const auto entry = encounter.first_within(0, from.instant, until)) {
      return change(*entry, Phase::inside, entry_event(sensor.role));
    }
    if (visit.phase == Phase::leaving) return settled ? std::optional(change(*settled, Phase::away)) : std::nullopt;
    visit.clearance = encounter.least_gap(std::min(visit.clearance, sensor.near_miss), from.instant, until);
    if (!settled) return std::nullopt;
    VisitChange near_miss = change(*settled, Phase::away, SensorEventType::near_miss);
    near_miss.clearance = std::max(visit.clearance, 0.0);
    return near_miss;
  }

  [[nodiscard]] std::optional<VisitChange> first_change() const {
    return visit.phase == Phase::away ? when_away() : visit.phase == Phase::inside ? when_inside() : when_near();
  }
};

/// After a swap, the two bodies may be on different sides of a sensor's boundary. The old one gives the next event,
/// unless the new one comes over to its side first.
std::optional<VisitChange> change_after_swap(const PieceJudge& new_body, const PieceJudge& old_body) {
  const bool is_inside = new_body.visit.phase == Phase::inside;
  const Instant from = new_body.from.instant;
  const auto agreement = is_inside ? new_body.encounter.first_within(0, from) : new_body.encounter.first_outside(from);
  const auto change = old_body.first_change();
  if (agreement && (!change || *agreement <= change->moment.instant)) {
    return new_body.change(*agreement, new_body.visit.phase);
  }
  return change;
}

}  // namespace

VisitChange next_change(const SensorSlot& slot, Visit visit, const Itinerary& itinerary, const Travel& old_body,
                        const Moment& from) {
  for (Moment moment = from; moment < itinerary.end(); moment = {moment.piece + 1, 0}) {
    const std::optional<Leg> leg = itinerary.piece(moment.piece);
    if (!leg || (is_idle(visit) && !touch(slot.bounds, itinerary.bounds_along(*leg)))) continue;
    const Encounter encounter(slot.moving, itinerary.travel(), *leg);
    const PieceJudge judge{slot.sensor, encounter, moment, visit};
    const auto change = visit.tests_old_body
                            ? change_after_swap(judge, {slot.sensor, {slot.moving, old_body, *leg}, moment, visit})
                            : judge.first_change();
    if (change) return *change;
  }
  return {itinerary.end(), visit};
}

VisitChange switching_off(const SensorSlot& slot, const Visit& visit, const Moment& now) {
  return {now, {visit.sensor}, visit.phase == Phase::inside ? exit_event(slot.sensor.role) : std::nullopt};
}

}  // namespace surefoot
