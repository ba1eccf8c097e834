#include "sensors/toi_query.hpp"

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "sensors/arc_distance.hpp"
#include "sensors/box_distance.hpp"
#include "sensors/capsule_distance.hpp"
#include "sensors/hull_distance.hpp"

namespace surefoot {

bool is_hit_shape(const Capsule& hit_shape) {
  return is_usable(hit_shape) && hit_shape.radius >= tolerance::smallest_size;
}

bool is_hit_shape(const Box& hit_box) {
  return is_usable(hit_box.center) && is_usable(hit_box.size) && smallest(hit_box.size) >= tolerance::smallest_size &&
         is_finite(matrix_of(hit_box.rotation) * splat(1));
}

template <class Query>
auto ToiQuery::search(double margin, Instant from, Instant to, const Query& query) const {
  switch (collider_.kind) {
    case SensorCollider::Kind::arc:
      return query(GapBisection(ArcDistance(move_, collider_.arc, margin), from, to));
    case SensorCollider::Kind::hull:
      return query(GapBisection(HullDistance(move_, collider_), from, to));
    case SensorCollider::Kind::rounded_box:
      break;
  }
  if (move_.has_box()) return query(GapBisection(BoxDistance(move_, collider_), from, to));
  return query(GapBisection(CapsuleDistance(move_, collider_), from, to));
}

double ToiQuery::exit_margin() const { return tolerance::exit_margin * move_.size(); }

std::optional<Instant> ToiQuery::first_within(double band, Instant from, Instant to) const {
  return search(0, from, to, [&](auto gaps) { return gaps.first_under(band); });
}

std::optional<Instant> ToiQuery::first_outside(Instant from) const {
  return search(exit_margin(), from, last_instant, [&](auto gaps) { return gaps.first_over(exit_margin()); });
}

std::optional<Instant> ToiQuery::first_past(double band, Instant from) const {
  if (collider_.kind != SensorCollider::Kind::arc) {
    return search(0, from, last_instant, [&](auto gaps) { return gaps.first_over(band + exit_margin()); });
  }
  // Anywhere within the arc's depth the body may yet come down on it, so the test is against a whole ring. Within that
  // depth the gap is at most the radius.
  const Arc ring{collider_.arc.tunnel_radius, 360, collider_.arc.tube, 0};
  return GapBisection(ArcDistance(move_, ring, exit_margin()), from, last_instant).first_over(2 * ring.tunnel_radius);
}

double ToiQuery::least_gap(double limit, Instant from, Instant to) const {
  return search(0, from, to, [&](auto gaps) { return gaps.least(limit); });
}

}  // namespace surefoot
