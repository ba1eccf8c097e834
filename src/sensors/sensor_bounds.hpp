#pragma once

#include "base/function_ref.hpp"
#include "surefoot/sensors.hpp"

// What a game needs of sensors beyond their public API. The AABB queries leave out the movement of the current tick, so
// they give the same answer after a tick as after a rollback to that tick.

namespace surefoot {

/// The AABB that a sensor would have at a pose, whose scale is ignored. The id must be valid.
[[nodiscard]] Bounds sensor_bounds_at(const Sensors& sensors, SensorId id, const Transform& pose);

/// Visits each sensor whose AABB touches `region`, in no set order.
void for_each_sensor_touching(const Sensors& sensors, const Bounds& region, FunctionRef<void(const Sensor&)> visit);

/// Makes some triggers the parts of one volume. A sweep then reports `enter` only for the first that a body enters, and
/// `exit` only for the last that it leaves. None of them may be removed afterwards.
void join_triggers(Sensors& sensors, std::span<const SensorId> parts);

}  // namespace surefoot
