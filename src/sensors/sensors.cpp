#include "surefoot/sensors.hpp"

#include <string>
#include <utility>

#include "base/tolerances.hpp"
#include "sensors/sensors_data.hpp"

namespace surefoot {
namespace {

Error unknown(SensorId id) { return {"there is no sensor " + std::to_string(id)}; }

void put(SensorSlot& slot, const Transform& start, const MovingSensorCollider& moving) {
  slot.start = slot.last_met = start;
  slot.movement = 0;
  slot.moving = moving;
  slot.bounds = grown(moving.bounds(), splat(slot.sensor.near_miss));
}

/// Leaves the slot as it was if there is an error.
std::optional<Error> fill(SensorSlot& slot, const Sensor& sensor, const Movement& movement) {
  if (sensor.role > SensorRole::goal) return Error{"role: must be trigger, pickup, hazard or goal"};
  if (!(sensor.near_miss >= 0 && sensor.near_miss <= tolerance::largest_coordinate)) {
    return Error{"near_miss: must be finite and not negative"};
  }
  if (sensor.near_miss > 0 && sensor.role != SensorRole::hazard) return Error{"near_miss: only a hazard may have it"};
  const Result<MovingSensorCollider> moving = make_sensor_collider(sensor.shape, movement);
  if (!moving) return moving.error();
  slot.sensor = sensor;
  slot.sensor.transform = movement.to;
  put(slot, movement.from, *moving);
  return std::nullopt;
}

std::optional<Error> change(SensorsData& data, SensorId id, const Sensor& sensor, const Movement& movement) {
  SensorSlot& slot = data.slot_of(id);
  if (auto error = fill(slot, sensor, movement)) return error;
  data.broad_phase.update(index_of(id), FloatBounds::enclosing(slot.bounds));
  if (movement.from == movement.to && movement.turn == Vec3{}) return std::nullopt;
  slot.movement = data.tick_log.add(data.serial, movement);
  if (!std::exchange(slot.is_in_moved, true)) data.moved[data.moved_count++] = index_of(id);
  return std::nullopt;
}

void clear_needs(SensorsData& data, SensorId id) {
  for (const SensorId need : data.slot_of(id).needs) std::erase(data.slot_of(need).needed_by, id);
  data.slot_of(id).needs.clear();
}

HookedVector<std::uint32_t>& free_slots_for(SensorsData& data, const Sensor& sensor) {
  return data.free_slots[static_cast<std::size_t>(sensor.role)];
}

}  // namespace

std::optional<SensorSlot> remainder_of(const SensorSlot& slot, std::uint64_t last_played) {
  if (slot.movement == 0 || last_played == 0) return std::nullopt;
  const Transform& from = slot.movement <= last_played ? slot.sensor.transform : slot.last_met;
  if (slot.movement > last_played && from == slot.start) return std::nullopt;
  SensorSlot remainder;
  return fill(remainder, slot.sensor, {from, slot.sensor.transform}) ? std::nullopt : std::optional(remainder);
}

Sensors::Sensors() : data_(std::make_unique<SensorsData>()) {}
Sensors::Sensors(const Sensors& other) : data_(std::make_unique<SensorsData>(*other.data_)) {}
Sensors::Sensors(Sensors&& other) noexcept : Sensors() { data_.swap(other.data_); }
Sensors::~Sensors() = default;

Sensors& Sensors::operator=(const Sensors& other) {
  if (this != &other) *data_ = *other.data_;
  return *this;
}

Sensors& Sensors::operator=(Sensors&& other) noexcept {
  data_.swap(other.data_);
  return *this;
}

Result<SensorId> Sensors::add(const Sensor& sensor) {
  SensorSlot slot;
  if (const auto error = fill(slot, sensor, {sensor.transform, sensor.transform})) return *error;
  if (auto& free_slots = free_slots_for(*data_, sensor); !free_slots.empty()) {
    const SensorSlot& last_use = data_->slots[free_slots.back()];
    free_slots.pop_back();
    slot.id = last_use.id + static_cast<SensorId>(max_sensors);
    slot.is_in_moved = last_use.is_in_moved;
    data_->slot_of(slot.id) = slot;
  } else if (data_->slots.size() < max_sensors) {
    slot.id = static_cast<SensorId>(data_->slots.size());
    data_->slots.push_back(slot);
    data_->moved.emplace_back();
  } else {
    return Error{"there may be at most " + std::to_string(max_sensors) + " sensors", ErrorCode::over_limit};
  }
  data_->broad_phase.insert(index_of(slot.id), FloatBounds::enclosing(slot.bounds));
  ++data_->count;
  return slot.id;
}

bool Sensors::remove(SensorId id) {
  if (!data_->holds(id)) return false;
  SensorSlot& slot = data_->slot_of(id);
  clear_needs(*data_, id);
  for (const SensorId dependant : slot.needed_by) std::erase(data_->slot_of(dependant).needs, id);
  slot = {.sensor = {slot.sensor.role}, .id = id, .is_removed = true, .is_in_moved = slot.is_in_moved};
  data_->broad_phase.remove(index_of(id));
  // A slot whose ids are used up is retired. The greatest id of all stands for no sensor in C.
  if (generation_of(id) + 1 < generation_of(~SensorId{0})) free_slots_for(*data_, slot.sensor).push_back(index_of(id));
  data_->has_removed = true;
  --data_->count;
  return true;
}

std::optional<Error> Sensors::set_needs(SensorId id, std::span<const SensorId> pickups) {
  if (!data_->holds(id)) return unknown(id);
  for (const SensorId need : pickups) {
    if (need == id) return Error{"needs: a pickup cannot need itself"};
    if (!data_->holds(need) || data_->slot_of(need).sensor.role != SensorRole::pickup) {
      return Error{"needs: sensor " + std::to_string(need) + " is not a pickup"};
    }
  }
  clear_needs(*data_, id);
  data_->slot_of(id).needs.assign(pickups.begin(), pickups.end());
  for (const SensorId need : pickups) data_->slot_of(need).needed_by.push_back(id);
  return std::nullopt;
}

void Sensors::optimize() {
  if (size() > 0) data_->broad_phase.rebuild();
}

std::optional<Error> Sensors::replace(SensorId id, const Sensor& sensor) {
  if (!data_->holds(id)) return unknown(id);
  if (auto error = change(*data_, id, sensor, {sensor.transform, sensor.transform})) return error;
  clear_needs(*data_, id);
  return std::nullopt;
}

std::optional<Error> Sensors::set_transform(SensorId id, const Transform& transform) {
  return set_movement(id, {transform, transform});
}

void Sensors::next_tick() {
  data_->tick_log.next_tick();
  // Their swept AABBs stay in the broad phase. Most will move again, and one that is too wide changes no result.
  for (const std::uint32_t index : std::span(data_->moved).first(std::exchange(data_->moved_count, 0))) {
    SensorSlot& slot = data_->slots[index];
    slot.is_in_moved = false;
    put(slot, slot.sensor.transform, at_rest(slot.moving.collider, slot.sensor.transform));
  }
}

std::optional<Error> Sensors::set_movement(SensorId id, const Movement& movement) {
  if (!data_->holds(id)) return unknown(id);
  return change(*data_, id, data_->slot_of(id).sensor, movement);
}

std::optional<Error> Sensors::move_to(SensorId id, const Transform& transform) {
  if (!data_->holds(id)) return unknown(id);
  SensorSlot& slot = data_->slot_of(id);
  const bool was_played = slot.movement != 0 && data_->tick_log.was_played(slot.movement);
  const Transform last_met = was_played ? slot.sensor.transform : slot.last_met;
  if (slot.movement == 0) slot.corrections = 0;
  const bool is_new_tick = slot.movement != 0 && data_->tick_log.has_missed_tick(slot.movement, slot.corrections);
  const Transform start = is_new_tick ? slot.sensor.transform : slot.start;
  if (auto error = set_movement(id, {start, transform})) return error;
  slot.last_met = is_new_tick ? start : last_met;
  return std::nullopt;
}

const Sensor* Sensors::find(SensorId id) const { return data_->holds(id) ? &data_->slot_of(id).sensor : nullptr; }
std::size_t Sensors::size() const { return data_->count; }

std::vector<SensorId> Sensors::ids() const {
  std::vector<SensorId> list;
  for (const SensorSlot& slot : data_->slots) {
    if (!slot.is_removed) list.push_back(slot.id);
  }
  return list;
}

}  // namespace surefoot
