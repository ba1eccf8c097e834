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

}  // namespace surefoot
