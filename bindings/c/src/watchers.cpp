#include <algorithm>

#include "arguments.hpp"
#include "objects.hpp"
#include "values.hpp"

template <>
struct surefoot::c_api::ObjectFor<surefoot_watcher> : HandleObject {
  static constexpr char type_name[] = "watcher";
  ObjectFor(surefoot_sensors handle, const Sensors& all) : sensors(handle), memory(all), sweep(all) {}

  [[nodiscard]] const ObjectFor<surefoot_sensors>& watched() const { return lookup(sensors, "watcher's sensors"); }

  surefoot_sensors sensors;
  SensorMemory memory;
  SensorSweep sweep;
  /// A copy, since the character may be stepped or destroyed during the sweep.
  HookedVector<Leg> legs;
  Layers layers = all_layers;
  /// The sensors' revision when the current sweep began. It is empty between sweeps.
  std::optional<std::uint64_t> swept_revision;
};

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

const SensorMemory& memory_of(surefoot_watcher watcher, SensorId id, const char* argument) {
  const auto& own = lookup(watcher);
  own.watched().require_known(id, argument);
  return own.memory;
}

SensorMemory& memory_to_change(surefoot_watcher watcher, SensorId id, const char* argument) {
  auto& own = lookup_mutable(watcher);
  own.watched().require_known(id, argument);
  own.memory.fit(own.watched().view);
  return own.memory;
}

}  // namespace

surefoot_status surefoot_watcher_create(surefoot_sensors sensors, surefoot_watcher* watcher) {
  return guarded(__func__, [&] { create_handle(watcher, sensors, lookup(sensors).view); });
}

surefoot_status surefoot_watcher_destroy(surefoot_watcher watcher) {
  return guarded(__func__, [&] { destroy(watcher); });
}

surefoot_status surefoot_watcher_set_layers(surefoot_watcher watcher, uint32_t layers) {
  return guarded(__func__, [&] { lookup_mutable(watcher).layers = layers; });
}

surefoot_status surefoot_watcher_sweep(surefoot_watcher watcher, surefoot_character character,
                                       const surefoot_capsule* hit_shape) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(watcher);
    const auto& watched = own.watched();
    const auto& body = lookup(character);
    Travel travel = hit_shape != nullptr
                        ? travel_of(from_c(*hit_shape, "hit_shape"), body.state, {})
                        : travel_of(body.settings, body.state,
                                    {.facing_turn = body.facing_turn, .crouched_height = body.crouched_height});
    require(travel.hit_shape.radius > 0, "hit_shape", "must have a radius above 0");
    own.legs = body.legs;
    travel.legs = own.legs;
    travel.layers = own.layers;
    travel.respawned = std::any_of(body.events.begin(), body.events.end(),
                                   [](const surefoot_event& event) { return event.type == SUREFOOT_EVENT_RESPAWN; });
    own.swept_revision.reset();
    require(own.sweep.start(watched.view, own.memory, travel), "hit_shape", "is too small or too far away");
    own.swept_revision = watched.revision;
  });
}

surefoot_status surefoot_watcher_next(surefoot_watcher watcher, surefoot_event* event, bool* found) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(watcher);
    surefoot_event& written = deref(event, "event");
    bool& is_found = deref(found, "found");
    const std::uint64_t revision = own.watched().revision;
    if (own.swept_revision.value_or(revision) != revision) {
      fail(SUREFOOT_ERROR_STALE, "watcher", "the sensors have changed since its sweep began");
    }
    const std::optional<SensorEvent> next = own.swept_revision ? own.sweep.next() : std::nullopt;
    is_found = next.has_value();
    if (!next) {
      own.swept_revision.reset();
      return;
    }
    static_assert(SUREFOOT_EVENT_GOAL - SUREFOOT_EVENT_ENTER == static_cast<int>(SensorEventType::goal));
    const uint32_t type = SUREFOOT_EVENT_ENTER + static_cast<uint32_t>(next->type);
    written = {type, next->sensor, {}, {}, next->fraction, next->clearance};
  });
}

surefoot_status surefoot_watcher_is_inside(surefoot_watcher watcher, uint32_t sensor, bool* inside) {
  return guarded(__func__, [&] { deref(inside, "inside") = memory_of(watcher, sensor, "sensor").is_inside(sensor); });
}

surefoot_status surefoot_watcher_holds(surefoot_watcher watcher, uint32_t pickup, bool* held) {
  return guarded(__func__, [&] { deref(held, "held") = memory_of(watcher, pickup, "pickup").holds(pickup); });
}

surefoot_status surefoot_watcher_is_on(surefoot_watcher watcher, uint32_t sensor, bool* on) {
  return guarded(__func__, [&] { deref(on, "on") = memory_of(watcher, sensor, "sensor").is_on(sensor); });
}

surefoot_status surefoot_watcher_set_held(surefoot_watcher watcher, uint32_t pickup, bool held) {
  return guarded(__func__, [&] { memory_to_change(watcher, pickup, "pickup").set_held(pickup, held); });
}

surefoot_status surefoot_watcher_set_on(surefoot_watcher watcher, uint32_t sensor, bool on) {
  return guarded(__func__, [&] { memory_to_change(watcher, sensor, "sensor").set_on(sensor, on); });
}

surefoot_status surefoot_watcher_forget(surefoot_watcher watcher, uint32_t sensor) {
  return guarded(__func__, [&] {
    memory_to_change(watcher, sensor, "sensor").forget(sensor);
    lookup_mutable(watcher).swept_revision.reset();
  });
}

surefoot_status surefoot_watcher_cancel_passes(surefoot_watcher watcher) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(watcher);
    own.memory.cancel_passes();
    own.swept_revision.reset();
  });
}

surefoot_status surefoot_watcher_save(surefoot_watcher watcher, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] {
    const auto& own = lookup(watcher);
    auto& saved = lookup_mutable(snapshot);
    saved.watcher = own.memory;
    saved.sensors = own.sensors;
  });
}

surefoot_status surefoot_watcher_restore(surefoot_watcher watcher, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(watcher);
    const auto& saved = lookup(snapshot);
    require(saved.watcher && saved.sensors.id == own.sensors.id, "snapshot", "holds no watcher of these sensors");
    own.memory = *saved.watcher;
    own.swept_revision.reset();
  });
}
