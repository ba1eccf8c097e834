#pragma once

#include <algorithm>

#include "collision/boxes.hpp"
#include "sensors/bisection.hpp"
#include "sensors/sensor_collider.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot {

/// One leg of a body's path in the frame of a sensor's collider. It is straight there unless the leg is curved or the
/// sensor turns.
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
  /// The most that one end of the body swings round the other between two instants.
  [[nodiscard]] double swing(Instant from, Instant to) const { return swing_ * share_of(to - from); }
  /// How far the body turns between two instants.
  [[nodiscard]] double radians(Instant from, Instant to) const { return radians_ * share_of(to - from); }
  /// The depth of the shallowest graze that must be found.
  [[nodiscard]] double accuracy() const { return accuracy_; }

 private:
  [[nodiscard]] Matrix unturn_at(Instant instant) const;
  [[nodiscard]] Vec3 from_pivot_at(Instant instant) const;

  /// From the sensor's pivot, in the axes that its collider had as the tick began.
  Vec3 start_;
  Vec3 displacement_;
  Vec3 bulge_;
  /// From the body's position, in the same axes.
  Capsule body_;
  Obb box_;
  /// The hit box's own turn: its axis, the degrees left in the tick as the leg begins, and the degrees of this leg.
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
