#pragma once

#include <algorithm>
#include <optional>

#include "base/tolerances.hpp"
#include "character/capsule/capsule_body.hpp"
#include "character/capsule/step_up.hpp"
#include "character/common/push_solver.hpp"
#include "collision/capsule_query.hpp"
#include "collision/queries.hpp"

namespace surefoot {

/// The capsule's contacts with moving solids, for the platform pass. Each substep is so short that no solid gets far
/// into the capsule. The closest points then still show which side it came from, at any speed.
class CapsulePlatformQuery {
 public:
  using ContactType = ContactPoint;
  static constexpr int max_pushes = 24;
  /// Whether substeps assume that the body moves with its ground, and must be retaken when a wall holds it back.
  static constexpr bool substeps_follow_carrier = true;
  /// A trapped capsule moves out of the deepest solid by half the depth, and so ends between the two sides.
  static constexpr bool yields_when_trapped = true;

  explicit CapsulePlatformQuery(CapsuleTick& tick)
      : mover_(tick.mover),
        tolerances_(mover_.tolerances),
        support_(tick.motion.support),
        platform_(tick.platform),
        record_(tick.record) {
    mover_.geometry.exclude_moving_solids(true);
  }

  [[nodiscard]] Substep begin_substep(bool is_held_back) {
    substep_start_ = mover_.checkpoint();
    const double duration = safe_duration(is_held_back);
    return {mover_.time(), mover_.time_after(duration), duration};
  }

  /// The point that goes with the ground, in world space. Carrying the centre of the lower end keeps the gap under a
  /// capsule that stays upright. One whose up direction turns with the ground does so about its feet.
  [[nodiscard]] Vec3 anchor() const {
    return mover_.to_world(platform_.up_is_turning ? mover_.position() : mover_.capsule().base);
  }

  /// An early out. When the tick ends, the solids are where the world holds them, so one overlap test covers them all.
  [[nodiscard]] bool may_be_pushed() {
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

  /// Whether consecutive substeps may be merged into one leg, which has one speed.
  [[nodiscard]] static bool is_push_steady() { return true; }
  void finish() { mover_.geometry.exclude_moving_solids(false); }

  /// Adds the moving surfaces that the body touches to the solver, and returns the deepest.
  [[nodiscard]] std::optional<ContactPoint> find_pusher(PushSolver<ContactType>& solver) {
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

  [[nodiscard]] bool can_push(const ContactType& pusher) const {
    // Deep in a solid that crushes it, the shortest way out is through to the far side. So it is left in place.
    const bool is_deep = platform_.was_crushed && pusher.gap < -2 * max_penetration * tolerances_.radius;
    const bool is_pinned = record_ != nullptr && record_->is_pinned;
    return pusher.gap < tolerances_.radius * tolerance::stop_gap && !is_deep &&
           (!is_pinned || is_walkable(tolerances_, pusher));
  }

  [[nodiscard]] bool is_crushed_by(const ContactType& pusher) const {
    return pusher.gap < tolerances_.radius * tolerance::overlap_gap;
  }

  [[nodiscard]] double depth_of(const ContactType& pusher) const { return tolerances_.skin - pusher.gap; }
  /// The body's displacement in a tick, relative to the surface.
  [[nodiscard]] Vec3 relative_travel(const ContactType& pusher) const { return -travel_of(pusher); }

  /// Moves the body, and returns the static surface that stopped it, if any.
  [[nodiscard]] std::optional<ContactPoint> push(const ContactType& pusher, const Vec3& move) {
    if (is_walkable(tolerances_, pusher)) {
      platform_.lift_normal = pusher.normal;
      platform_.lift = dot(travel_of(pusher), pusher.normal);
    }
    const auto wall = mover_.advance(Purpose::push, move * std::min(1.0, tolerances_.radius / 2 / length(move))).hit;
    return wall && !rise_over(*wall) ? wall : std::nullopt;
  }

  void note(const ContactType& pusher, Decision decision) { mover_.note(Purpose::push, pusher, decision); }

 private:
  /// How far a solid may get into the capsule in one substep, in radii.
  static constexpr double max_penetration = 0.25;
  /// Velocities are measured at the start of a substep, so they must not turn much within it.
  static constexpr double max_substep_radians = 0.25;

  /// Visits those that may touch the capsule if it moves no further than `distance`.
  template <class Visit>
  void for_each_moving_solid(double distance, const Visit& visit) const {
    mover_.geometry.for_each_moving_solid(grown(swept_axis(mover_.capsule(), {}), splat(distance)), visit);
  }

  [[nodiscard]] Capsule world_capsule_at(const Vec3& position) const {
    const UprightCapsule local = mover_.capsule_at(position);
    return {mover_.to_world(local.base), mover_.to_world(local.base + unit_y * local.length), local.radius};
  }

  /// The closest point of a solid at `time`. The world holds the solid at its final pose, so the capsule is transformed
  /// to that pose, and the answer is transformed back.
  [[nodiscard]] std::optional<ContactPoint> nearest(const Collider& collider, const Vec3& position, double time,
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
  [[nodiscard]] Vec3 travel_of(const ContactPoint& contact) const {
    const RigidMotion& motion = mover_.world.motions[object_of(contact.id)];
    return mover_.frame.vector_to_local(motion.velocity_at(mover_.to_world(contact.point), mover_.time()));
  }

  /// Conservative advancement: the longest time in which no solid can exceed `max_penetration`.
  [[nodiscard]] double safe_duration(bool is_held_back) const {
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

  /// A one-way solid pushes only from below, and only a capsule that began the substep clear of it.
  [[nodiscard]] bool blocks(const Collider& collider, const ContactPoint& contact) const {
    if (!collider.one_way) return true;
    const double least_gap = tolerances_.radius * tolerance::overlap_gap;
    return is_walkable(tolerances_, contact) &&
           !nearest(collider, substep_start_.position, substep_start_.time, least_gap);
  }

  /// A capsule that is pushed against a step goes up it, as it would if it walked there.
  bool rise_over(const ContactPoint& obstacle) {
    if (!support_ || is_walkable(tolerances_, obstacle) || !can_step_up(mover_, obstacle, *support_)) return false;
    const double rise = std::max(obstacle.point.y - mover_.position().y, 0.0) + tolerances_.skin;
    return !mover_.advance(Purpose::step, {0, rise, 0}).hit;
  }

  CapsuleMover& mover_;
  const CapsuleTolerances& tolerances_;
  const std::optional<CapsuleSupport>& support_;
  PlatformMotion& platform_;
  const PlatformRecord* record_;
  MoverCheckpoint substep_start_{};
};

}  // namespace surefoot
