#include "character/grounding.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"
#include "character/climb.hpp"

namespace surefoot {
namespace {

/// Deep enough to find any ground that is a step down. What is found is then judged by where it is touched.
double search_depth(const Limits& limits) { return limits.step_height + limits.radius; }

/// A wide foot passes from an edge to the floor without touching the stair between them. This looks for that stair.
bool has_stair_between(Body& body, const ContactPoint& edge, const Support& lower) {
  const Limits& limits = body.limits;
  const double drop = edge.point.y - lower.base.y;
  const double leeway = limits.step_height - drop / 2;
  // The body itself comes down by no more than a step.
  const double hang = limits.radius * (1 - edge.normal.y);
  if (!edge.on_edge || leeway < 0 || drop - hang > limits.step_height) return false;
  const Vec3 middle = edge.point + normalized(horizontal(edge.normal)) * limits.touch_gap - unit_y * (drop / 2);
  return body.surroundings.find_face(body.upright(), {middle, unit_y, leeway, limits.slope_cosine}) != no_facet;
}

/// Over a crest the new ground is far below the old plane, but its own plane passes above the old footing.
bool is_step_down(Body& body, const Support& from, const Support& to) {
  const Limits& limits = body.limits;
  return std::min(-from.height_of(to.base), to.height_of(from.base)) <= limits.step_height + limits.skin ||
         has_stair_between(body, from.touch, to);
}

bool is_near(const Body& body, const Body::Mark& mark) {
  return length_squared(body.position() - mark.position) <= square(body.limits.touch_gap);
}

/// A body that is at rest on the ground keeps its place, so that rounding never makes it tremble or creep.
void settle(Body& body, const Landing& landing, bool has_moved) {
  if (has_moved || std::abs(landing.drop) > body.limits.radius * tolerance::idle_slack) body.settle(landing);
}

/// A perch on an edge stays good while the footing that it was reached from is still beside it. Looking for that
/// footing afresh could miss a narrow one, and the body would fall and climb back by turns.
std::optional<Support> keep_perch(Body& body, const ContactPoint& touch, const Support& from) {
  const Limits& limits = body.limits;
  if (!from.perched || !from.is_on_edge_of(touch, limits)) return std::nullopt;
  Support perch = from.perched_on(touch);
  perch.base += touch.point - from.touch.point;
  perch.base.y -= from.height_of(perch.base);
  // The footing may be the very edge of a tread, so its face is sought a little further in.
  const Vec3 inward = normalized(horizontal(touch.point - perch.base)) * (limits.skin / 2);
  const FaceSearch search{perch.base + inward, unit_y, limits.skin, limits.slope_cosine};
  return body.surroundings.find_face(body.upright(), search) != no_facet ? std::optional(perch) : std::nullopt;
}

std::optional<Support> support_by_steep_ground(Body& body, Landing landing, const Support& from, bool has_moved) {
  const Limits& limits = body.limits;
  if (const auto perch = keep_perch(body, landing.touch, from)) {
    settle(body, landing, has_moved);
    return perch;
  }
  const Body::Mark above = body.mark();
  const auto slip = [&] {
    // Rising to the skin of a steep surface would ratchet a slow body up it.
    body.settle({landing.touch, std::max(landing.drop, 0.0)});
    return slip_down(body, landing.touch, search_depth(limits) - landing.drop, &from);
  };
  const auto lower = slip();
  if (!lower || !is_step_down(body, from, *lower)) return std::nullopt;
  // A body that is walking off an edge goes round it at its own pace. Slipping the last of the way would be a lurch.
  const bool rounds_edge = has_moved && from.is_on_edge_of(landing.touch, limits) && !lower->wedged &&
                           lower->base.y < landing.touch.point.y - limits.skin;
  if (!from.perched && is_near(body, above) && !rounds_edge) {
    if (!has_moved && length(body.position() - above.position) <= limits.radius * tolerance::idle_slack)
      body.rewind(above);
    return lower;
  }
  body.rewind(above);
  settle(body, landing, has_moved);
  // A touch that is no higher than the last is on the way down from it to the lower footing.
  const bool is_no_higher = landing.touch.point.y <= from.touch.point.y + limits.skin / 4;
  // The plane of a footing on a stone slopes away where the ground does not.
  const Vec3& point = landing.touch.point;
  const bool is_low = std::min(lower->height_of(point), point.y - lower->base.y) <= limits.step_height ||
                      has_stair_between(body, landing.touch, *lower);
  const bool is_known_step = is_low && (is_no_higher || from.is_on_edge_of(landing.touch, limits));
  if (is_known_step || leads_to_footing(body, landing.touch, *lower)) return lower->perched_on(landing.touch);
  body.rewind(above);
  // A body that is crossing the side of a stone keeps to it, though it may not rise any further.
  if (from.perched && is_low) {
    body.settle({landing.touch, std::max(landing.drop, 0.0)});
    return lower->perched_on(landing.touch);
  }
  return slip();
}

}  // namespace

bool keep_to_plane(Body& body, Support& support) {
  const Limits& limits = body.limits;
  ContactPoint& touch = support.touch;
  if (touch.on_edge || support.wedged || support.perched || touch.normal.y < limits.slope_cosine) return false;
  const Vec3 point = body.upright().base - touch.normal * (limits.radius + limits.skin);
  const FacetId id =
      body.surroundings.find_face(body.upright(), {point, touch.normal, limits.least_move, 1 - tolerance::unit_length});
  if (id == no_facet) return false;
  touch.gap = limits.skin;
  touch.id = id;
  touch.point = support.base = point;
  touch.face_normal = support.surface_normal = touch.normal;
  body.note(Purpose::ground, touch, Decision::stood);
  return true;
}

std::optional<Support> regain_ground(Body& body, const Support& from, const Vec3& stride) {
  if (Support same = from; keep_to_plane(body, same)) return same;
  return seek_ground(body, from, stride);
}

std::optional<Support> seek_ground(Body& body, const Support& from, const Vec3& stride) {
  const bool has_moved = stride != Vec3{};
  const Limits& limits = body.limits;
  const Body::Mark start = body.mark();
  const auto landing = body.look_down(search_depth(limits));
  if (!landing) return std::nullopt;
  std::optional<Support> found;
  if (is_footing(limits, landing->touch, &from)) {
    settle(body, *landing, has_moved);
    found = footing_on(body, landing->touch);
    if (!is_step_down(body, from, *found)) found.reset();
  } else {
    found = support_by_steep_ground(body, *landing, from, has_moved);
    // Slipping takes no time, so it may not add distance. A longer way down is a fall.
    const Vec3 whole = horizontal(stride + body.position() - start.position);
    if (length(whole) > length(horizontal(stride)) + limits.touch_gap) found.reset();
  }
  const bool is_steep = !found && !is_walkable(limits, landing->touch);
  body.notebook.decide(landing->note, found ? Decision::stood : is_steep ? Decision::too_steep : Decision::too_far);
  if (!found) body.rewind(start);
  return found;
}

std::optional<Support> land_on(Body& body, const ContactPoint& touch) {
  const Limits& limits = body.limits;
  if (is_walkable(limits, touch)) return footing_on(body, touch);
  const Body::Mark start = body.mark();
  // A face is slid down, unless it is one side of a wedge; a blocked move stops up to `touch_gap` short of the others.
  // An edge may be that of a stair, on which the body stays where it lands.
  const auto lower = slip_down(body, touch, touch.on_edge ? search_depth(limits) : 4 * limits.touch_gap, nullptr);
  const Vec3 slipped = body.position() - start.position;
  if (lower && length(horizontal(slipped)) <= limits.touch_gap && -slipped.y <= 5 * limits.touch_gap) return lower;
  body.rewind(start);
  if (lower && touch.on_edge && leads_to_footing(body, touch, *lower)) return lower->perched_on(touch);
  return std::nullopt;
}

std::optional<Support> touch_down(Body& body) {
  const Body::Mark start = body.mark();
  const auto landing = body.look_down(body.limits.touch_gap);
  if (!landing) return std::nullopt;
  body.settle(*landing);
  const auto found = land_on(body, landing->touch);
  body.notebook.decide(landing->note, found ? Decision::stood : Decision::too_steep);
  if (!found) body.rewind(start);
  return found;
}

}  // namespace surefoot
