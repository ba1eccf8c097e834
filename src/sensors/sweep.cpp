#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "sensors/visits.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {

/// Each sensor near the path is tracked, and holds only its next change. So the memory that a tick needs is bounded by
/// the number of sensors, however many events it has.
struct SensorSweepData : HookedObject {
  using Visit = SensorMemory::Visit;

  struct TrackedSensor {
    /// The inputs of `change`. If the game alters either, the change is predicted again.
    Visit visit;
    bool is_active = false;
    VisitChange change;
    /// The index of the need that was last found missing. The next search begins there.
    std::size_t lacking = 0;
  };

  const SensorsData* sensors = nullptr;
  SensorMemory* memory = nullptr;
  TimedPath path;
  Travel old_body;
  /// In order of id.
  HookedVector<TrackedSensor> tracked_sensors;
  /// A tournament tree of indices into `tracked_sensors`. Node n holds the earlier of nodes 2n and 2n + 1, and the
  /// leaves are the second half.
  HookedVector<std::uint32_t> tournament;
  /// How many of the memory's changes the predictions have taken into account.
  std::uint64_t changes_seen = 0;
  PathTime now;
  double last_fraction = 0;
  /// The last of the sensors' movements that the character had met before this sweep.
  std::uint64_t last_played = 0;

  void note_sweep() {
    last_played = sensors->tick_log.last_played(memory->played_);
    sensors->tick_log.note_step(memory->played_);
    memory->played_ = sensors->tick_log.now();
  }

  void reserve(std::size_t count) {
    tracked_sensors.reserve(count);
    tournament.reserve(2 * count);
  }

  void gather() {
    memory->drop_idle_visits();
    changes_seen = memory->change_count_;
    old_body = {.hit_shape = memory->old_hit_shape_, .hit_box = memory->old_hit_box_};
    for (const Visit& visit : memory->visits_) {
      if (sensors->has_slot(visit.sensor)) predict(tracked_sensors.emplace_back(), visit);
    }
    const std::size_t visited = tracked_sensors.size();
    sensors->for_each_near(path.bounds(), [&](SensorId id) {
      if (!is_idle(memory->visit_to(id))) return;
      TrackedSensor found;
      predict(found, {id});
      if (!found.is_active || found.change.time < path.end()) tracked_sensors.push_back(found);
    });
    // Each is added to the memory now, so that no event has to insert into the sorted list.
    for (const TrackedSensor& each : std::span(tracked_sensors).subspan(visited)) memory->visits_.push_back(each.visit);
    std::ranges::sort(memory->visits_, {}, &Visit::sensor);
    std::ranges::sort(tracked_sensors, {}, sensor_of);

    const std::size_t count = tracked_sensors.size();
    tournament.resize(2 * count);
    for (std::size_t place = 0; place < count; ++place) tournament[count + place] = static_cast<std::uint32_t>(place);
    for (std::size_t node = count; node > 1; --node) update_winner(node - 1);
  }

  std::optional<SensorEvent> next(double until) {
    refresh_changed();
    while (TrackedSensor* first = earliest()) {
      const double fraction = std::max(last_fraction, path.fraction_at(first->change.time));
      if (fraction > until) break;
      // A body that is put from one part of a trigger into another must enter that before it leaves this.
      if (TrackedSensor* entered = part_entered_with(*first)) first = entered;
      const VisitChange change = first->change;
      now = change.time;
      last_fraction = fraction;
      memory->note(change.visit);
      reschedule(*first, change.visit);
      if (change.event == SensorEventType::pickup) memory->set_held(change.visit.sensor, true);
      if (change.event && !is_in_other_part(change.visit.sensor))
        return SensorEvent{*change.event, change.visit.sensor, fraction, change.clearance};
    }
    if (until >= 1) {
      finish();
    } else {
      now = std::max(now, path.time_after(until));
    }
    return std::nullopt;
  }

 private:
  static SensorId sensor_of(const TrackedSensor& tracked) { return tracked.visit.sensor; }

  [[nodiscard]] bool are_parts_of_one(SensorId one, SensorId other) const {
    return one != other && sensors->slot_of(one).whole == sensors->slot_of(other).whole;
  }

  [[nodiscard]] bool is_in_other_part(SensorId id) const {
    return sensors->slot_of(id).whole && std::ranges::any_of(tracked_sensors, [&](const TrackedSensor& other) {
             return other.visit.phase == VisitPhase::inside && are_parts_of_one(id, sensor_of(other));
           });
  }

  /// Another part of the same compound trigger that is entered at the instant when this one is left, or null.
  TrackedSensor* part_entered_with(const TrackedSensor& left) {
    if (left.change.event != SensorEventType::exit || !sensors->slot_of(sensor_of(left)).whole) return nullptr;
    const auto found = std::ranges::find_if(tracked_sensors, [&](const TrackedSensor& other) {
      return other.change.event == SensorEventType::enter && other.change.time == left.change.time &&
             are_parts_of_one(sensor_of(left), sensor_of(other));
    });
    return found != tracked_sensors.end() ? &*found : nullptr;
  }

  [[nodiscard]] bool is_active(TrackedSensor& tracked) const {
    const SensorId id = sensor_of(tracked);
    if (!sensors->holds(id) || (sensors->slot_of(id).sensor.layers & path.travel().layers) == 0) return false;
    if (!memory->is_on(id) || memory->holds(id)) return false;
    const HookedVector<SensorId>& needs = sensors->slot_of(id).needs;
    for (std::size_t tried = 0; tried < needs.size(); ++tried) {
      if (!memory->holds(needs[tracked.lacking])) return false;
      tracked.lacking = (tracked.lacking + 1) % needs.size();
    }
    return true;
  }

  void predict(TrackedSensor& tracked, const Visit& visit) const {
    const std::optional<SensorSlot> remainder = remainder_of(sensors->slot_of(visit.sensor), last_played);
    const SensorSlot& slot = remainder ? *remainder : sensors->slot_of(visit.sensor);
    tracked.visit = visit;
    tracked.is_active = is_active(tracked);
    tracked.change = tracked.is_active ? next_change(slot, visit, path, old_body, now)
                                       : switching_off(slot, visit, is_idle(visit) ? path.end() : now);
  }

  void update_winner(std::size_t node) {
    const auto order = [this](std::uint32_t place) { return std::pair(tracked_sensors[place].change.time, place); };
    const std::uint32_t left = tournament[2 * node];
    const std::uint32_t right = tournament[2 * node + 1];
    tournament[node] = order(left) < order(right) ? left : right;
  }

  void reschedule(TrackedSensor& tracked, const Visit& visit) {
    predict(tracked, visit);
    const auto place = static_cast<std::size_t>(&tracked - tracked_sensors.data());
    for (std::size_t node = (tracked_sensors.size() + place) / 2; node > 0; node /= 2) update_winner(node);
  }

  void refresh(TrackedSensor& tracked) {
    const Visit visit = memory->visit_to(sensor_of(tracked));
    if (visit != tracked.visit || is_active(tracked) != tracked.is_active) reschedule(tracked, visit);
  }

  void refresh(SensorId id) {
    const auto found = std::ranges::lower_bound(tracked_sensors, id, {}, sensor_of);
    if (found != tracked_sensors.end() && sensor_of(*found) == id) refresh(*found);
  }

  void refresh_changed() {
    if (memory->change_count_ - changes_seen > memory->changed_.size()) {
      for (TrackedSensor& each : tracked_sensors) refresh(each);
      changes_seen = memory->change_count_;
    }
    for (; changes_seen < memory->change_count_; ++changes_seen) {
      const SensorId id = memory->changed_[changes_seen % memory->changed_.size()];
      if (!sensors->has_slot(id)) continue;
      refresh(id);
      for (const SensorId dependant : sensors->slot_of(id).needed_by) refresh(dependant);
    }
  }

  /// Null when nothing is left but the end of the tick.
  TrackedSensor* earliest() {
    TrackedSensor* first = tracked_sensors.empty() ? nullptr : &tracked_sensors[tournament[1]];
    return first != nullptr && first->change.time < path.end() ? first : nullptr;
  }

  void finish() {
    for (const TrackedSensor& each : tracked_sensors) memory->note(each.change.visit);
    memory->drop_idle_visits();
    if (path.travel().respawned) memory->cancel_passes();
    memory = nullptr;
  }
};

SensorSweep::SensorSweep() : data_(std::make_unique<SensorSweepData>()) {}
SensorSweep::SensorSweep(const Sensors& sensors) : SensorSweep() { data_->reserve(sensors.data().slots.size()); }
SensorSweep::SensorSweep(SensorSweep&& other) noexcept : SensorSweep() { data_.swap(other.data_); }
SensorSweep::~SensorSweep() = default;

SensorSweep& SensorSweep::operator=(SensorSweep&& other) noexcept {
  data_.swap(other.data_);
  return *this;
}

bool SensorSweep::start(const Sensors& sensors, SensorMemory& memory, const Travel& travel) {
  SensorSweepData& data = *data_;
  data.memory = nullptr;
  data.path = TimedPath(travel);
  if (!data.path.is_usable()) return false;
  if (sensors.data().slots.empty()) return true;
  memory.fit(sensors);
  data.sensors = &sensors.data();
  data.memory = &memory;
  data.note_sweep();
  data.now = {};
  data.last_fraction = 0;
  data.tracked_sensors.clear();
  data.reserve(sensors.data().slots.size());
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
