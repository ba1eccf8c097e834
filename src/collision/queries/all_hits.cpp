// The queries that list every hit along a ray or a cast.

#include <algorithm>
#include <tuple>

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "collision/queries.hpp"
#include "collision/separating_axes.hpp"
#include "collision/sorted_buffer.hpp"

namespace surefoot {
namespace {

/// Keeps the nearest hits in the caller's buffer, in order. They arrive nearly in order, so each moves only a little.
class NearestHits {
 public:
  explicit NearestHits(std::span<WorldHit> buffer) : buffer_(buffer) {}

  void add(const WorldHit& hit) {
    // A ray through an edge or a corner meets every triangle there, and that counts as one hit.
    for (std::size_t at = count_; at > 0 && buffer_[at - 1].fraction >= hit.fraction - tolerance::same_crossing; --at) {
      const WorldHit& listed = buffer_[at - 1];
      if (listed.object != hit.object || listed.fraction > hit.fraction + tolerance::same_crossing) continue;
      if (order_of(listed) <= order_of(hit)) return;
      std::copy(buffer_.begin() + at, buffer_.begin() + count_, buffer_.begin() + (at - 1));
      --count_;
      break;
    }
    insert_sorted(buffer_, count_, hit, order_of);
    count_ = std::min(count_ + 1, buffer_.size());
  }

  [[nodiscard]] std::span<WorldHit> list() const { return buffer_.first(count_); }

 private:
  static std::tuple<double, std::uint32_t, std::uint32_t> order_of(const WorldHit& hit) {
    return {hit.fraction, hit.object.index, hit.triangle};
  }

  std::span<WorldHit> buffer_;
  std::size_t count_ = 0;
};

}  // namespace

std::span<WorldHit> World::cast_ray_all(const Vec3& origin, const Vec3& displacement, std::span<WorldHit> found,
                                        const Filter& filter) const {
  if (!is_usable(origin) || !is_usable(displacement)) return {};
  NearestHits hits(found);
  for_each_collider_along(data(), filter, {origin, origin}, displacement, 1, [&](const Collider& collider) {
    for_each_ray_hit(collider, origin, displacement, [&](const WorldHit& hit) { hits.add(hit); });
  });
  return hits.list();
}

std::span<WorldHit> World::cast_all(const Capsule& capsule, const Vec3& displacement, std::span<WorldHit> found,
                                    const Filter& filter) const {
  if (!is_usable(capsule) || !is_usable(displacement)) return {};
  NearestHits hits(found);
  const Bounds start = grown(spanning(capsule.a, capsule.b), splat(capsule.radius * (1 + tolerance::skin)));
  for_each_collider_along(data(), filter, start, displacement, 1, [&](const Collider& collider) {
    if (const auto hit = cast_capsule(data(), filter, capsule, displacement, &collider)) hits.add(*hit);
  });
  return hits.list();
}

std::span<WorldHit> World::cast_all(const Sphere& sphere, const Vec3& displacement, std::span<WorldHit> found,
                                    const Filter& filter) const {
  return cast_all(Capsule{sphere.center, sphere.center, sphere.radius}, displacement, found, filter);
}

std::span<WorldHit> World::cast_all(const Box& box, const Vec3& displacement, std::span<WorldHit> found,
                                    const Filter& filter) const {
  if (!is_usable(box) || !is_usable(displacement)) return {};
  NearestHits hits(found);
  const Obb shape = Obb::of(box);
  for_each_collider_along(data(), filter, bounds_of(shape), displacement, 1, [&](const Collider& collider) {
    if (const auto hit = cast_box(collider, shape, displacement)) hits.add(*hit);
  });
  return hits.list();
}

}  // namespace surefoot
