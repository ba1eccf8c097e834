#pragma once

#include <algorithm>

#include "collision/boxes.hpp"
#include "sensors/bisection.hpp"
#include "sensors/sensor_collider.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot {

/// One leg of a body as a sensor sees it: in the axes of the sensor's form, where the form stands still. The path is
/// straight there unless the leg is curved or the sensor turns.
class RelativeMotion {
 public:
  RelativeMotion(const MovingSensorCollider& moving, const Travel& body, const Leg& leg);

  [[nodiscard]] Vec3 position_at(Instant instant) const;
  [[nodiscard]] Capsule body_at(Instant instant) const;
  [[nodiscard]] double radius() const { return body_.radius; }
  /// What the tolerances are shares of: the radius, or half the least edge of a box.
  [[nodiscard]] double size() const { return size_; }

  [[nodiscard]] bool has_box() const { return has_box_; }
  [[nodiscard]] Frame box_at(Instant instant) const;
  [[nodiscard]] const Vec3& half_size() const { return box_.half_size; }

  /// How far any point of the body strays from a straight line between two instants.
  [[nodiscard]] double bulge(Instant from, Instant to) const { return bend_ * square(share_of(to - from)) / 8; }
  /// How far it strays against a direction. A jump beside an upright face comes no nearer to it at all.
  [[nodiscard]] double bulge_against(const Vec3& normal, Instant from, Instant to) const {
    return radians_ > 0 ? bulge(from, to) : std::max(-dot(bulge_, normal), 0.0) * square(share_of(to - from));
  }
  /// How far one end of the body swings round the other between two instants, at most.
  [[nodiscard]] double swing(Instant from, Instant to) const { return swing_ * share_of(to - from); }
  /// How far the body turns between two instants.
  [[nodiscard]] double radians(Instant from, Instant to) const { return radians_ * share_of(to - from); }
  /// The depth of the shallowest graze that must be found.
  [[nodiscard]] double accuracy() const { return accuracy_; }

 private:
  [[nodiscard]] Matrix unturn_at(Instant instant) const;
  [[nodiscard]] Vec3 from_pivot_at(Instant instant) const;

  /// From the pivot, in the axes that the form had as the tick began.
  Vec3 start_;
  Vec3 displacement_;
  Vec3 bulge_;
  /// From the position, in the same axes.
  Capsule body_;
  Obb box_;
  /// The box's own turn, in the same axes: the degrees that it has still to make as the leg begins, and those of the
  /// leg.
  Vec3 box_axis_;
  double box_degrees_left_ = 0;
  double box_degrees_ = 0;
  bool has_box_;
  double size_;
  Vec3 offset_;
  Vec3 turn_axis_;
  double first_degrees_;
  double degrees_;
  /// Bounds the acceleration of every point of the body, with the whole leg as the unit of time.
  double bend_ = 0;
  double swing_ = 0;
  double radians_ = 0;
  double accuracy_ = 0;
};

}  // namespace surefoot
