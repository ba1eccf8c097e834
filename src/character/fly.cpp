#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/tolerances.hpp"
#include "character/climb.hpp"
#include "character/grounding.hpp"
#include "character/motion.hpp"

namespace surefoot {
namespace {

bool is_ceiling(const ContactPoint& touch) { return touch.normal.y <= -1 / std::numbers::sqrt2; }

/// A sliding body sinks so little in one tick that a sweep does not meet the slope in every one.
Vec3 slope_still_touched(Body& body) {
  const auto landing = body.look_down(2 * body.limits.touch_gap);
  return landing && !is_walkable(body.limits, landing->touch) ? landing->touch.normal : Vec3{};
}

void slide_velocity(Motion& motion, const Planes& planes) {
  const Vec3 velocity = planes.follow_in_air(motion.velocity);
  set_rise(motion, velocity.y);
  motion.velocity = velocity;
}

/// Takes a body in the air over a step that it could have walked up from the ground below, so that stairs do not stop
/// a jump. Returns what it is then touching.
std::optional<Support> pass_step(Body& body, const ContactPoint& touch, const Vec3& travel) {
  const Limits& limits = body.limits;
  if (!(dot(horizontal(travel), touch.normal) < 0) || touch.normal.y < -tolerance::parallel) return std::nullopt;
  // A face that leans is a slope, and is glided along or slid down.
  const bool is_upright = touch.normal.y < tolerance::parallel;
  if (is_walkable(limits, touch) ? travel.y <= 0 || !is_sharp(touch) : !touch.on_edge && !is_upright)
    return std::nullopt;
  const Body::Mark start = body.mark();
  const auto lower = slip_down(body, touch, limits.step_height + limits.radius, nullptr);
  body.rewind(start);
  return lower ? climb_step(body, touch, horizontal(travel), *lower) : std::nullopt;
}

/// For a rising body that a step has lifted. It loses as much upward speed as keeps its apex where it was. Returns
/// false if it has none left.
bool keep_apex(Motion& motion, double lift, double gravity, double dt) {
  const double left = square(motion.velocity.y) - 2 * gravity * lift;
  if (motion.travel.y <= 0 || (gravity > 0 && (motion.velocity.y <= 0 || left <= 0))) return false;
  if (gravity == 0) return true;
  motion.travel.y += (std::sqrt(left) - motion.velocity.y) * dt;
  set_rise(motion, std::sqrt(left));
  return true;
}

/// Whether a rising body has come onto walkable ground that goes on rising ahead. A bevel or a stone is only brushed.
bool meets_hillside(Body& body, const ContactPoint& touch, const Vec3& travel) {
  const Limits& limits = body.limits;
  if (is_sharp(touch) || touch.normal.y < limits.slope_cosine) return false;
  const Vec3 ahead = along_surface(normalized(horizontal(travel)), touch.normal) * (2 * limits.radius);
  const FaceSearch search{touch.point + ahead, touch.normal, limits.radius / 4, tolerance::gentle_bend};
  return body.surroundings.find_face(body.upright(), search) != no_facet;
}

/// For a rising body that the last of the planes has stopped.
void rise_past(Body& body, Motion& motion, const ContactPoint& touch, const Vec3& travel, const Planes& planes) {
  if (is_walkable(body.limits, touch)) {
    // A jump that brushes rising ground glides along it and goes on.
    motion.travel = travel - touch.normal * dot(travel, touch.normal);
    return;
  }
  if (is_ceiling(touch)) {
    body.report_event(EventType::ceiling, body.part_of(touch).object);
    motion.travel.y = 0;
    motion.velocity.y = std::min(motion.velocity.y, 0.0);
    motion.jump_speed = 0;
  }
  slide_velocity(motion, planes);
}

/// For a falling body that the last of the planes has stopped. Returns true if it has landed.
bool come_to_rest(Body& body, Motion& motion, const ContactPoint& touch, const Vec3& travel, Planes& planes) {
  if (touch.normal.y > 0) {
    if (const auto support = land_on(body, touch)) {
      motion.travel = travel;
      land(body, motion, *support, !is_walkable(body.limits, touch));
      return true;
    }
    motion.slide_normal = touch.normal;
  }
  slide_velocity(motion, planes);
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
  motion = {.travel = horizontal(motion.travel),
            .velocity = horizontal(motion.velocity),
            .support = support,
            .settled = settled,
            .changed_at = body.position(),
            .carrier = motion.carrier,
            .drift = motion.drift};
}

void fly(Body& body, Motion& motion, double gravity) {
  const Limits& limits = body.limits;
  const bool was_sliding = motion.slide_normal != Vec3{};
  motion.slide_normal = {};
  Planes planes;
  for (int obstacles = 0; obstacles < most_obstacles && body.time_left() > 0 && body.has_budget(); ++obstacles) {
    const Vec3 travel = planes.slide_in_air(motion.travel);
    const Vec3 start = body.position();
    const Advance advance = body.advance(Purpose::fly, travel * body.time_left(), body.time_left());
    if (!advance.blocker) break;
    const ContactPoint& touch = *advance.blocker;
    body.report_contact(touch, travel);
    if (length(body.position() - start) > limits.radius / 2) {
      // The surfaces met so far are behind, but what they took from the motion stays lost.
      motion.travel = travel;
      planes.clear();
      obstacles = 0;
    }

    const Body::Mark met = body.mark();
    if (const auto step = pass_step(body, touch, travel)) {
      body.notebook.decide(advance.note, Decision::climbed);
      motion.travel = travel;
      const double lift = body.position().y - met.position.y - travel.y * (body.time() - met.time);
      if (!keep_apex(motion, lift, gravity, body.dt)) return land(body, motion, *step, true);
      planes.clear();
      obstacles = 0;
      continue;
    }

    planes.add(touch.normal, retreat_speed(body, motion, touch));
    body.notebook.decide(advance.note, travel.y > 0 && is_ceiling(touch) ? Decision::bumped : Decision::slid);
    if (travel.y > 0 && !(gravity > 0 && meets_hillside(body, touch, travel))) {
      rise_past(body, motion, touch, travel, planes);
    } else if (come_to_rest(body, motion, touch, travel, planes)) {
      body.notebook.decide(advance.note, Decision::stood);
      return;
    }
  }
  if (was_sliding && motion.slide_normal == Vec3{}) motion.slide_normal = slope_still_touched(body);
}

}  // namespace surefoot
