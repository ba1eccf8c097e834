#include "character/support.hpp"

#include <algorithm>
#include <utility>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

const Vec3& flatter(const Vec3& a, const Vec3& b) { return b.y > a.y ? b : a; }

/// The least upward part of a walkable touch's normal.
double least_cosine(const Limits& limits, const ContactPoint& touch) {
  // A body with a low slope limit must still be able to stand on the edges of level stairs.
  const bool is_on_tread = touch.face_normal.y >= limits.slope_cosine;
  return is_on_tread ? std::min(limits.slope_cosine, tread_edge_cosine) : limits.slope_cosine;
}

/// Whether a slip from one sharp edge has come to a lower one, which is only a little too steep to stand on.
bool is_next_stair(const Limits& limits, const ContactPoint& last, const ContactPoint& touch) {
  constexpr double a_little = 1.0 / 8;
  return is_sharp(last) && is_sharp(touch) && touch.point.y < last.point.y - limits.touch_gap &&
         touch.normal.y > least_cosine(limits, touch) - a_little;
}

}  // namespace

bool is_walkable(const Limits& limits, const ContactPoint& touch) {
  return touch.normal.y >= least_cosine(limits, touch);
}

bool is_underfoot(const Limits& limits, const Support& support) {
  const double least = limits.slope_cosine / 2;
  return support.surface_normal.y > least && (support.perched || support.touch.normal.y > least);
}

bool is_sharp(const ContactPoint& touch) {
  return touch.on_edge && dot(touch.normal, touch.face_normal) < tolerance::gentle_bend;
}

bool is_footing(const Limits& limits, const ContactPoint& touch, const Support* from) {
  if (!is_walkable(limits, touch)) {
    // The touch on an edge turns a little as the body regains its skin, which must not cost it that footing.
    return from != nullptr && !from->perched && from->is_on_edge_of(touch, limits) &&
           touch.normal.y >= least_cosine(limits, touch) - tolerance::skin;
  }
  // A round foot would roll over any low edge, even one that is higher than the step height.
  if (from == nullptr || !is_sharp(touch) || from->height_of(touch.point) <= limits.step_height) return true;
  // The edge that is already stood on is no obstacle, whichever way it runs.
  return !from->perched && dot(touch.point - from->touch.point, from->touch.normal) <= limits.skin / 4;
}

std::optional<SurfaceBelow> ground_below(Body& body) {
  const Limits& limits = body.limits;
  // On a slope the round foot holds the position off the ground below it, and that is not a step.
  const double deepest = std::max(limits.step_height, limits.radius / limits.slope_cosine - limits.radius);
  SurfaceBelow below =
      body.surroundings.below(body.upright(), limits.radius + deepest + limits.skin / limits.slope_cosine);
  if (below.depth == infinity) return std::nullopt;
  below.depth -= limits.radius;
  return below;
}

Support footing_on(Body& body, const ContactPoint& touch) {
  if (!is_sharp(touch)) return {touch, touch.point, flatter(touch.normal, touch.face_normal)};
  // An edge has no slope of its own. The ground under the feet tells a stair from the crest of a ramp.
  const auto below = ground_below(body);
  const bool level = !below || touch.normal.y < body.limits.slope_cosine;
  return {touch, touch.point, level ? unit_y : flatter(touch.normal, below->normal)};
}

std::optional<Support> wedge_of(const Limits& limits, const Planes& planes, const ContactPoint& touch) {
  if (planes.normals().size() < 2) return std::nullopt;
  const Vec3 slip = planes.slide(-unit_y);
  if (length(slip) > limits.slope_sine) return std::nullopt;
  Support wedge{touch, touch.point, normalized(slip + unit_y), false, true};
  wedge.touch.normal = wedge.touch.face_normal = wedge.surface_normal;
  wedge.touch.on_edge = false;
  return wedge;
}

std::optional<Support> slip_down(Body& body, const ContactPoint& steep, double depth, const Support* from) {
  constexpr int most_legs = 32;
  const Limits& limits = body.limits;
  const double bottom = body.position().y - depth;
  Planes planes;
  planes.add(steep.normal);
  ContactPoint lowest = steep;
  // Short legs along a tangent, with straight drops between them, keep close to a round edge.
  const double usual_leg = limits.radius / 4;
  double longest_leg = usual_leg;
  ContactPoint last = steep;
  Body::Mark at_last = body.mark();
  for (int leg = 0; leg < most_legs; ++leg) {
    const double depth_left = body.position().y - bottom;
    if (depth_left < limits.least_move) break;
    const Vec3 direction = normalized(planes.slide(-unit_y));
    if (!(direction.y < 0)) break;
    const double distance = planes.empty() ? depth_left : std::min(depth_left / -direction.y, longest_leg);
    const Advance advance = body.advance(Purpose::ground, direction * distance);
    if (!advance.blocker || distance * advance.share > limits.touch_gap) planes.clear();
    if (!advance.blocker) continue;
    const ContactPoint& touch = *advance.blocker;
    if (is_footing(limits, touch, from)) return footing_on(body, touch);
    if (is_next_stair(limits, last, touch) && std::exchange(longest_leg, usual_leg) == usual_leg) {
      // The leg may have passed over a narrow footing in the hollow between the two edges. Shorter ones try again.
      longest_leg = usual_leg / 4;
      body.rewind(at_last);
      planes.clear();
      planes.add(last.normal);
      continue;
    }
    last = touch;
    at_last = body.mark();
    if (planes.empty() || touch.point.y < lowest.point.y) lowest = touch;
    planes.add(touch.normal);
    if (const auto wedge = wedge_of(limits, planes, lowest)) return wedge;
  }
  return std::nullopt;
}

}  // namespace surefoot
