// The queries that list every hit along a ray or a cast.

#include <algorithm>
#include <tuple>

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "collision/queries.hpp"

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
      if (!comes_before(hit, listed)) return;
      std::copy(buffer_.begin() + at, buffer_.begin() + count_, buffer_.begin() + (at - 1));
      --count_;
      break;
    }
    std::size_t at = count_;
    count_ = std::min(count_ + 1, buffer_.size());
    for (; at > 0 && comes_before(hit, buffer_[at - 1]); --at) {
      if (at < count_) buffer_[at] = buffer_[at - 1];
    }
    if (at < count_) buffer_[at] = hit;
  }

  [[nodiscard]] std::span<WorldHit> list() const { return buffer_.first(count_); }

 private:
  static bool comes_before(const WorldHit& a, const WorldHit& b) {
    return std::tie(a.fraction, a.object.index, a.triangle) < std::tie(b.fraction, b.object.index, b.triangle);
  }

  std::span<WorldHit> buffer_;
  std::size_t count_ = 0;
};

}  // namespace

std::span<WorldHit> World::cast_ray_all(const Vec3& origin, const Vec3& displacement, std::span<WorldHit> found,
                                        const Filter& filter) const {
  if (!is_usable(origin) || !is_usable(displacement)) return {};
  NearestHits hits(found);
  for_each_collider_along(data(), filter, {origin, origin}, displacement, [&](const Collider& collider) {
    for_each_ray_hit(collider, origin, displacement, [&](const WorldHit& hit) { hits.add(hit); });
  });
  return hits.list();
}

std::span<WorldHit> World::cast_all(const Capsule& capsule, const Vec3& displacement, std::span<WorldHit> found,
                                    const Filter& filter) const {
  if (!is_usable(capsule) || !is_usable(displacement)) return {};
  NearestHits hits(found);
  const Bounds start = grown(spanning(capsule.a, capsule.b), splat(capsule.radius * (1 + tolerance::skin)));
  for_each_collider_along(data(), filter, start, displacement, [&](const Collider& collider) {
    if (const auto hit = cast_capsule(data(), filter, capsule, displacement, &collider)) hits.add(*hit);
  });
  return hits.list();
}

std::span<WorldHit> World::cast_all(const Sphere& sphere, const Vec3& displacement, std::span<WorldHit> found,
                                    const Filter& filter) const {
  return cast_all(Capsule{sphere.center, sphere.center, sphere.radius}, displacement, found, filter);
}

}  // namespace surefoot
