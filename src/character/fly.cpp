#include <algorithm>
#include <numbers>

#include "character/grounding.hpp"
#include "character/motion.hpp"

namespace surefoot {
namespace {

/// Obstacles met in a row without getting any further. The body is then in a corner.
constexpr int most_obstacles = 8;

bool is_ceiling(const Touch& touch) { return touch.normal.y <= -1 / std::numbers::sqrt2; }

/// A sliding body sinks so little in one tick that a sweep does not meet the slope in every one.
Vec3 slope_still_touched(Body& body) {
  const auto landing = body.look_down(2 * body.limits.touch_gap);
  return landing && !is_walkable(body.limits, landing->touch) ? landing->touch.normal : Vec3{};
}

}  // namespace

void land(Body& body, Motion& motion, const Support& support, bool settled) {
  body.report_event(EventType::landed, body.part_of(support.touch).object);
  motion = {horizontal(motion.travel), horizontal(motion.velocity), support, {}, settled};
}

void fly(Body& body, Motion& motion) {
  const Limits& limits = body.limits;
  const bool was_sliding = motion.slide_normal != Vec3{};
  motion.slide_normal = {};
  Planes planes;
  for (int obstacles = 0; obstacles < most_obstacles && body.time_left() > 0 && body.has_budget(); ++obstacles) {
    const Vec3 travel = planes.slide_in_air(motion.travel);
    const Vec3 start = body.position();
    const Advance advance = body.advance(travel * body.time_left(), body.time_left());
    if (!advance.blocker) break;
    const Touch& touch = *advance.blocker;
    body.report_contact(touch, travel);
    if (length(body.position() - start) > limits.radius / 2) {
      // The surfaces met so far are behind, but what they took from the motion stays lost.
      motion.travel = travel;
      planes.clear();
      obstacles = 0;
    }

    const bool rising = travel.y > 0;
    if (!rising && touch.normal.y > 0) {
      if (const auto support = land_on(body, touch)) {
        motion.travel = travel;
        land(body, motion, *support, !is_walkable(limits, touch));
        return;
      }
      motion.slide_normal = touch.normal;
    }
    planes.add(touch.normal);
    if (rising && is_walkable(limits, touch)) {
      // A jump that brushes rising ground glides along it and goes on.
      motion.travel = travel - touch.normal * dot(travel, touch.normal);
      continue;
    }
    if (rising && is_ceiling(touch)) {
      body.report_event(EventType::ceiling, body.part_of(touch).object);
      motion.travel.y = 0;
      motion.velocity.y = std::min(motion.velocity.y, 0.0);
    }
    motion.velocity = planes.slide_in_air(motion.velocity);
    // The planes were met a skin away. Between nearly upright ones, the place where they hold is well below that.
    if (!rising && wedge_of(limits, planes, touch)) {
      if (const auto support = slip_down(body, touch, limits.radius, nullptr)) {
        motion.travel = planes.slide_in_air(travel);
        land(body, motion, *support, false);
        return;
      }
      planes.clear();
    }
  }
  if (was_sliding && motion.slide_normal == Vec3{}) motion.slide_normal = slope_still_touched(body);
}

}  // namespace surefoot
