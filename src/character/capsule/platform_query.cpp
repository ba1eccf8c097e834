#include "character/capsule/platform_query.hpp"

#include <algorithm>

#include "base/tolerances.hpp"
#include "character/capsule/step_up.hpp"
#include "collision/capsule_query.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

/// How far a solid may get into the capsule in one substep, in radii.
constexpr double max_penetration = 0.25;
/// Velocities are measured at the start of a substep, so they must not turn much within it.
constexpr double max_substep_radians = 0.25;

}  // namespace

CapsulePlatformQuery::CapsulePlatformQuery(CapsuleTick& tick)
    : mover_(tick.mover),
      tolerances_(mover_.tolerances),
      support_(tick.motion.support),
      platform_(tick.platform),
      record_(tick.record) {
  mover_.geometry.exclude_moving_solids(true);
}

/// Visits those that may touch the capsule if it moves no further than `distance`.
template <class Visit>
void CapsulePlatformQuery::for_each_moving_solid(double distance, const Visit& visit) const {
  mover_.geometry.for_each_moving_solid(grown(swept_axis(mover_.capsule(), {}), splat(distance)), visit);
}

Capsule CapsulePlatformQuery::world_capsule_at(const Vec3& position) const {
  const UprightCapsule local = mover_.capsule_at(position);
  return {mover_.to_world(local.base), mover_.to_world(local.base + unit_y * local.length), local.radius};
}

/// The closest point of a solid at `time`. The world holds the solid at its final pose, so the capsule is transformed
/// to that pose, and the answer is transformed back.
std::optional<ContactPoint> CapsulePlatformQuery::nearest(const Collider& collider, const Vec3& position, double time,
                                                          double limit) const {
  const Frame& frame = mover_.frame;
  const RigidMotion& motion = mover_.world.motions[collider.id.index];
  const Frame at_end(motion.pivot, motion.turning(time, 1));
  const Vec3 pivot = motion.pivot_at(time);
  const auto [a, b, radius] = world_capsule_at(position);
  const auto found = separation(collider, {at_end.to_world(a - pivot), at_end.to_world(b - pivot), radius}, limit);
  if (!found) return std::nullopt;
  const Vec3 normal = frame.vector_to_local(at_end.vector_to_local(found->normal));
  return ContactPoint{found->distance, frame.to_local(pivot + at_end.to_local(found->point)), normal, normal,
                      facet_id(collider.id.index, found->triangle)};
}

/// How far a solid's surface moves in a tick.
Vec3 CapsulePlatformQuery::travel_of(const ContactPoint& contact) const {
  const RigidMotion& motion = mover_.world.motions[object_of(contact.id)];
  return mover_.frame.vector_to_local(motion.velocity_at(mover_.to_world(contact.point), mover_.time()));
}

/// Conservative advancement: the longest time in which no solid can exceed `max_penetration`.
double CapsulePlatformQuery::safe_duration(bool is_held_back) const {
  const double time = mover_.time();
  const Capsule capsule = world_capsule_at(mover_.position());
  const RigidMotion* carrier = platform_.carrier;
  const Vec3 own =
      (record_ != nullptr ? record_->nudge : Vec3{}) +
      (carrier != nullptr ? carrier->velocity_at(capsule.a, time) : mover_.frame.vector_to_world(platform_.drift));
  const double own_spin = carrier != nullptr ? length(carrier->radians()) : 0;
  const double allowed = max_penetration * tolerances_.radius;
  double duration = std::min(mover_.time_left(), own_spin > 0 ? max_substep_radians / own_spin : 1);

  for_each_moving_solid(length(own) * duration, [&](const Collider& collider, const RigidMotion& motion) {
    const Vec3 its = motion.velocity_at(capsule.a, time);
    const double spin = length(motion.radians());
    double closing = is_held_back ? length(its) + length(own) : length(its - own);
    closing += length(cross(motion.radians(), capsule.b - capsule.a));
    if (&motion != carrier && spin + own_spin > 0) closing += max_substep_radians * (length(its) + length(own));
    const double longest = spin > 0 ? std::min(duration, max_substep_radians / spin) : duration;
    // A solid that cannot reach the capsule must not change the substeps, or results would depend on the broad phase.
    const double reach = (closing + spin * length(own) * duration) * duration;
    if (reach <= allowed && longest == duration) return;
    const auto contact = nearest(collider, mover_.position(), time, reach);
    if (contact) duration = std::min(longest, (std::max(contact->gap, 0.0) + allowed) / closing);
  });
  return duration;
}

Substep CapsulePlatformQuery::begin_substep(bool is_held_back) {
  substep_start_ = mover_.checkpoint();
  const double duration = safe_duration(is_held_back);
  return {mover_.time(), mover_.time_after(duration), duration};
}

// Carrying the centre of the lower end keeps the gap under a capsule that stays upright. One whose up direction turns
// with the ground does so about its feet.
Vec3 CapsulePlatformQuery::anchor() const {
  return mover_.to_world(platform_.up_is_turning ? mover_.position() : mover_.capsule().base);
}

// At the end of the tick the solids are where the world holds them, so one overlap test can show that none pushes.
bool CapsulePlatformQuery::may_be_pushed() {
  LocalGeometry& geometry = mover_.geometry;
  if (mover_.time_left() > 0 || geometry.has_one_way()) return true;
  geometry.exclude_moving_solids(false);
  const bool is_clear = !mover_.is_overlapping(platform_.outside_of, tolerance::clear_gap) && !geometry.has_one_way();
  geometry.exclude_moving_solids(true);
  if (!is_clear) return true;
  platform_.crushed = false;
  platform_.clear_at = mover_.position();
  return false;
}

/// A one-way solid pushes only from below, and only a capsule that began the substep clear of it.
bool CapsulePlatformQuery::blocks(const Collider& collider, const ContactPoint& contact) const {
  if (!collider.one_way) return true;
  const double least_gap = tolerances_.radius * tolerance::overlap_gap;
  return is_walkable(tolerances_, contact) &&
         !nearest(collider, substep_start_.position, substep_start_.time, least_gap);
}

std::optional<ContactPoint> CapsulePlatformQuery::find_pusher(PushSolver<Surface>& solver) {
  const double stop_gap = tolerances_.radius * tolerance::stop_gap;
  std::optional<ContactPoint> deepest;
  for_each_moving_solid(0, [&](const Collider& collider, const RigidMotion&) {
    const auto contact = nearest(collider, mover_.position(), mover_.time(), tolerances_.touch_gap);
    if (!contact || !blocks(collider, *contact)) return;
    const double wanted = contact->gap < stop_gap ? tolerances_.skin : std::min(contact->gap, tolerances_.skin);
    solver.add(*contact, dot(contact->normal, mover_.position()) + wanted - contact->gap);
    if (!deepest || contact->gap < deepest->gap) deepest = contact;
  });
  return deepest;
}

bool CapsulePlatformQuery::can_push(const Surface& pusher) const {
  // Deep in a solid that crushes it, the capsule's shortest way out is through to the far side. So it is left in place.
  const bool is_deep = platform_.was_crushed && pusher.gap < -2 * max_penetration * tolerances_.radius;
  const bool is_pinned = record_ != nullptr && record_->is_pinned;
  return pusher.gap < tolerances_.radius * tolerance::stop_gap && !is_deep &&
         (!is_pinned || is_walkable(tolerances_, pusher));
}

bool CapsulePlatformQuery::is_crushed_by(const Surface& pusher) const {
  return pusher.gap < tolerances_.radius * tolerance::overlap_gap;
}

/// A capsule that is pushed against a step goes up it, as it would if it walked there.
bool CapsulePlatformQuery::rise_over(const ContactPoint& obstacle) {
  if (!support_ || is_walkable(tolerances_, obstacle) || !can_step_up(mover_, obstacle, *support_)) return false;
  const double rise = std::max(obstacle.point.y - mover_.position().y, 0.0) + tolerances_.skin;
  return !mover_.advance(Purpose::step, {0, rise, 0}).hit;
}

std::optional<ContactPoint> CapsulePlatformQuery::push(const Surface& pusher, const Vec3& move) {
  if (is_walkable(tolerances_, pusher)) {
    platform_.lift_normal = pusher.normal;
    platform_.lift = dot(travel_of(pusher), pusher.normal);
  }
  const auto wall = mover_.advance(Purpose::push, move * std::min(1.0, tolerances_.radius / 2 / length(move))).hit;
  return wall && !rise_over(*wall) ? wall : std::nullopt;
}

}  // namespace surefoot
