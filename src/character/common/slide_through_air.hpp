#pragma once

#include <algorithm>
#include <cmath>

#include "character/common/body_motion.hpp"
#include "character/common/plane_solver.hpp"

// Collide and slide through the air, for either body. `Rules` answers what depends on the body's shape:
//
//   step_up(mover, contact, travel)   takes the body over a step that it could have walked up from the ground below, so
//                                     that stairs do not stop a jump, and returns what it then touches
//   meets_hillside(mover, contact, travel)   whether a rising body has come onto walkable ground that goes on rising
//   land_on(mover, contact)           what holds a body that has fallen onto something, if anything does
//   land_in_wedge(mover, motion, planes, contact, travel)   lands it between steep faces, and returns whether it did
//   slope_still_touched(mover)        the normal of a steep face that is just under the body, or zero

namespace surefoot {

inline void slide_velocity(BodyMotion& motion, const PlaneSolver& planes) {
  const Vec3 velocity = planes.slide_in_air(motion.velocity, 1);
  set_rise(motion, velocity.y);
  motion.velocity = velocity;
}

/// For a rising body that a step has lifted. It loses as much upward speed as keeps its apex where it was. Returns
/// false if it has none left.
inline bool keep_apex(BodyMotion& motion, double lift, double gravity, double dt) {
  const double left = square(motion.velocity.y) - 2 * gravity * lift;
  if (motion.travel.y <= 0 || (gravity > 0 && (motion.velocity.y <= 0 || left <= 0))) return false;
  if (gravity == 0) return true;
  motion.travel.y += (std::sqrt(left) - motion.velocity.y) * dt;
  set_rise(motion, std::sqrt(left));
  return true;
}

/// Responds to a hit while rising. Its plane is the last in `planes`.
template <class Mover, class ContactType>
void handle_rising_hit(Mover& mover, BodyMotion& motion, const ContactType& contact, const Vec3& travel,
                       const PlaneSolver& planes) {
  if (is_walkable(mover.tolerances, contact)) {
    // A jump that brushes rising ground glides along it and goes on.
    motion.travel = travel - contact.normal * dot(travel, contact.normal);
    return;
  }
  if (is_ceiling(contact.normal)) {
    mover.report_event(EventType::ceiling, mover.object_at(contact.id));
    motion.travel.y = 0;
    motion.velocity.y = std::min(motion.velocity.y, 0.0);
    motion.jump_speed = 0;
  }
  slide_velocity(motion, planes);
}

/// Responds to a hit while falling. Its plane is the last in `planes`. Returns true if the body has landed.
template <class Rules, class Mover, class ContactType>
bool handle_falling_hit(Mover& mover, typename Mover::Motion& motion, const ContactType& contact, const Vec3& travel,
                        PlaneSolver& planes) {
  if (contact.normal.y > 0) {
    if (const auto support = Rules::land_on(mover, contact)) {
      motion.travel = travel;
      land(mover, motion, *support, !is_walkable(mover.tolerances, contact));
      return true;
    }
    motion.slide_normal = contact.normal;
  }
  slide_velocity(motion, planes);
  return Rules::land_in_wedge(mover, motion, planes, contact, travel);
}

/// Goes on until the tick ends or the body lands. `size` is what the body's tolerances are shares of.
template <class Rules, class Mover>
void slide_through_air(Mover& mover, typename Mover::Motion& motion, double size, int max_hits) {
  const double gravity = motion.gravity;
  const bool was_sliding = motion.slide_normal != Vec3{};
  motion.slide_normal = {};
  PlaneSolver planes;
  for (int hits = 0; hits < max_hits && mover.time_left() > 0 && mover.has_budget(); ++hits) {
    const Vec3 travel = planes.slide_in_air(motion.travel);
    const Vec3 start = mover.position();
    const auto advance = mover.advance(Purpose::fly, travel * mover.time_left(), mover.time_left());
    if (!advance.hit) break;
    const auto& contact = *advance.hit;
    mover.report_contact(contact, travel);
    if (length(mover.position() - start) > size / 2) {
      // The surfaces hit so far are behind, but the speed that was lost to them stays lost.
      motion.travel = travel;
      planes.clear();
      hits = 0;
    }

    const MoverCheckpoint met = mover.checkpoint();
    if (const auto step = Rules::step_up(mover, contact, travel)) {
      mover.trace.decide(advance.note, Decision::climbed);
      motion.travel = travel;
      const double lift = mover.position().y - met.position.y - travel.y * (mover.time() - met.time);
      mover.rise_over_steps += lift;
      if (!keep_apex(motion, lift, gravity, mover.dt)) return land(mover, motion, *step, true);
      planes.clear();
      hits = 0;
      continue;
    }

    planes.add(contact.normal, retreat_speed(mover, motion, contact));
    mover.trace.decide(advance.note, travel.y > 0 && is_ceiling(contact.normal) ? Decision::bumped : Decision::slid);
    if (travel.y > 0 && !(gravity > 0 && Rules::meets_hillside(mover, contact, travel))) {
      handle_rising_hit(mover, motion, contact, travel, planes);
    } else if (handle_falling_hit<Rules>(mover, motion, contact, travel, planes)) {
      mover.trace.decide(advance.note, Decision::stood);
      return;
    }
  }
  if (was_sliding && motion.slide_normal == Vec3{}) motion.slide_normal = Rules::slope_still_touched(mover);
}

}  // namespace surefoot
