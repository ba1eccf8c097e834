#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "base/tolerances.hpp"
#include "character/capsule/capsule_body.hpp"
#include "character/capsule/grounding.hpp"
#include "collision/gather.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

/// Points on solids that earlier overlap tests have found. A capsule that contains one needs no test of its own.
class KnownPoints {
 public:
  /// When full it forgets the oldest, which costs only time.
  void add(const Vec3& point) { points_[added_++ % points_.size()] = point; }

  [[nodiscard]] bool is_any_inside(const UprightCapsule& body) const {
    const auto known = std::span(points_).first(std::min(added_, points_.size()));
    return std::any_of(known.begin(), known.end(), [&](const Vec3& point) {
      Vec3 offset = point - body.base;
      offset.y -= std::clamp(offset.y, 0.0, body.length);
      return length_squared(offset) < square(body.radius);
    });
  }

 private:
  std::array<Vec3, 64> points_;
  std::size_t added_ = 0;
};

class DepenetrationSearch {
 public:
  explicit DepenetrationSearch(CapsuleMover& mover)
      : mover_(mover), tolerances_(mover.tolerances), start_(mover.position()) {}

  [[nodiscard]] std::optional<Vec3> nearest_free_place() {
    const auto pushed = by_pushing();
    // Pushing along normals finds the nearest way out of a shallow overlap, but not always out of a deep one.
    if (pushed && distance_to(*pushed) <= tolerances_.radius) return pushed;
    const auto found = by_searching(pushed ? distance_to(*pushed) : farthest());
    return found && (!pushed || distance_to(*found) + tolerances_.skin < distance_to(*pushed)) ? found : pushed;
  }

 private:
  /// One of the lines along which the search looks.
  struct SearchRay {
    Vec3 direction;
    /// How far the body's centre can go along it without crossing a surface. It is found when first needed.
    std::optional<double> room;
  };

  [[nodiscard]] double farthest() const { return mover_.height() + tolerances_.radius; }
  [[nodiscard]] double distance_to(const Vec3& place) const { return length(place - start_); }

  [[nodiscard]] Vec3 middle_at(const Vec3& place) const {
    return mover_.frame.to_world(place + Vec3{0, mover_.height() / 2, 0});
  }

  [[nodiscard]] std::optional<ContactPoint> overlap_at(const Vec3& place) {
    const auto contact =
        mover_.geometry.deepest_within(mover_.capsule_at(place), tolerances_.radius * tolerance::stop_gap);
    if (contact) known_.add(contact->point);
    return contact;
  }

  /// How far the body's centre can go towards a place. It may leave the solids that it starts in, but must cross no
  /// other surface. It is infinite if none is in the way.
  [[nodiscard]] double free_distance_towards(const Vec3& place) const {
    const Vec3 from = middle_at(start_);
    const Vec3 to = middle_at(place);
    if (from == to) return infinity;
    // A centre that lies exactly on a surface may leave it to either side.
    const Vec3 near_start = from + (to - from) * tolerance::least_move;
    double share = infinity;
    for_each_collider_near(
        mover_.world, mover_.settings.filter, {spanning(from, to), 0}, [&](const Collider& collider) {
          const auto hit = collider.one_way ? std::nullopt : cast_ray(collider, near_start, to - near_start);
          if (hit && hit->fraction < share && !contains(collider, from)) share = hit->fraction;
        });
    return share == infinity ? infinity : share * distance_to(place);
  }

  [[nodiscard]] bool is_enclosed_at(const Vec3& place) const {
    const Vec3 middle = middle_at(place);
    bool is_enclosed = false;
    for_each_collider_near(mover_.world, mover_.settings.filter, {{middle, middle}, 0}, [&](const Collider& collider) {
      is_enclosed = is_enclosed || (!collider.one_way && contains(collider, middle));
    });
    return is_enclosed;
  }

  [[nodiscard]] std::optional<Vec3> by_pushing() {
    constexpr int max_pushes = 16;
    Vec3 place = start_;
    for (int push = 0; push < max_pushes && distance_to(place) <= farthest(); ++push) {
      const auto contact = overlap_at(place);
      if (!contact)
        return free_distance_towards(place) < infinity || is_enclosed_at(place) ? std::nullopt : std::optional(place);
      // Out of walkable ground it goes straight up, so that a spawn on a slope keeps its horizontal position.
      const bool is_ground = contact->normal.y >= std::max(tolerances_.slope_cosine, 0.5);
      place += (is_ground ? unit_y / contact->normal.y : contact->normal) * (tolerances_.skin - contact->gap);
    }
    return std::nullopt;
  }

  [[nodiscard]] static std::array<SearchRay, 26> search_rays() {
    std::array<SearchRay, 26> rays;
    std::size_t count = 0;
    for (const double y : {1, 0, -1}) {
      for (const double x : {0, 1, -1}) {
        for (const double z : {0, 1, -1}) {
          if (Vec3{x, y, z} != Vec3{}) rays[count++].direction = normalized({x, y, z});
        }
      }
    }
    return rays;
  }

  /// The cheapest tests come first. `reach` is the length of the whole ray.
  [[nodiscard]] bool is_free_along(SearchRay& ray, double distance, double reach) {
    const Vec3 place = start_ + ray.direction * distance;
    if (distance >= ray.room.value_or(infinity) || known_.is_any_inside(mover_.capsule_at(place))) return false;
    if (!ray.room) ray.room = free_distance_towards(start_ + ray.direction * reach);
    return distance < *ray.room && !overlap_at(place) && !is_enclosed_at(place);
  }

  /// Tries 26 directions on ever wider shells.
  [[nodiscard]] std::optional<Vec3> by_searching(double reach) {
    constexpr int shells = 16;
    auto rays = search_rays();
    std::optional<Vec3> best;
    for (int shell = 1; shell <= shells && !best; ++shell) {
      const double distance = reach * shell / shells;
      for (SearchRay& ray : rays) {
        if (!is_free_along(ray, distance, reach)) continue;
        const Vec3 nearer = slid_back(start_ + ray.direction * distance);
        if (!best || distance_to(nearer) + tolerances_.least_move < distance_to(*best)) best = nearer;
      }
    }
    return best;
  }

  /// Slides from a free place towards the start for as long as it stays free.
  [[nodiscard]] Vec3 slid_back(const Vec3& place) {
    const MoverCheckpoint checkpoint = mover_.checkpoint();
    mover_.teleport(place);
    mover_.geometry.gather_for_sweeps(false);
    PlaneSolver planes;
    while (planes.normals().size() < PlaneSolver::capacity) {
      const CapsuleAdvance advance = mover_.advance(Purpose::escape, planes.slide(start_ - mover_.position()));
      if (!advance.hit) break;
      planes.add(advance.hit->normal);
    }
    const Vec3 end = mover_.position();
    mover_.geometry.gather_for_sweeps(true);
    mover_.rewind(checkpoint);
    return end;
  }

  CapsuleMover& mover_;
  const CapsuleTolerances& tolerances_;
  Vec3 start_;
  KnownPoints known_;
};

}  // namespace

// Teleports the capsule to the nearest free place, which may be where it is. It looks no further than the capsule's
// height plus its radius, and never through a wall.
bool depenetrate(CapsuleMover& mover, CapsuleMotion& motion) {
  const Vec3 start = mover.position();
  const auto place = DepenetrationSearch(mover).nearest_free_place();
  if (mover.trace.enabled) {
    mover.trace.notes.push_back({Purpose::escape, place ? Decision::pushed : Decision::refused, mover.to_world(start),
                                 mover.to_world(place.value_or(start))});
  }
  if (!place) return false;
  mover.teleport(*place);
  mover.geometry.set_one_way_reference(mover.capsule());
  if (motion.support && *place != start) motion.support = snap_to_ground(mover);
  return true;
}

}  // namespace surefoot
