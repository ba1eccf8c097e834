#include <cmath>
#include <numbers>

#include "character/box/motion.hpp"
#include "character/common/plane_solver.hpp"

namespace surefoot::probes {
namespace {

bool is_ceiling(const BoxContact& hit) { return hit.normal().y <= -1 / std::numbers::sqrt2; }

/// Slides along the level's walls and up its slopes. An object refuses the whole of it.
void move_level(BoxMover& mover, const Vec3& move, double duration) {
  const BoxMover::Checkpoint start = mover.checkpoint();
  PlaneSolver walls;
  Vec3 slope = unit_y;
  double left = 1;
  for (int hits = 0; hits < max_hits && left > 0; ++hits) {
    const Vec3 way = tilted(walls.slide_on_ground(move, slope), slope);
    const auto [share, hit] = mover.advance(way * left, duration * left, SolidSet::all, Purpose::fly);
    if (!hit) break;
    if (hit->is_box_object()) mover.rewind({start.position, mover.time(), start.legs, mover.trace.count()});
    mover.report_contact(*hit, way);
    if (hit->is_box_object()) {
      mover.decide(*hit, Decision::refused);
      break;
    }
    left *= 1 - share;
    const bool is_slope = mover.tolerances.is_walkable(hit->normal());
    mover.decide(*hit, is_slope ? Decision::climbed : Decision::slid);
    if (is_slope) {
      slope = hit->normal();
    } else {
      walls.add(hit->normal());
    }
  }
  mover.wait_until(start.time + duration);
}

/// Rises or falls, and slides along what is too steep to stop it.
Flight move_vertically(BoxMover& mover, double rise, double duration) {
  const double end = mover.time() + duration;
  Flight flight;
  PlaneSolver faces;
  double left = 1;
  for (int hits = 0; hits < max_hits && left > 0; ++hits) {
    const Vec3 way = faces.slide({0, rise, 0});
    const auto [share, hit] = mover.advance(way * left, duration * left, SolidSet::all, Purpose::fly);
    if (!hit) break;
    left *= 1 - share;
    mover.report_contact(*hit, way);
    mover.decide(*hit, Decision::slid);
    faces.add(hit->normal());
    if (rise < 0) {
      flight.landing = rest_on(mover, *hit);
      if (flight.landing) return flight;
    } else if (is_ceiling(*hit) || faces.slide(unit_y).y < 0.5) {
      mover.decide(*hit, Decision::bumped);
      mover.report_event(EventType::ceiling, mover.object_of(*hit));
      flight.met_ceiling = true;
      break;
    }
  }
  mover.wait_until(end);
  return flight;
}

Flight move_by_axes(BoxMover& mover, const Vec3& move) {
  const Vec3 level = horizontal(move);
  const double vertical_time = mover.time_left() * std::abs(move.y) / (std::abs(move.y) + length(level));
  if (move.y <= 0) {
    move_level(mover, level, mover.time_left() - vertical_time);
    return move_vertically(mover, move.y, mover.time_left());
  }
  const Flight flight = move_vertically(mover, move.y, vertical_time);
  move_level(mover, level, mover.time_left());
  return flight;
}

}  // namespace

Flight move_in_air(BoxMover& mover, const Vec3& move) {
  const BoxMover::Checkpoint start = mover.checkpoint();
  const bool is_diagonal = move.y != 0 && horizontal(move) != Vec3{};
  Flight flight;
  if (move != Vec3{} && (!is_diagonal || mover.advance(move, mover.time_left(), SolidSet::all, Purpose::fly).hit)) {
    mover.rewind(start);
    flight = move_by_axes(mover, move);
  }
  // A fall that ends exactly on the ground has met nothing on its way.
  if (!flight.landing && move.y <= 0) flight.landing = snap_to_ground(mover, mover.tolerances.lip, std::nullopt);
  if (flight.landing) mover.report_event(EventType::landed, flight.landing->object);
  return flight;
}

}  // namespace surefoot::probes
