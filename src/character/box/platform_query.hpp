#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "character/box/box_body.hpp"
#include "character/common/push_solver.hpp"

namespace surefoot {

/// The box's contacts with moving solids, for the platform pass. The substeps are equal, and within one a solid is
/// swept against the box as if it moved in a straight line. capsule/platform_query.hpp says what each member is for.
class BoxPlatformQuery {
 public:
  using ContactType = BoxContact;
  static constexpr int max_pushes = 16;
  static constexpr bool substeps_follow_carrier = false;
  /// A trapped box stays where it is, which keeps its position a round number.
  static constexpr bool yields_when_trapped = false;

  explicit BoxPlatformQuery(BoxTick& tick)
      : mover_(tick.mover), tolerances_(mover_.tolerances), platform_(tick.platform), is_in_air_(!tick.motion.support) {
    substep_.duration = 1.0 / count_substeps();
  }

  [[nodiscard]] Substep begin_substep(bool /*is_held_back*/) {
    substep_start_ = mover_.position();
    substep_.begin = substep_.end;
    substep_.end += substep_.duration;
    mover_.see_solids_at(substep_.end);
    return substep_;
  }

  [[nodiscard]] Vec3 anchor() const { return mover_.frame.to_world(mover_.position()); }
  [[nodiscard]] bool may_be_pushed() const { return is_near_pusher_; }
  [[nodiscard]] bool is_push_steady() const { return !is_near_turning_pusher_; }

  /// A solid may have stopped inside the box, or may hold all of it and so no longer touch it.
  void finish() { platform_.crushed = platform_.was_crushed && mover_.is_overlapping({}); }

  /// The box is swept from where it would be had it moved with the solid. That shows which side the solid came from, at
  /// any speed.
  [[nodiscard]] std::optional<BoxContact> find_pusher(PushSolver<ContactType>& solver) {
    const Frame& frame = mover_.frame;
    const LocalSolids& geometry = mover_.geometry;
    const BoxWithCore body = mover_.body();
    const Vec3 center = frame.to_world(substep_start_ + unit_y * (mover_.height() / 2));
    const Bounds swept = merged(bounds_of(body.box), bounds_of(body.moved(substep_start_ - mover_.position()).box));
    std::optional<BoxHit> deepest;
    geometry.for_each_solid(swept, [&](const Collider& collider) {
      if (!is_pusher(collider)) return;
      const Vec3 moved = mover_.world.motions[collider.id.index].displacement(center, substep_.begin, substep_.end);
      const Vec3 relative = mover_.position() - substep_start_ - frame.vector_to_local(moved);
      const auto found = geometry.sweep_moving_solid(collider, body.moved(-relative), relative);
      if (found && (!deepest || std::pair(found->gap, found->id) < std::pair(deepest->gap, deepest->id)))
        deepest = found;
    });
    if (!deepest) deepest = geometry.deepest_overlap(body.with_short_core(tolerances_));
    if (!deepest) return std::nullopt;
    auto pusher = mover_.record_sweep(Purpose::push, mover_.position(), {}, deepest);
    solver.add(*pusher, dot(pusher->normal, mover_.position()) + depth_of(*pusher));
    return pusher;
  }

  /// Deep in a solid that crushes it, the box's shortest way out is through to the far side. So it is left in place.
  [[nodiscard]] bool can_push(const ContactType& pusher) const {
    return !platform_.crushed || depth_of(pusher) <= tolerances_.size / 2;
  }

  [[nodiscard]] bool is_crushed_by(const ContactType& pusher) const {
    return !pusher.is_box_object() && !mover_.world.colliders[object_of(pusher.id)].one_way;
  }

  [[nodiscard]] double depth_of(const ContactType& pusher) const {
    return tolerances_.rest_gap(pusher.normal) - pusher.gap;
  }

  [[nodiscard]] Vec3 relative_travel(const ContactType& pusher) const {
    const auto travel_at = [this](const RigidMotion* motion, const Vec3& point) {
      return motion != nullptr ? mover_.frame.vector_to_local(motion->velocity_at(point, substep_.end)) : Vec3{};
    };
    const WorldHit hit = mover_.world_hit(pusher);
    return travel_at(platform_.carrier, anchor()) - travel_at(mover_.world.motion_of(hit.object), hit.point);
  }

  [[nodiscard]] std::optional<ContactType> push(const ContactType& pusher, const Vec3& move) {
    if (!mover_.has_probes && is_walkable(tolerances_, pusher)) {
      const RigidMotion* motion = mover_.world.motion_of(mover_.object_at(pusher.id));
      const Vec3 travel = motion != nullptr ? motion->velocity_at(mover_.world_point(pusher), substep_.end) : Vec3{};
      platform_.lift_normal = pusher.normal;
      platform_.lift = dot(mover_.frame.vector_to_local(travel), pusher.normal);
    }
    const BoxAdvance advance = mover_.advance(Purpose::push, move);
    return advance.hit && !rise_over(*advance.hit, move * (1 - advance.share)) ? advance.hit : std::nullopt;
  }
  void note(const ContactType& pusher, Decision decision) { mover_.decide(pusher, decision); }

 private:
  /// A box that is pushed along the ground goes up a step, as it would if it walked.
  bool rise_over(const BoxContact& riser, const Vec3& move) {
    if (mover_.has_probes || is_in_air_ || std::abs(riser.normal.y) >= tolerances_.slope_cosine) return false;
    const MoverCheckpoint start = mover_.checkpoint();
    mover_.advance(Purpose::push, unit_y * tolerances_.step_height);
    const Vec3 down{0, start.position.y - mover_.position().y, 0};
    if (!mover_.advance(Purpose::push, mover_.onto_step(riser, horizontal(move))).hit) {
      const auto top = mover_.advance(Purpose::push, down).hit;
      if (top && is_walkable(tolerances_, *top)) return true;
    }
    mover_.rewind(start);
    return false;
  }

  /// Box objects do not push, except that one which rises under an airborne body must not pass through it.
  [[nodiscard]] bool is_pusher(const Collider& collider) const {
    return mover_.world.is_moving(collider) &&
           (!mover_.geometry.is_object(collider) || (is_in_air_ && collider.probed));
  }

  /// A power of two, so that the substeps add up exactly. It also finds out which kinds of pusher are near.
  [[nodiscard]] int count_substeps() {
    constexpr int max_substeps = 256;
    constexpr double max_degrees = 4;
    // In skins. A sweep ignores rotation, so over a longer substep a corner of the box could pass through a solid's
    // edge, or a crush could come and go unseen.
    constexpr double max_swing = 2;
    const Frame& frame = mover_.frame;
    const Vec3 feet = anchor();
    double needed = 0;
    const auto allow_for = [&](const RigidMotion& motion) {
      const double distance = length(motion.velocity_at(feet, 0));
      needed = std::max({needed, length(motion.turn) / max_degrees, distance / tolerances_.size});
      return distance;
    };
    const double drift = mover_.has_probes ? 0 : length(platform_.drift);
    const double carried = platform_.carrier != nullptr ? allow_for(*platform_.carrier) : drift;
    needed = std::max(needed, drift / tolerances_.size);
    const Bounds region = grown(bounds_of(mover_.body().box), splat(carried + tolerances_.size));
    const auto allow_for_pusher = [&](const Collider& solid, const RigidMotion& motion) {
      if (!is_pusher(solid)) return;
      is_near_pusher_ = true;
      allow_for(motion);
      is_near_turning_pusher_ = is_near_turning_pusher_ || motion.turn != Vec3{};
      const double swing = swing_of(frame.vector_to_local(motion.radians()), mover_.height(), tolerances_.outer_radius);
      needed = std::max(needed, swing / (max_swing * tolerances_.skin));
    };
    for_each_moving_solid_near(mover_.world, mover_.settings.filter, {frame.to_world(region), 0}, allow_for_pusher);
    int count = 1;
    while (count < max_substeps && count < needed) count *= 2;
    return count;
  }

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
