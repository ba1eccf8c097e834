#include "sensors/sensor_bounds.hpp"

#include "sensors/sensors_data.hpp"

namespace surefoot {

Bounds sensor_bounds_at(const Sensors& sensors, SensorId id, const Transform& pose) {
  return at_rest(sensors.data().slot_of(id).moving.collider, pose).bounds();
}

void for_each_sensor_touching(const Sensors& sensors, const Bounds& region, FunctionRef<void(const Sensor&)> visit) {
  sensors.data().for_each_near(region, [&](SensorId id) {
    const Sensor& sensor = *sensors.find(id);
    if (overlaps(sensor_bounds_at(sensors, id, sensor.transform), region)) visit(sensor);
  });
}

void join_triggers(Sensors& sensors, std::span<const SensorId> parts) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the sensors are not const, and only their accessor is.
  auto& data = const_cast<SensorsData&>(sensors.data());
  for (std::size_t i = 0; parts.size() > 1 && i < parts.size(); ++i) data.slot_of(parts[i]).whole = parts.front();
}

}  // namespace surefoot
