#pragma once

#include "base/function_ref.hpp"
#include "surefoot/sensors.hpp"

// AABB queries on sensors. They leave out the movement of the current tick, so they give the same answer after a tick
// as after a rollback to that tick.

namespace surefoot {

/// The AABB that a sensor would have at a pose, whose scale is ignored. The id must be valid.
[[nodiscard]] Bounds sensor_bounds_at(const Sensors& sensors, SensorId id, const Transform& pose);

/// Visits each sensor whose AABB touches `region`, in no set order.
void for_each_sensor_touching(const Sensors& sensors, const Bounds& region, FunctionRef<void(const Sensor&)> visit);

}  // namespace surefoot
