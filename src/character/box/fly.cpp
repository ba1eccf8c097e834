#include <cmath>
#include <numbers>

#include "character/box/travel.hpp"
#include "character/planes.hpp"

namespace surefoot::probes {
namespace {

bool is_ceiling(const Blocker& blocker) { return blocker.normal().y <= -1 / std::numbers::sqrt2; }

/// Slides along the level's walls and up its slopes. An object refuses the whole of it.
void go_level(Body& body, const Vec3& move, double duration) {
  const Body::Mark start = body.mark();
  Planes walls;
  Vec3 slope = unit_y;
  double left = 1;
  for (int obstacles = 0; obstacles < most_obstacles && left > 0; ++obstacles) {
    const Vec3 way = tilted(walls.slide_on_ground(move, slope), slope);
    const auto [share, blocker] = body.advance(way * left, duration * left, Solids::all, Purpose::fly);
    if (!blocker) break;
    if (blocker->is_object()) body.rewind({start.position, body.time(), start.legs, body.notebook.count()});
    body.report_contact(*blocker, way);
    if (blocker->is_object()) {
      body.decide(*blocker, Decision::refused);
      break;
    }
    left *= 1 - share;
    const bool is_slope = body.measures.is_walkable(blocker->normal());
    body.decide(*blocker, is_slope ? Decision::climbed : Decision::slid);
    if (is_slope) {
      slope = blocker->normal();
    } else {
      walls.add(blocker->normal());
    }
  }
  body.wait_until(start.time + duration);
}

/// Rises or falls, and slides along what is too steep to stop it.
Flight go_upright(Body& body, double rise, double duration) {
  const double end = body.time() + duration;
  Flight flight;
  Planes faces;
  double left = 1;
  for (int obstacles = 0; obstacles < most_obstacles && left > 0; ++obstacles) {
    const Vec3 way = faces.slide({0, rise, 0});
    const auto [share, blocker] = body.advance(way * left, duration * left, Solids::all, Purpose::fly);
    if (!blocker) break;
    left *= 1 - share;
    body.report_contact(*blocker, way);
    body.decide(*blocker, Decision::slid);
    faces.add(blocker->normal());
    if (rise < 0) {
      flight.landing = rest_on(body, *blocker);
      if (flight.landing) return flight;
    } else if (is_ceiling(*blocker) || faces.slide(unit_y).y < 0.5) {
      body.decide(*blocker, Decision::bumped);
      body.report_event(EventType::ceiling, body.object_of(*blocker));
      flight.met_ceiling = true;
      break;
    }
  }
  body.wait_until(end);
  return flight;
}

Flight go_by_axes(Body& body, const Vec3& move) {
  const Vec3 level = horizontal(move);
  const double upright_time = body.time_left() * std::abs(move.y) / (std::abs(move.y) + length(level));
  if (move.y <= 0) {
    go_level(body, level, body.time_left() - upright_time);
    return go_upright(body, move.y, body.time_left());
  }
  const Flight flight = go_upright(body, move.y, upright_time);
  go_level(body, level, body.time_left());
  return flight;
}

}  // namespace

Flight fly(Body& body, const Vec3& move) {
  const Body::Mark start = body.mark();
  const bool is_diagonal = move.y != 0 && horizontal(move) != Vec3{};
  Flight flight;
  if (move != Vec3{} && (!is_diagonal || body.advance(move, body.time_left(), Solids::all, Purpose::fly).blocker)) {
    body.rewind(start);
    flight = go_by_axes(body, move);
  }
  // A fall that ends exactly on the ground has met nothing on its way.
  if (!flight.landing && move.y <= 0) flight.landing = touch_down(body, body.measures.lip, std::nullopt);
  if (flight.landing) body.report_event(EventType::landed, flight.landing->object);
  return flight;
}

}  // namespace surefoot::probes
