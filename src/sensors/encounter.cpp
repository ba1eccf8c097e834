#include "sensors/encounter.hpp"

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "sensors/arc_gauge.hpp"
#include "sensors/box_gauge.hpp"
#include "sensors/solid_gauge.hpp"

namespace surefoot {

bool is_hit_shape(const Capsule& hit_shape) {
  return is_usable(hit_shape) && hit_shape.radius >= tolerance::smallest_size;
}

bool is_hit_shape(const Box& hit_box) {
  return is_usable(hit_box.center) && is_usable(hit_box.size) && -largest(-hit_box.size) >= tolerance::smallest_size &&
         is_finite(matrix_of(hit_box.rotation) * splat(1));
}

template <class Ask>
auto Encounter::search(double margin, Instant from, Instant to, const Ask& ask) const {
  if (form_.arc) return ask(GapSearch(ArcGauge(move_, *form_.arc, margin), from, to));
  if (move_.has_box()) return ask(GapSearch(BoxGauge(move_, form_), from, to));
  return ask(GapSearch(SolidGauge(move_, form_), from, to));
}

double Encounter::exit_margin() const { return tolerance::exit_margin * move_.size(); }

std::optional<Instant> Encounter::first_within(double band, Instant from, Instant to) const {
  return search(0, from, to, [&](auto gaps) { return gaps.first_under(band); });
}

std::optional<Instant> Encounter::first_outside(Instant from) const {
  return search(exit_margin(), from, last_instant, [&](auto gaps) { return gaps.first_over(exit_margin()); });
}

std::optional<Instant> Encounter::first_past(double band, Instant from) const {
  if (!form_.arc)
    return search(0, from, last_instant, [&](auto gaps) { return gaps.first_over(band + exit_margin()); });
  // At any height or angle within the arc's depth, the body may yet come down on it. No height is over the radius.
  const Arc ring{form_.arc->tunnel_radius, 360, form_.arc->tube, 0};
  return GapSearch(ArcGauge(move_, ring, exit_margin()), from, last_instant).first_over(2 * ring.tunnel_radius);
}

double Encounter::least_gap(double limit, Instant from, Instant to) const {
  return search(0, from, to, [&](auto gaps) { return gaps.least(limit); });
}

}  // namespace surefoot
