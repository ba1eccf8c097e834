#include "character/climb.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

/// The plane from which a step over an obstacle is measured. It follows the ground as far as the obstacle and is level
/// from there on, or a ramp would lead on up a face that is a little too steep.
Support measured_at(const ContactPoint& obstacle, const Support& from) {
  Support gauge = from;
  const double slope = dot(from.surface_normal, horizontal(obstacle.normal));
  if (slope <= 0) return gauge;
  gauge.base = obstacle.point - unit_y * from.height_of(obstacle.point);
  gauge.surface_normal -= horizontal(obstacle.normal) * (slope / length_squared(horizontal(obstacle.normal)));
  return gauge;
}

double step_to_spare(const Limits& limits, const Support& from, const Vec3& point) {
  return limits.step_height - from.height_of(point);
}

bool is_within_step(const Limits& limits, const Support& from, const ContactPoint& touch) {
  return step_to_spare(limits, from, touch.point) >= 0;
}

bool may_be_step(const Limits& limits, const Support& from, const ContactPoint& touch) {
  const bool is_overhead = touch.normal.y < -0.5;
  return !is_overhead && is_within_step(limits, from, touch);
}

Vec3 towards(const ContactPoint& touch) { return normalized(horizontal(-touch.normal)); }

/// How far the axis must close on an edge for the touch to become walkable, with a little to spare.
double distance_to_footing(const Limits& limits, const ContactPoint& edge) {
  return std::max(length(horizontal(edge.normal)) - limits.slope_sine, 0.0) * limits.radius + 2 * limits.skin;
}

/// The least rise that lets the round foot make a level move past an edge.
double rise_to_clear(const Body& body, const ContactPoint& edge, const Vec3& move) {
  const Limits& limits = body.limits;
  const double away = std::max(dot(edge.point - body.position() - move, towards(edge)), 0.0);
  const double above = std::sqrt(std::max(square(limits.radius + limits.skin) - square(away), 0.0));
  return edge.point.y + above - limits.radius - body.position().y;
}

/// Makes a level move, rising over what is low enough and sliding along the rest. It rises no more than it must, so
/// that a doorstep under a low lintel can be passed.
void clamber(Body& body, const ContactPoint& first_obstacle, const Vec3& wish, double duration, const Support& from) {
  constexpr int most_legs = 10;
  const Limits& limits = body.limits;
  std::optional<ContactPoint> obstacle = first_obstacle;
  Planes walls;
  double share_left = 1;
  for (int leg = 0; leg < most_legs && obstacle; ++leg) {
    double risen = 0;
    if (may_be_step(limits, from, *obstacle)) {
      // On a face the touch moves up with the body, so later tries take bigger rises.
      const double least_rise = leg == 0 ? limits.skin : limits.step_height / 4;
      const double rise = std::max(rise_to_clear(body, *obstacle, walls.slide(wish) * share_left), least_rise);
      const double highest = step_to_spare(limits, from, body.position()) + limits.skin;
      const double allowed = std::min(rise, std::max(highest, step_to_spare(limits, from, obstacle->point)));
      risen = allowed * body.advance(Purpose::step, {0, allowed, 0}).share;
    }
    if (risen < limits.least_move) {
      walls.add(-towards(*obstacle));
      body.wall_above_step = obstacle;
    }
    const Vec3 move = walls.slide(wish) * share_left;
    if (length(move) < limits.least_move) return;
    const Advance advance = body.advance(Purpose::step, move, duration * share_left);
    share_left *= 1 - advance.share;
    obstacle = advance.blocker;
  }
}

/// Comes down from a clamber that began at the height `start`, onto a footing or a perch within a step of `from`.
std::optional<Support> come_down(Body& body, double start, const ContactPoint& obstacle, const Support& from) {
  const Limits& limits = body.limits;
  const auto depth = [&] { return body.position().y - start + limits.radius / 4; };
  const auto landing = body.look_down(depth());
  if (!landing) return std::nullopt;
  body.settle(*landing);
  const ContactPoint& touch = landing->touch;
  // The step onto a ramp is as high as its lip, wherever on the ramp the body comes down.
  const bool is_past_lip = obstacle.on_edge && !touch.on_edge && is_walkable(limits, touch) &&
                           std::abs(dot(touch.point - obstacle.point, touch.normal)) <= limits.skin / 4;
  if (is_within_step(limits, from, is_past_lip ? obstacle : touch)) {
    return is_walkable(limits, touch) ? footing_on(body, touch) : from.perched_on(touch);
  }
  // On steep stairs the body can come down against the next edge, with the footing in the hollow before it.
  const auto hollow = slip_down(body, touch, depth(), &from);
  return hollow && is_within_step(limits, from, hollow->touch) ? hollow : std::nullopt;
}

/// What a search for a face would say of a sphere or a capsule, if it had faces.
bool passes_by(const Collider& rounded, const Frame& frame, const FaceSearch& search) {
  const Frame local = frame.to_local(rounded.frame);
  const Vec3 end = local.vector_to_world(rounded.extent);
  const Vec3 offset = search.point - local.origin();
  const double along = end == Vec3{} ? 0 : std::clamp(dot(offset, end) / length_squared(end), -1.0, 1.0);
  const Vec3 outward = offset - end * along;
  const double distance = length(outward);
  return std::abs(distance - rounded.rounding) <= search.distance &&
         dot(outward, search.normal) >= search.least_cosine * distance;
}

/// Spares the trial for the commonest obstacle, a face that goes on much the same up to above the step height.
bool is_tall_face(Body& body, const ContactPoint& steep, const Support& from) {
  const Limits& limits = body.limits;
  const Vec3 uphill = unit_y - steep.face_normal * steep.face_normal.y;
  const double gain = dot(uphill, from.surface_normal) / from.surface_normal.y;
  // The touch is steep, but its face may be a ramp that starts with a lip.
  if (is_sharp(steep) || gain < 0.25 || steep.face_normal.y >= limits.slope_cosine) return false;
  const Vec3 top = steep.point + uphill * ((step_to_spare(limits, from, steep.point) + limits.skin) / gain);
  const FaceSearch search{top, steep.face_normal, limits.touch_gap, tolerance::gentle_bend};
  const Collider& solid = body.surroundings.world.colliders[object_of(steep.id)];
  if (solid.kind == Collider::Kind::rounded) return passes_by(solid, body.surroundings.frame, search);
  return body.surroundings.find_face(body.upright(), search) != no_facet;
}

bool try_for_footing(Body& body, const ContactPoint& steep, const Support& from) {
  constexpr int most_rounds = 16;
  const Limits& limits = body.limits;
  ContactPoint touch = steep;
  for (int round = 0; round < most_rounds; ++round) {
    // One round passes an edge. A face or a curve needs more, and longer ones, to get to its top.
    const double distance = std::max(distance_to_footing(limits, touch), round == 0 ? 0 : limits.radius / 4);
    const Vec3 start = body.position();
    clamber(body, touch, towards(touch) * distance, 0, from);
    if (dot(body.position() - start, towards(touch)) < distance / 8) return false;
    const auto reached = come_down(body, start.y, touch, from);
    if (!reached) return false;
    // A footing lower than the touch is the ground that the body came from.
    if (!reached->perched) return reached->touch.point.y >= steep.point.y - limits.touch_gap;
    touch = reached->touch;
  }
  return false;
}

}  // namespace

bool leads_to_footing(Body& body, const ContactPoint& steep, const Support& from) {
  if (!may_be_step(body.limits, from, steep)) return false;
  const Support gauge = measured_at(steep, from);
  if (is_tall_face(body, steep, gauge)) return false;
  const Body::Mark start = body.mark();
  // A leader will have moved on by the time that the body gets to the footing.
  const bool looks_past_leader = body.leader != ObjectId{} && body.leader != body.part_of(steep).object;
  if (looks_past_leader) body.surroundings.leave_out(body.leader);
  const bool found = try_for_footing(body, steep, gauge);
  if (looks_past_leader) body.surroundings.leave_out({});
  body.rewind(start);
  return found;
}

std::optional<Support> climb_step(Body& body, const ContactPoint& obstacle, const Vec3& travel, const Support& from) {
  const Limits& limits = body.limits;
  const double closing = dot(travel, towards(obstacle));
  const bool is_known_step = from.perched && from.is_on_edge_of(obstacle, limits);
  if (!(closing > 0) || !(is_known_step || leads_to_footing(body, obstacle, from))) return std::nullopt;
  // It stops at the first footing, from which the next step is measured.
  const double to_footing = std::max(distance_to_footing(limits, obstacle), limits.radius / 8) / closing;
  const double duration = std::min({body.time_left(), to_footing, limits.radius / length(travel)});
  const Body::Mark start = body.mark();
  clamber(body, obstacle, travel * duration, duration, from);
  const auto reached = come_down(body, start.position.y, obstacle, from);
  const Vec3 made = horizontal(body.position() - start.position);
  const double asked = length(travel) * duration;
  // A step that was stopped almost at once would be tried again and again.
  const bool has_advanced = dot(made, travel) > 0 && length(made) >= std::min(limits.skin / 16, asked / 8);
  if (reached && has_advanced && length(made) <= asked + limits.touch_gap) return reached;
  body.rewind(start);
  return std::nullopt;
}

}  // namespace surefoot
