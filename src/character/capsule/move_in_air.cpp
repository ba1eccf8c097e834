#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"
#include "character/capsule/capsule_body.hpp"
#include "character/capsule/grounding.hpp"
#include "character/capsule/step_up.hpp"

namespace surefoot {
namespace {

/// A sliding body sinks so little in one tick that a sweep does not meet the slope in every one.
Vec3 slope_still_touched(CapsuleMover& mover) {
  const auto ground = mover.sweep_down(2 * mover.tolerances.touch_gap);
  return ground && !is_walkable(mover.tolerances, ground->contact) ? ground->contact.normal : Vec3{};
}

void slide_velocity(CapsuleMotion& motion, const PlaneSolver& planes) {
  const Vec3 velocity = planes.slide_in_air(motion.velocity, 1);
  set_rise(motion, velocity.y);
  motion.velocity = velocity;
}

/// Takes a body in the air over a step that it could have walked up from the ground below, so that stairs do not stop
/// a jump. Returns what it is then touching.
std::optional<CapsuleSupport> step_up_in_air(CapsuleMover& mover, const ContactPoint& contact, const Vec3& travel) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  if (!(dot(horizontal(travel), contact.normal) < 0) || contact.normal.y < -tolerance::parallel) return std::nullopt;
  // A face that leans is a slope, and is glided along or slid down.
  const bool is_upright = contact.normal.y < tolerance::parallel;
  if (is_walkable(tolerances, contact) ? travel.y <= 0 || !is_sharp(contact) : !contact.on_edge && !is_upright)
    return std::nullopt;
  const MoverCheckpoint start = mover.checkpoint();
  const auto lower = slide_down(mover, contact, tolerances.step_height + tolerances.radius, nullptr);
  mover.rewind(start);
  return lower ? step_up(mover, contact, horizontal(travel), *lower) : std::nullopt;
}

/// For a rising body that a step has lifted. It loses as much upward speed as keeps its apex where it was. Returns
/// false if it has none left.
bool keep_apex(CapsuleMotion& motion, double lift, double gravity, double dt) {
  const double left = square(motion.velocity.y) - 2 * gravity * lift;
  if (motion.travel.y <= 0 || (gravity > 0 && (motion.velocity.y <= 0 || left <= 0))) return false;
  if (gravity == 0) return true;
  motion.travel.y += (std::sqrt(left) - motion.velocity.y) * dt;
  set_rise(motion, std::sqrt(left));
  return true;
}

/// Whether a rising body has come onto walkable ground that goes on rising ahead. A bevel or a stone is only brushed.
bool meets_hillside(CapsuleMover& mover, const ContactPoint& contact, const Vec3& travel) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  if (is_sharp(contact) || contact.normal.y < tolerances.slope_cosine) return false;
  const Vec3 ahead = along_surface(normalized(horizontal(travel)), contact.normal) * (2 * tolerances.radius);
  const FaceSearch search{contact.point + ahead, contact.normal, tolerances.radius / 4, tolerance::gentle_bend};
  return mover.geometry.find_face(mover.capsule(), search) != no_facet;
}

/// Responds to a hit while rising. Its plane is the last in `planes`.
void handle_rising_hit(CapsuleMover& mover, CapsuleMotion& motion, const ContactPoint& contact, const Vec3& travel,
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

/// Responds to a hit while falling. Its plane is the last in `planes`. Returns true if the capsule has landed.
bool handle_falling_hit(CapsuleMover& mover, CapsuleMotion& motion, const ContactPoint& contact, const Vec3& travel,
                        PlaneSolver& planes) {
  if (contact.normal.y > 0) {
    if (const auto support = land_on(mover, contact)) {
      motion.travel = travel;
      land(mover, motion, *support, !is_walkable(mover.tolerances, contact));
      return true;
    }
    motion.slide_normal = contact.normal;
  }
  slide_velocity(motion, planes);
  if (!wedge_of(mover.tolerances, planes, contact)) return false;
  // The planes were hit a skin away. Nearly vertical ones hold the capsule only well below that.
  const auto support = slide_down(mover, contact, mover.tolerances.radius, nullptr);
  if (support) {
    motion.travel = planes.slide_in_air(travel);
    land(mover, motion, *support, false);
  }
  planes.clear();
  return support.has_value();
}

}  // namespace

void land(CapsuleMover& mover, CapsuleMotion& motion, const CapsuleSupport& support, bool settled) {
  const bool was_airborne = !motion.changed_at || length(mover.position() - *motion.changed_at) > mover.tolerances.skin;
  if (was_airborne) {
    // The velocity is that at the tick's end. The body has gained less since its middle, or nothing at its top speed.
    const double gain =
        motion.gravity > 0 ? 2 * (motion.travel.y / mover.dt - motion.velocity.y) * mover.time_left() : 0;
    const double ground_rise = relative_travel_of(mover, motion, support.contact).y / mover.dt;
    mover.report_landing(mover.object_at(support.contact.id), ground_rise - motion.velocity.y - gain);
  }
  motion = {.travel = horizontal(motion.travel),
            .velocity = horizontal(motion.velocity),
            .support = support,
            .settled = settled,
            .changed_at = mover.position(),
            .carrier = motion.carrier,
            .drift = motion.drift};
}

void move_in_air(CapsuleMover& mover, CapsuleMotion& motion) {
  const double gravity = motion.gravity;
  const CapsuleTolerances& tolerances = mover.tolerances;
  const bool was_sliding = motion.slide_normal != Vec3{};
  motion.slide_normal = {};
  PlaneSolver planes;
  for (int hits = 0; hits < max_capsule_hits && mover.time_left() > 0 && mover.has_budget(); ++hits) {
    const Vec3 travel = planes.slide_in_air(motion.travel);
    const Vec3 start = mover.position();
    const CapsuleAdvance advance = mover.advance(Purpose::fly, travel * mover.time_left(), mover.time_left());
    if (!advance.hit) break;
    const ContactPoint& contact = *advance.hit;
    mover.report_contact(contact, travel);
    if (length(mover.position() - start) > tolerances.radius / 2) {
      // The surfaces hit so far are behind, but the speed that was lost to them stays lost.
      motion.travel = travel;
      planes.clear();
      hits = 0;
    }

    const MoverCheckpoint met = mover.checkpoint();
    if (const auto step = step_up_in_air(mover, contact, travel)) {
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
    if (travel.y > 0 && !(gravity > 0 && meets_hillside(mover, contact, travel))) {
      handle_rising_hit(mover, motion, contact, travel, planes);
    } else if (handle_falling_hit(mover, motion, contact, travel, planes)) {
      mover.trace.decide(advance.note, Decision::stood);
      return;
    }
  }
  if (was_sliding && motion.slide_normal == Vec3{}) motion.slide_normal = slope_still_touched(mover);
}

}  // namespace surefoot
