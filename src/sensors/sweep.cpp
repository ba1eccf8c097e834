#include <algorithm>
#include <utility>
#include <vector>

#include "sensors/visits.hpp"

namespace surefoot {

/// Each sensor near the path is watched, and holds only its next change. So the room that a tick needs is bounded by
/// the number of sensors, however many events it has.
struct SensorSweepData {
  using Visit = SensorMemory::Visit;

  struct Watch {
    /// What the change was worked out from. If the game alters either, it is worked out again.
    Visit visit;
    bool is_live = false;
    VisitChange change;
  };

  const SensorsData* sensors = nullptr;
  SensorMemory* memory = nullptr;
  Itinerary itinerary;
  std::vector<Watch> watches;
  Moment now;
  double last_fraction = 0;
  /// The last of the sensors' movements that the character had met before this sweep.
  std::uint64_t last_played = 0;

  void note_sweep() {
    last_played = sensors->tick_log.last_played(memory->played_);
    sensors->tick_log.note_step(memory->played_);
    memory->played_ = sensors->tick_log.now();
  }

  void gather() {
    for (const Visit& visit : memory->visits_) {
      if (visit.sensor < sensors->slots.size()) watches.push_back(watch(visit));
    }
    sensors->for_each_near(itinerary.bounds(), [&](SensorId id) {
      if (memory->visit_to(id).phase != Visit::Phase::away) return;
      const Watch found = watch({id});
      if (!found.is_live || found.change.moment < itinerary.end()) watches.push_back(found);
    });
  }

  std::optional<SensorEvent> next(double until) {
    heed_the_game();
    while (Watch* first = earliest()) {
      const double fraction = std::max(last_fraction, itinerary.fraction_at(first->change.moment));
      if (fraction > until) break;
      const VisitChange change = first->change;
      now = change.moment;
      last_fraction = fraction;
      memory->note(change.visit);
      *first = watch(change.visit);
      if (change.event == SensorEventType::pickup) memory->set_held(change.visit.sensor, true);
      if (change.event) return SensorEvent{*change.event, change.visit.sensor, fraction, change.clearance};
    }
    if (until >= 1) {
      finish();
    } else {
      now = std::max(now, itinerary.moment_after(until));
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_live(SensorId id) const {
    const std::vector<SensorId>& needs = sensors->slots[id].needs;
    return memory->is_on(id) && !memory->holds(id) &&
           std::all_of(needs.begin(), needs.end(), [&](SensorId need) { return memory->holds(need); });
  }

  [[nodiscard]] Watch watch(const Visit& visit) const {
    const std::optional<SensorSlot> remainder = remainder_of(sensors->slots[visit.sensor], last_played);
    const SensorSlot& slot = remainder ? *remainder : sensors->slots[visit.sensor];
    if (is_live(visit.sensor)) return {visit, true, next_change(slot, visit, itinerary, now)};
    return {visit, false, switching_off(slot, visit, visit.phase == Visit::Phase::away ? itinerary.end() : now)};
  }

  void heed_the_game() {
    for (Watch& each : watches) {
      const Visit visit = memory->visit_to(each.visit.sensor);
      if (visit != each.visit || is_live(visit.sensor) != each.is_live) each = watch(visit);
    }
  }

  /// Null when nothing is left but the end of the tick.
  Watch* earliest() {
    const auto first = std::min_element(watches.begin(), watches.end(), [](const Watch& a, const Watch& b) {
      return std::pair(a.change.moment, a.visit.sensor) < std::pair(b.change.moment, b.visit.sensor);
    });
    return first != watches.end() && first->change.moment < itinerary.end() ? &*first : nullptr;
  }

  void finish() {
    for (const Watch& each : watches) memory->note(each.change.visit);
    if (itinerary.travel().respawned) memory->cancel_passes();
    memory = nullptr;
  }
};

SensorSweep::SensorSweep() : data_(std::make_unique<SensorSweepData>()) {}
SensorSweep::SensorSweep(const Sensors& sensors) : SensorSweep() { data_->watches.reserve(sensors.size()); }
SensorSweep::SensorSweep(SensorSweep&& other) noexcept : SensorSweep() { data_.swap(other.data_); }
SensorSweep::~SensorSweep() = default;

SensorSweep& SensorSweep::operator=(SensorSweep&& other) noexcept {
  data_.swap(other.data_);
  return *this;
}

bool SensorSweep::start(const Sensors& sensors, SensorMemory& memory, const Travel& travel) {
  SensorSweepData& data = *data_;
  data.memory = nullptr;
  data.itinerary = Itinerary(travel);
  if (!data.itinerary.is_usable()) return false;
  if (sensors.size() == 0) return true;
  memory.fit(sensors);
  data.sensors = &sensors.data();
  data.memory = &memory;
  data.note_sweep();
  data.now = {};
  data.last_fraction = 0;
  data.watches.clear();
  data.watches.reserve(sensors.size());
  data.gather();
  return true;
}

std::optional<SensorEvent> SensorSweep::next(double until) {
  return data_->memory != nullptr && until >= 0 ? data_->next(until) : std::nullopt;
}

const char* name_of(SensorEventType type) {
  switch (type) {
    case SensorEventType::enter:
      return "enter";
    case SensorEventType::exit:
      return "exit";
    case SensorEventType::pickup:
      return "pickup";
    case SensorEventType::hit:
      return "hit";
    case SensorEventType::near_miss:
      return "near_miss";
    case SensorEventType::goal:
      return "goal";
  }
  return "unknown";
}

}  // namespace surefoot
