#include "character/capsule/step_up.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

/// The plane from which a step over an obstacle is measured. It follows the ground as far as the obstacle and is level
/// from there on, or a ramp would lead on up a face that is a little too steep.
CapsuleSupport step_reference(const ContactPoint& obstacle, const CapsuleSupport& from) {
  CapsuleSupport reference = from;
  const double slope = dot(from.surface_normal, horizontal(obstacle.normal));
  if (slope <= 0) return reference;
  reference.base = obstacle.point - unit_y * from.height_of(obstacle.point);
  reference.surface_normal -= horizontal(obstacle.normal) * (slope / length_squared(horizontal(obstacle.normal)));
  return reference;
}

double step_height_left(const CapsuleTolerances& tolerances, const CapsuleSupport& from, const Vec3& point) {
  return tolerances.step_height - from.height_of(point);
}

bool is_within_step(const CapsuleTolerances& tolerances, const CapsuleSupport& from, const ContactPoint& contact) {
  return step_height_left(tolerances, from, contact.point) >= 0;
}

bool may_be_step(const CapsuleTolerances& tolerances, const CapsuleSupport& from, const ContactPoint& contact) {
  const bool is_overhead = contact.normal.y < -0.5;
  return !is_overhead && is_within_step(tolerances, from, contact);
}

Vec3 towards(const ContactPoint& contact) { return normalized(horizontal(-contact.normal)); }

/// How far the axis must close on an edge for the contact to become walkable, with a little to spare.
double distance_to_footing(const CapsuleTolerances& tolerances, const ContactPoint& edge) {
  return std::max(length(horizontal(edge.normal)) - tolerances.slope_sine, 0.0) * tolerances.radius +
         2 * tolerances.skin;
}

/// The least rise that lets the capsule's round end move horizontally past an edge.
double rise_to_clear(const CapsuleMover& mover, const ContactPoint& edge, const Vec3& move) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  const double away = std::max(dot(edge.point - mover.position() - move, towards(edge)), 0.0);
  const double above = std::sqrt(std::max(square(tolerances.radius + tolerances.skin) - square(away), 0.0));
  return edge.point.y + above - tolerances.radius - mover.position().y;
}

/// Makes a horizontal move, rising over what is low enough and sliding along the rest. It rises no more than it must,
/// so that a doorstep under a low lintel can be passed.
void lift_and_advance(CapsuleMover& mover, const ContactPoint& first_obstacle, const Vec3& wish, double duration,
                      const CapsuleSupport& from) {
  constexpr int max_legs = 10;
  const CapsuleTolerances& tolerances = mover.tolerances;
  std::optional<ContactPoint> obstacle = first_obstacle;
  PlaneSolver walls;
  double share_left = 1;
  for (int leg = 0; leg < max_legs && obstacle; ++leg) {
    double risen = 0;
    if (may_be_step(tolerances, from, *obstacle)) {
      // On a face the contact moves up with the body, so later tries take bigger rises.
      const double least_rise = leg == 0 ? tolerances.skin : tolerances.step_height / 4;
      const double rise = std::max(rise_to_clear(mover, *obstacle, walls.slide(wish) * share_left), least_rise);
      const double highest = step_height_left(tolerances, from, mover.position()) + tolerances.skin;
      const double allowed = std::min(rise, std::max(highest, step_height_left(tolerances, from, obstacle->point)));
      risen = allowed * mover.advance(Purpose::step, {0, allowed, 0}).share;
    }
    if (risen < tolerances.least_move) {
      walls.add(-towards(*obstacle));
      mover.wall_above_step = obstacle;
    }
    const Vec3 move = walls.slide(wish) * share_left;
    if (length(move) < tolerances.least_move) return;
    const CapsuleAdvance advance = mover.advance(Purpose::step, move, duration * share_left);
    share_left *= 1 - advance.share;
    obstacle = advance.hit;
  }
}

/// Ends a step up that began at the height `start`, by coming down onto a footing or a perch within a step of `from`.
std::optional<CapsuleSupport> step_down(CapsuleMover& mover, double start, const ContactPoint& obstacle,
                                        const CapsuleSupport& from) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  const auto depth = [&] { return mover.position().y - start + tolerances.radius / 4; };
  const auto ground = mover.sweep_down(depth());
  if (!ground) return std::nullopt;
  mover.settle(*ground);
  const ContactPoint& contact = ground->contact;
  // The step onto a ramp is as high as its lip, wherever on the ramp the body comes down.
  const bool is_past_lip = obstacle.on_edge && !contact.on_edge && is_walkable(tolerances, contact) &&
                           std::abs(dot(contact.point - obstacle.point, contact.normal)) <= tolerances.skin / 4;
  if (is_within_step(tolerances, from, is_past_lip ? obstacle : contact)) {
    return is_walkable(tolerances, contact) ? footing_on(mover, contact) : from.perched_on(contact);
  }
  // On steep stairs the body can come down against the next edge, with the footing in the hollow before it.
  const auto hollow = slide_down(mover, contact, depth(), &from);
  return hollow && is_within_step(tolerances, from, hollow->contact) ? hollow : std::nullopt;
}

/// `find_face` for a sphere or a capsule, which has no faces.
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

/// An early out for the commonest obstacle: a face that goes on in much the same plane to above the step height.
bool is_tall_face(CapsuleMover& mover, const ContactPoint& steep, const CapsuleSupport& from) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  const Vec3 uphill = unit_y - steep.face_normal * steep.face_normal.y;
  const double gain = dot(uphill, from.surface_normal) / from.surface_normal.y;
  // The contact is steep, but its face may be a ramp that starts with a lip.
  if (is_sharp(steep) || gain < 0.25 || steep.face_normal.y >= tolerances.slope_cosine) return false;
  const Vec3 top = steep.point + uphill * ((step_height_left(tolerances, from, steep.point) + tolerances.skin) / gain);
  const FaceSearch search{top, steep.face_normal, tolerances.touch_gap, tolerance::gentle_bend};
  const Collider& solid = mover.world.colliders[object_of(steep.id)];
  if (solid.kind == Collider::Kind::rounded) return passes_by(solid, mover.frame, search);
  return mover.geometry.find_face(mover.capsule(), search) != no_facet;
}

bool search_for_footing(CapsuleMover& mover, const ContactPoint& steep, const CapsuleSupport& from) {
  constexpr int max_rounds = 16;
  const CapsuleTolerances& tolerances = mover.tolerances;
  ContactPoint contact = steep;
  for (int round = 0; round < max_rounds; ++round) {
    // One round passes an edge. A face or a curve needs more, and longer ones, to get to its top.
    const double distance = std::max(distance_to_footing(tolerances, contact), round == 0 ? 0 : tolerances.radius / 4);
    const Vec3 start = mover.position();
    lift_and_advance(mover, contact, towards(contact) * distance, 0, from);
    if (dot(mover.position() - start, towards(contact)) < distance / 8) return false;
    const auto reached = step_down(mover, start.y, contact, from);
    if (!reached) return false;
    // A footing lower than the contact is the ground that the body came from.
    if (!reached->perched) return reached->contact.point.y >= steep.point.y - tolerances.touch_gap;
    contact = reached->contact;
  }
  return false;
}

}  // namespace

bool can_step_up(CapsuleMover& mover, const ContactPoint& steep, const CapsuleSupport& from) {
  if (!may_be_step(mover.tolerances, from, steep)) return false;
  const CapsuleSupport reference = step_reference(steep, from);
  if (is_tall_face(mover, steep, reference)) return false;
  const MoverCheckpoint start = mover.checkpoint();
  // The leader will have moved on by the time that the capsule reaches the footing, so it is excluded.
  const bool looks_past_leader = mover.leader != ObjectId{} && mover.leader != mover.object_at(steep.id);
  if (looks_past_leader) mover.geometry.exclude(mover.leader);
  const bool found = search_for_footing(mover, steep, reference);
  if (looks_past_leader) mover.geometry.exclude({});
  mover.rewind(start);
  return found;
}

std::optional<CapsuleSupport> step_up(CapsuleMover& mover, const ContactPoint& obstacle, const Vec3& travel,
                                      const CapsuleSupport& from) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  const double closing = dot(travel, towards(obstacle));
  const bool is_known_step = from.perched && from.is_on_edge_of(obstacle, tolerances);
  if (!(closing > 0) || !(is_known_step || can_step_up(mover, obstacle, from))) return std::nullopt;
  // It stops at the first footing, from which the next step is measured.
  const double to_footing = std::max(distance_to_footing(tolerances, obstacle), tolerances.radius / 8) / closing;
  const double duration = std::min({mover.time_left(), to_footing, tolerances.radius / length(travel)});
  const MoverCheckpoint start = mover.checkpoint();
  lift_and_advance(mover, obstacle, travel * duration, duration, from);
  const auto reached = step_down(mover, start.position.y, obstacle, from);
  const Vec3 made = horizontal(mover.position() - start.position);
  const double asked = length(travel) * duration;
  // A step that was stopped almost at once would be tried again and again.
  const bool has_advanced = dot(made, travel) > 0 && length(made) >= std::min(tolerances.skin / 16, asked / 8);
  if (reached && has_advanced && length(made) <= asked + tolerances.touch_gap) return reached;
  mover.rewind(start);
  return std::nullopt;
}

}  // namespace surefoot
