#pragma once

#include <optional>

#include "character/capsule/capsule_body.hpp"
#include "character/common/push_solver.hpp"

namespace surefoot {

/// The capsule's contacts with moving solids, for the platform pass. Each substep is so short that no solid gets far
/// into the capsule. The closest points then still show which side it came from, at any speed.
class CapsulePlatformQuery {
 public:
  using Surface = ContactPoint;
  static constexpr int max_pushes = 24;
  /// Whether substeps are sized for a body that moves with its ground, and so must be retaken when a wall holds it
  /// back.
  static constexpr bool substeps_follow_carrier = true;
  /// A trapped capsule moves out of the deepest solid by half the depth, and so ends between the two sides.
  static constexpr bool yields_when_trapped = true;

  explicit CapsulePlatformQuery(CapsuleTick& tick);
  [[nodiscard]] Substep begin_substep(bool is_held_back);
  /// The point of the body that goes with its ground, in world space.
  [[nodiscard]] Vec3 anchor() const;
  /// A quick test that may spare the search for pushers.
  [[nodiscard]] bool may_be_pushed();
  /// Whether consecutive substeps may be merged into one leg, which has one speed.
  [[nodiscard]] static bool is_push_steady() { return true; }
  void finish() { mover_.geometry.exclude_moving_solids(false); }

  /// Adds the moving surfaces that the body touches to the solver, and returns the deepest.
  [[nodiscard]] std::optional<Surface> find_pusher(PushSolver<Surface>& solver);
  [[nodiscard]] bool can_push(const Surface& pusher) const;
  [[nodiscard]] bool is_crushed_by(const Surface& pusher) const;
  [[nodiscard]] double depth_of(const Surface& pusher) const { return tolerances_.skin - pusher.gap; }
  /// The body's displacement in a tick, relative to the surface.
  [[nodiscard]] Vec3 relative_travel(const Surface& pusher) const { return -travel_of(pusher); }
  /// Moves the body, and returns the static surface that stopped it, if any.
  [[nodiscard]] std::optional<Surface> push(const Surface& pusher, const Vec3& move);
  void note(const Surface& pusher, Decision decision) { mover_.note(Purpose::push, pusher, decision); }

 private:
  template <class Visit>
  void for_each_moving_solid(double distance, const Visit& visit) const;
  [[nodiscard]] Capsule world_capsule_at(const Vec3& position) const;
  [[nodiscard]] std::optional<ContactPoint> nearest(const Collider& collider, const Vec3& position, double time,
                                                    double limit) const;
  [[nodiscard]] Vec3 travel_of(const ContactPoint& contact) const;
  [[nodiscard]] double safe_duration(bool is_held_back) const;
  [[nodiscard]] bool blocks(const Collider& collider, const ContactPoint& contact) const;
  bool rise_over(const ContactPoint& obstacle);

  CapsuleMover& mover_;
  const CapsuleTolerances& tolerances_;
  const std::optional<CapsuleSupport>& support_;
  PlatformMotion& platform_;
  const PlatformRecord* record_;
  MoverCheckpoint substep_start_{};
};

}  // namespace surefoot
