#include "sensors/relative_move.hpp"

#include <algorithm>
#include <numbers>

#include "math/tolerances.hpp"

namespace surefoot {

RelativeMove::RelativeMove(const MovingForm& moving, const Capsule& hit_shape, const std::optional<Box>& hit_box,
                           const Leg& leg)
    : has_box_(hit_box.has_value()),
      size_(hit_shape.radius),
      offset_(moving.offset),
      turn_axis_(moving.turn_axis),
      first_degrees_(moving.turn_degrees * leg.begin),
      degrees_(moving.turn_degrees * (leg.end - leg.begin)) {
  const Matrix to_form = transposed(moving.axes);
  const Vec3 drift = moving.to - moving.from;
  start_ = to_form * (leg.from - moving.from - drift * leg.begin);
  displacement_ = to_form * (leg.to - leg.from - drift * (leg.end - leg.begin));
  body_ = {to_form * hit_shape.a, to_form * hit_shape.b, hit_shape.radius};
  if (hit_box) {
    box_ = {{to_form * hit_box->center, to_form * matrix_of(hit_box->rotation)}, hit_box->size * 0.5};
    size_ = -largest(-box_.half_size);
  }

  const double size = largest(absolute(start_) + absolute(displacement_) + absolute(offset_) + absolute(body_.a));
  accuracy_ = (degrees_ == 0 ? tolerance::graze : tolerance::turning_graze) * size_ + tolerance::sensor_rounding * size;
  if (degrees_ == 0) return;

  const auto across = [&](const Vec3& v) { return length(cross(v, turn_axis_)); };
  radians_ = degrees_ * (std::numbers::pi / 180);
  const double arm =
      hit_box ? across(box_.frame.origin()) + length(box_.half_size) : std::max(across(body_.a), across(body_.b));
  const double farthest = std::max(across(start_), across(start_ + displacement_)) + arm;
  bend_ = radians_ * (radians_ * farthest + 2 * across(displacement_));  // Centripetal and Coriolis.
  swing_ = radians_ * across(body_.b - body_.a);
}

Matrix RelativeMove::unturn_at(Instant instant) const {
  const double half_angle = (first_degrees_ + degrees_ * share_of(instant)) / 2;
  if (half_angle == 0) return {};
  const Vec3 part = turn_axis_ * -sin_degrees(half_angle);
  return matrix_of({part.x, part.y, part.z, cos_degrees(half_angle)});
}

Vec3 RelativeMove::position_at(Instant instant) const {
  return unturn_at(instant) * (start_ + displacement_ * share_of(instant)) - offset_;
}

Capsule RelativeMove::body_at(Instant instant) const {
  const Vec3 position = start_ + displacement_ * share_of(instant);
  const Matrix unturn = unturn_at(instant);
  return {unturn * (position + body_.a) - offset_, unturn * (position + body_.b) - offset_, body_.radius};
}

Frame RelativeMove::box_at(Instant instant) const {
  const Vec3 position = start_ + displacement_ * share_of(instant);
  const Matrix unturn = unturn_at(instant);
  return {unturn * (position + box_.frame.origin()) - offset_, unturn * box_.frame.axes()};
}

}  // namespace surefoot
