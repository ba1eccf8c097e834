#include "surefoot/sensors.hpp"

#include <string>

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
  SensorSlot& slot = data.slots[id];
  const bool is_moving = movement.from != movement.to || movement.turn != Vec3{};
  if (auto error = fill(slot, sensor, movement)) return error;
  if (is_moving) slot.movement = data.tick_log.add(data.serial, movement);
  if (data.dynamic_indices[id] == SensorsData::in_broad_phase) data.dynamic_indices[id] = data.dynamic_count++;
  data.dynamic_sensors[data.dynamic_indices[id]] = {slot.bounds, id, is_moving};
  return std::nullopt;
}

void clear_needs(SensorsData& data, SensorId id) {
  for (const SensorId need : data.slots[id].needs) std::erase(data.slots[need].needed_by, id);
  data.slots[id].needs.clear();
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
  const auto id = static_cast<SensorId>(size());
  data_->broad_phase.insert(id, FloatBounds::enclosing(slot.bounds));
  data_->slots.push_back(slot);
  data_->dynamic_sensors.emplace_back();
  data_->dynamic_indices.push_back(SensorsData::in_broad_phase);
  return id;
}

std::optional<Error> Sensors::set_needs(SensorId id, std::span<const SensorId> pickups) {
  if (id >= size()) return unknown(id);
  for (const SensorId need : pickups) {
    if (need == id) return Error{"needs: a pickup cannot need itself"};
    if (need >= size() || data_->slots[need].sensor.role != SensorRole::pickup) {
      return Error{"needs: sensor " + std::to_string(need) + " is not a pickup"};
    }
  }
  clear_needs(*data_, id);
  data_->slots[id].needs.assign(pickups.begin(), pickups.end());
  for (const SensorId need : pickups) data_->slots[need].needed_by.push_back(id);
  return std::nullopt;
}

void Sensors::optimize() {
  std::uint32_t kept = 0;
  for (const auto& dynamic : std::span(data_->dynamic_sensors).first(data_->dynamic_count)) {
    data_->dynamic_indices[dynamic.id] = dynamic.is_moving ? kept : SensorsData::in_broad_phase;
    if (dynamic.is_moving) {
      data_->dynamic_sensors[kept++] = dynamic;
    } else {
      data_->broad_phase.update(dynamic.id, FloatBounds::enclosing(dynamic.bounds));
    }
  }
  data_->dynamic_count = kept;
  if (size() > 0) data_->broad_phase.rebuild();
}

std::optional<Error> Sensors::replace(SensorId id, const Sensor& sensor) {
  if (id >= size()) return unknown(id);
  if (auto error = change(*data_, id, sensor, {sensor.transform, sensor.transform})) return error;
  clear_needs(*data_, id);
  return std::nullopt;
}

std::optional<Error> Sensors::set_transform(SensorId id, const Transform& transform) {
  return set_movement(id, {transform, transform});
}

void Sensors::next_tick() {
  data_->tick_log.next_tick();
  for (auto& dynamic : std::span(data_->dynamic_sensors).first(data_->dynamic_count)) {
    if (!dynamic.is_moving) continue;
    SensorSlot& slot = data_->slots[dynamic.id];
    put(slot, slot.sensor.transform, at_rest(slot.moving.collider, slot.sensor.transform));
    dynamic = {slot.bounds, dynamic.id};
  }
}

std::optional<Error> Sensors::set_movement(SensorId id, const Movement& movement) {
  if (id >= size()) return unknown(id);
  return change(*data_, id, data_->slots[id].sensor, movement);
}

std::optional<Error> Sensors::move_to(SensorId id, const Transform& transform) {
  if (id >= size()) return unknown(id);
  SensorSlot& slot = data_->slots[id];
  const bool was_played = slot.movement != 0 && data_->tick_log.was_played(slot.movement);
  const Transform last_met = was_played ? slot.sensor.transform : slot.last_met;
  if (slot.movement == 0) slot.corrections = 0;
  const bool is_new_tick = slot.movement != 0 && data_->tick_log.has_missed_tick(slot.movement, slot.corrections);
  const Transform start = is_new_tick ? slot.sensor.transform : slot.start;
  if (auto error = set_movement(id, {start, transform})) return error;
  slot.last_met = is_new_tick ? start : last_met;
  return std::nullopt;
}

const Sensor* Sensors::find(SensorId id) const { return id < size() ? &data_->slots[id].sensor : nullptr; }
std::size_t Sensors::size() const { return data_->slots.size(); }

}  // namespace surefoot
