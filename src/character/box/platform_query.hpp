#pragma once

#include <optional>

#include "character/box/box_body.hpp"
#include "character/common/push_solver.hpp"

namespace surefoot {

/// The box's contacts with moving solids, for the platform pass. The substeps are equal, and within one a solid is
/// swept against the box as if it moved in a straight line. capsule/platform_query.hpp says what each member is for.
class BoxPlatformQuery {
 public:
  using Surface = BoxContact;
  static constexpr int max_pushes = 16;
  static constexpr bool substeps_follow_carrier = false;
  /// A trapped box stays where it is, which keeps its position a round number.
  static constexpr bool yields_when_trapped = false;

  explicit BoxPlatformQuery(BoxTick& tick);
  [[nodiscard]] Substep begin_substep(bool is_held_back);
  [[nodiscard]] Vec3 anchor() const { return mover_.frame.to_world(mover_.position()); }
  [[nodiscard]] bool may_be_pushed() const { return is_near_pusher_; }
  [[nodiscard]] bool is_push_steady() const { return !is_near_turning_pusher_; }
  void finish();

  [[nodiscard]] std::optional<Surface> find_pusher(PushSolver<Surface>& solver);
  [[nodiscard]] bool can_push(const Surface& pusher) const;
  [[nodiscard]] bool is_crushed_by(const Surface& pusher) const;
  [[nodiscard]] double depth_of(const Surface& pusher) const {
    return tolerances_.rest_gap(pusher.normal) - pusher.gap;
  }
  [[nodiscard]] Vec3 relative_travel(const Surface& pusher) const;
  [[nodiscard]] std::optional<Surface> push(const Surface& /*pusher*/, const Vec3& move) {
    return mover_.advance(Purpose::push, move).hit;
  }
  void note(const Surface& pusher, Decision decision) { mover_.decide(pusher, decision); }

 private:
  [[nodiscard]] bool is_pusher(const Collider& collider) const;
  [[nodiscard]] int count_substeps();

  BoxMover& mover_;
  const BoxTolerances& tolerances_;
  PlatformMotion& platform_;
  bool is_in_air_;
  bool is_near_pusher_ = false;
  bool is_near_turning_pusher_ = false;
  Substep substep_;
  Vec3 substep_start_;
};

}  // namespace surefoot
