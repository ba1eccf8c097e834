#pragma once

#include <span>

#include "base/linear.hpp"
#include "collision/rigid_motion.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// The sum of a body's platform motion and its own move: where it would be during the tick if it made both at once and
/// nothing were in the way. It is read in order of time, one smooth piece at a time. Positions are in the body's frame.
class IdealPath {
 public:
  /// With no legs, the body stays at `end`. `carrier` is the ground that carries it, or null.
  IdealPath(const Vec3& end, std::span<const Leg> platform, std::span<const Leg> own, const Frame& frame,
            const RigidMotion* carrier);

  [[nodiscard]] bool is_finished() const { return time_ == 1 && platform_.legs.empty() && own_.legs.empty(); }
  /// When the present piece begins and ends. They are equal for one that takes no time, such as the rise onto a step.
  [[nodiscard]] double begin() const { return time_; }
  [[nodiscard]] double end() const;
  /// For a time within the present piece.
  [[nodiscard]] Vec3 at(double time) const;
  void next_piece();

 private:
  struct LegCursor {
    /// The legs that are still ahead.
    std::span<const Leg> legs;
    /// Where the last leg ended, or else the first begins.
    Vec3 place;

    [[nodiscard]] double next_change(double now) const;
    [[nodiscard]] Vec3 at(double time) const;
    void pass();
  };

  LegCursor platform_;
  LegCursor own_;
  Vec3 own_start_;
  const Frame& frame_;
  /// Null unless the ground turns.
  const RigidMotion* turning_;
  double time_ = 0;
};

/// Curves the legs along which turning ground has carried a body.
void bend_carried_legs(std::span<Leg> platform, const Frame& frame, const RigidMotion& carrier);

/// An airborne move is swept along one chord, so where a wall divides it, its legs meet below the parabola. With a
/// `sign` of 1 this lifts those joints onto the parabola, and with -1 it puts them back.
void fit_joints_to_arc(std::span<Leg> own, double sign);

}  // namespace surefoot
