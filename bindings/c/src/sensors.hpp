#pragma once

#include <cstdint>

#include "errors.hpp"
#include "handles.hpp"
#include "surefoot.h"
#include "surefoot/sensors.hpp"

namespace surefoot::c_api {

template <>
struct ObjectFor<surefoot_sensors> : HandleObject {
  static constexpr char type_name[] = "sensors";

  void require_known(SensorId id, const char* argument) const {
    if (sensors.find(id) == nullptr) fail(SUREFOOT_ERROR_STALE, argument, "names no sensor");
  }

  Sensors sensors;
  /// Counts changes, since a sweep must not go on after one.
  std::uint64_t revision = 0;
};

}  // namespace surefoot::c_api
