#include <algorithm>
#include <numbers>

#include "character/grounding.hpp"
#include "character/motion.hpp"

namespace surefoot {
namespace {

bool is_ceiling(const Touch& touch) { return touch.normal.y <= -1 / std::numbers::sqrt2; }

/// A sliding body sinks so little in one tick that a sweep does not meet the slope in every one.
Vec3 slope_still_touched(Body& body) {
  const auto landing = body.look_down(2 * body.limits.touch_gap);
  return landing && !is_walkable(body.limits, landing->touch) ? landing->touch.normal : Vec3{};
}

/// For a rising body that the last of the planes has stopped.
void rise_past(Body& body, Motion& motion, const Touch& touch, const Vec3& travel, const Planes& planes) {
  if (is_walkable(body.limits, touch)) {
    // A jump that brushes rising ground glides along it and goes on.
    motion.travel = travel - touch.normal * dot(travel, touch.normal);
    return;
  }
  if (is_ceiling(touch)) {
    body.report_event(EventType::ceiling, body.part_of(touch).object);
    motion.travel.y = 0;
    motion.velocity.y = std::min(motion.velocity.y, 0.0);
  }
  motion.velocity = planes.slide_in_air(motion.velocity);
}

/// For a falling body that the last of the planes has stopped. Returns true if it has landed.
bool come_to_rest(Body& body, Motion& motion, const Touch& touch, const Vec3& travel, Planes& planes) {
  if (touch.normal.y > 0) {
    if (const auto support = land_on(body, touch)) {
      motion.travel = travel;
      land(body, motion, *support, !is_walkable(body.limits, touch));
      return true;
    }
    motion.slide_normal = touch.normal;
  }
  motion.velocity = planes.slide_in_air(motion.velocity);
  if (!wedge_of(body.limits, planes, touch)) return false;
  // The planes were met a skin away. Between nearly upright ones, the place where they hold is well below that.
  const auto support = slip_down(body, touch, body.limits.radius, nullptr);
  if (support) {
    motion.travel = planes.slide_in_air(travel);
    land(body, motion, *support, false);
  }
  planes.clear();
  return support.has_value();
}

}  // namespace

void land(Body& body, Motion& motion, const Support& support, bool settled) {
  const bool has_flown = !motion.changed_at || length(body.position() - *motion.changed_at) > body.limits.skin;
  if (has_flown) body.report_event(EventType::landed, body.part_of(support.touch).object);
  motion = {horizontal(motion.travel), horizontal(motion.velocity), support, {}, settled, body.position()};
}

void fly(Body& body, Motion& motion) {
  const Limits& limits = body.limits;
  const bool was_sliding = motion.slide_normal != Vec3{};
  motion.slide_normal = {};
  Planes planes;
  for (int obstacles = 0; obstacles < most_obstacles && body.time_left() > 0 && body.has_budget(); ++obstacles) {
    const Vec3 travel = planes.slide_in_air(motion.travel);
    const Vec3 start = body.position();
    const Advance advance = body.advance(Purpose::fly, travel * body.time_left(), body.time_left());
    if (!advance.blocker) break;
    const Touch& touch = *advance.blocker;
    body.report_contact(touch, travel);
    if (length(body.position() - start) > limits.radius / 2) {
      // The surfaces met so far are behind, but what they took from the motion stays lost.
      motion.travel = travel;
      planes.clear();
      obstacles = 0;
    }

    planes.add(touch.normal);
    body.notebook.decide(advance.note, travel.y > 0 && is_ceiling(touch) ? Decision::bumped : Decision::slid);
    if (travel.y > 0) {
      rise_past(body, motion, touch, travel, planes);
    } else if (come_to_rest(body, motion, touch, travel, planes)) {
      body.notebook.decide(advance.note, Decision::stood);
      return;
    }
  }
  if (was_sliding && motion.slide_normal == Vec3{}) motion.slide_normal = slope_still_touched(body);
}

}  // namespace surefoot
