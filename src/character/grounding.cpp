#include "character/grounding.hpp"

#include <algorithm>
#include <cmath>

#include "character/climb.hpp"
#include "math/tolerances.hpp"

namespace surefoot {
namespace {

/// Deep enough to find any ground that is a step down. What is found is then judged by where it is touched.
double search_depth(const Limits& limits) { return limits.step_height + limits.radius; }

/// Over a crest the new ground is far below the old plane, but its own plane passes above the old footing.
bool is_step_down(const Limits& limits, const Support& from, const Support& to) {
  return std::min(-from.height_of(to.base), to.height_of(from.base)) <= limits.step_height + limits.skin;
}

bool is_near(const Body& body, const Body::Mark& mark) {
  return length_squared(body.position() - mark.position) <= square(body.limits.touch_gap);
}

/// A body that is at rest on the ground keeps its place, so that rounding never makes it tremble or creep.
void settle(Body& body, const Landing& landing, bool has_moved) {
  if (has_moved || std::abs(landing.drop) > body.limits.radius * tolerance::idle_slack) body.settle(landing);
}

std::optional<Support> support_by_steep_ground(Body& body, Landing landing, const Support& from, bool has_moved) {
  const Limits& limits = body.limits;
  const Body::Mark above = body.mark();
  const auto slip = [&] {
    // Rising to the skin of a steep surface would ratchet a slow body up it.
    body.settle({landing.touch, std::max(landing.drop, 0.0)});
    return slip_down(body, landing.touch, search_depth(limits) - landing.drop, &from);
  };
  const auto lower = slip();
  if (!lower || !is_step_down(limits, from, *lower)) return std::nullopt;
  if (!from.perched && is_near(body, above)) {
    if (!has_moved && length(body.position() - above.position) <= limits.radius * tolerance::idle_slack)
      body.rewind(above);
    return lower;
  }
  body.rewind(above);
  settle(body, landing, has_moved);
  // A perch that was proved stays good while the body goes no higher.
  const bool is_no_higher = from.perched && landing.touch.point.y <= from.touch.point.y + limits.skin / 4;
  const bool is_known_step = (is_no_higher || from.is_on_edge_of(landing.touch, limits)) &&
                             lower->height_of(landing.touch.point) <= limits.step_height;
  if (is_known_step || leads_to_footing(body, landing.touch, *lower)) return lower->perched_on(landing.touch);
  body.rewind(above);
  return slip();
}

}  // namespace

bool keep_to_plane(Body& body, Support& support) {
  const Limits& limits = body.limits;
  Touch& touch = support.touch;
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
    if (!is_step_down(limits, from, *found)) found.reset();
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

std::optional<Support> land_on(Body& body, const Touch& touch) {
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
