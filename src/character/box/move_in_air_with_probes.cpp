#include <cmath>

#include "character/box/box_body.hpp"
#include "character/common/collide_and_slide.hpp"
#include "character/common/plane_solver.hpp"

namespace surefoot {
namespace {

/// Slides along the level's walls and up its slopes. Hitting a box object cancels the whole move.
void move_horizontally(BoxMover& mover, const Vec3& wish, double duration) {
  const MoverCheckpoint start = mover.checkpoint();
  PlaneSolver walls;
  Vec3 slope = unit_y;
  const auto clip = [&] { return tilted_into(walls.slide_on_ground(wish, slope), slope); };
  const auto respond = [&](const BoxAdvance& advance, const Vec3& move, double /*left*/) {
    const BoxContact& hit = *advance.hit;
    if (hit.is_box_object()) mover.rewind({start.position, mover.time(), start.legs, mover.trace.count()});
    mover.report_contact(hit, move);
    if (hit.is_box_object()) {
      mover.decide(hit, Decision::refused);
    } else if (mover.tolerances.is_walkable(hit.normal)) {
      mover.decide(hit, Decision::climbed);
      slope = hit.normal;
    } else {
      mover.decide(hit, Decision::slid);
      walls.add(hit.normal);
    }
    return !hit.is_box_object();
  };
  collide_and_slide(mover, Purpose::fly, duration, max_box_hits, clip, respond);
  mover.wait_until(start.time + duration);
}

/// Rises or falls, and slides along what is too steep to stop it.
void move_vertically(BoxMover& mover, BoxMotion& motion, double duration) {
  const double rise = motion.travel.y;
  const double end = mover.time() + duration;
  PlaneSolver faces;
  const auto clip = [&] { return faces.slide({0, rise, 0}); };
  const auto respond = [&](const BoxAdvance& advance, const Vec3& move, double /*left*/) {
    const BoxContact& hit = *advance.hit;
    mover.report_contact(hit, move);
    mover.decide(hit, Decision::slid);
    faces.add(hit.normal);
    if (rise < 0) {
      motion.support = rest_on(mover, hit);
    } else if (is_ceiling(hit.normal) || faces.slide(unit_y).y < 0.5) {
      mover.decide(hit, Decision::bumped);
      mover.report_event(EventType::ceiling, mover.object_at(hit.id));
      motion.hit_ceiling = true;
    }
    return !motion.support && !motion.hit_ceiling;
  };
  collide_and_slide(mover, Purpose::fly, duration, max_box_hits, clip, respond);
  if (!motion.support) mover.wait_until(end);
}

/// A rising box goes up first and a falling one goes down last, so that both clear a ledge if they can.
void move_by_axes(BoxMover& mover, BoxMotion& motion) {
  const Vec3 level = horizontal(motion.travel);
  const double vertical = std::abs(motion.travel.y);
  const double vertical_time = mover.time_left() * vertical / (vertical + length(level));
  if (motion.travel.y <= 0) {
    move_horizontally(mover, level, mover.time_left() - vertical_time);
    move_vertically(mover, motion, mover.time_left());
  } else {
    move_vertically(mover, motion, vertical_time);
    move_horizontally(mover, level, mover.time_left());
  }
}

}  // namespace

void move_in_air_with_probes(BoxMover& mover, BoxMotion& motion) {
  const Vec3& move = motion.travel;
  const MoverCheckpoint start = mover.checkpoint();
  const bool is_diagonal = move.y != 0 && horizontal(move) != Vec3{};
  if (move != Vec3{} && (!is_diagonal || mover.advance(Purpose::fly, move, mover.time_left()).hit)) {
    mover.rewind(start);
    move_by_axes(mover, motion);
  }
  // A fall that ends exactly on the ground has hit nothing on its way.
  if (!motion.support && move.y <= 0) motion.support = snap_to_ground(mover, mover.tolerances.lip, std::nullopt);
  motion.landed = motion.support.has_value();
  if (!motion.landed) return;
  const RigidMotion* ground = mover.world.motion_of(motion.support->object);
  const double ground_rise = ground != nullptr ? mover.velocity_to_local(mover.ground_velocity(*ground, 1)).y : 0;
  mover.report_landing(motion.support->object, (ground_rise - move.y) * mover.rate);
}

}  // namespace surefoot
