// Rays and overlaps against sensors. Each sensor that is near is lowered to a world's collider, and asked as one.

#include <type_traits>
#include <utility>

#include "collision/capsule_query.hpp"
#include "collision/queries.hpp"
#include "collision/sorted_buffer.hpp"
#include "sensors/sensors_data.hpp"

namespace surefoot {
namespace {

/// Nothing for an arc, or a sensor that is on none of the layers.
std::optional<Collider> collider_for_query(const Sensor& sensor, Layers layers) {
  if ((sensor.layers & layers) == 0) return std::nullopt;
  const auto lower = [&]<class Kind>(const Kind& shape) -> std::optional<Collider> {
    if constexpr (!std::is_same_v<Kind, Arc>) {
      if (auto collider = make_collider(shape, sensor.transform)) return std::move(collider).value();
    }
    return std::nullopt;
  };
  return std::visit(lower, sensor.shape);
}

template <class QueryShape>
std::size_t list_overlapping(const SensorsData& sensors, const QueryShape& shape, const Bounds& bounds,
                             std::span<SensorId> found, Layers layers) {
  std::size_t count = 0;
  sensors.for_each_near(bounds, [&](SensorId id) {
    const auto collider = collider_for_query(sensors.slot_of(id).sensor, layers);
    if (collider && deepest_overlap(*collider, shape))
      insert_sorted(found, count++, id, [](SensorId key) { return key; });
  });
  return count;
}

}  // namespace

std::span<SensorHit> Sensors::cast_ray_all(const Vec3& origin, const Vec3& displacement, std::span<SensorHit> found,
                                           Layers layers) const {
  if (!is_usable(origin) || !is_usable(displacement) || found.empty()) return {};
  std::size_t count = 0;
  double limit = 1;
  for_each_leaf_along(data_->broad_phase.bvh(), {origin, origin}, displacement, limit, [&](std::uint32_t index) {
    const SensorSlot& slot = data_->slots[index];
    const auto collider = collider_for_query(slot.sensor, layers);
    const auto hit = collider ? surefoot::cast_ray(*collider, origin, displacement) : std::nullopt;
    if (!hit) return;
    const auto order_of = [](const SensorHit& one) { return std::pair(one.fraction, one.sensor); };
    insert_sorted(found, count++, SensorHit{*hit, slot.id}, order_of);
    if (count >= found.size()) limit = found.back().fraction;
  });
  return found.first(std::min(count, found.size()));
}

std::optional<SensorHit> Sensors::cast_ray(const Vec3& origin, const Vec3& displacement, Layers layers) const {
  SensorHit first;
  return cast_ray_all(origin, displacement, {&first, 1}, layers).empty() ? std::nullopt : std::optional(first);
}

std::size_t Sensors::overlap(const Capsule& capsule, std::span<SensorId> found, Layers layers) const {
  return is_usable(capsule) ? list_overlapping(*data_, capsule, bounds_of(capsule), found, layers) : 0;
}

std::size_t Sensors::overlap(const Sphere& sphere, std::span<SensorId> found, Layers layers) const {
  return overlap(Capsule{sphere.center, sphere.center, sphere.radius}, found, layers);
}

std::size_t Sensors::overlap(const Box& box, std::span<SensorId> found, Layers layers) const {
  return is_usable(box) ? list_overlapping(*data_, Obb::of(box), bounds_of(box), found, layers) : 0;
}

}  // namespace surefoot
