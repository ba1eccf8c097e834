#include "sensors/relative_motion.hpp"

#include <algorithm>
#include <numbers>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

Matrix turn_back(const Vec3& axis, double degrees) {
  if (degrees == 0) return {};
  const Vec3 part = axis * -sin_degrees(degrees / 2);
  return matrix_of({part.x, part.y, part.z, cos_degrees(degrees / 2)});
}

}  // namespace

RelativeMotion::RelativeMotion(const MovingSensorCollider& moving, const Travel& body, const Leg& leg)
    : has_box_(body.hit_box.has_value()),
      size_(body.hit_shape.radius),
      offset_(moving.offset),
      turn_axis_(moving.turn_axis),
      first_degrees_(moving.turn_degrees * leg.begin),
      degrees_(moving.turn_degrees * (leg.end - leg.begin)) {
  const Matrix to_sensor = transposed(moving.axes);
  const Vec3 drift = moving.to - moving.from;
  start_ = to_sensor * (leg.from - moving.from - drift * leg.begin);
  displacement_ = to_sensor * (leg.to - leg.from - drift * (leg.end - leg.begin));
  bulge_ = to_sensor * leg.bulge;
  body_ = {to_sensor * body.hit_shape.a, to_sensor * body.hit_shape.b, body.hit_shape.radius};
  if (has_box_) {
    box_ = {{to_sensor * body.hit_box->center, to_sensor * matrix_of(body.hit_box->rotation)},
            body.hit_box->size * 0.5};
    size_ = smallest(box_.half_size);
  }
  if (has_box_ && body.hit_box_turn != Vec3{}) {
    box_axis_ = local_turn_axis(to_sensor, body.hit_box_turn);
    box_degrees_left_ = length(body.hit_box_turn) * (1 - leg.begin);
    box_degrees_ = length(body.hit_box_turn) * (leg.end - leg.begin);
  }

  const double sensor_radians = degrees_ * radians_per_degree;
  const double box_radians = box_degrees_ * radians_per_degree;
  radians_ = sensor_radians + box_radians;
  const double size = largest(absolute(start_) + absolute(displacement_) + absolute(offset_) + absolute(body_.a));
  accuracy_ = (radians_ == 0 ? tolerance::graze : tolerance::turning_graze) * size_ + tolerance::sensor_rounding * size;
  const double sag = bulge_ == Vec3{} ? 0 : length(bulge_);
  bend_ = 8 * sag;
  if (radians_ == 0) return;

  const auto across = [&](const Vec3& v) { return length(cross(v, turn_axis_)); };
  const double box_center = box_degrees_left_ == 0 ? across(box_.frame.origin()) : length(box_.frame.origin());
  const double arm = has_box_ ? box_center + length(box_.half_size) : std::max(across(body_.a), across(body_.b));
  const double farthest = std::max(across(start_), across(start_ + displacement_)) + sag + arm;
  const double fastest = across(displacement_) + 4 * sag + box_radians * arm;
  // Centripetal and Coriolis for the sensor's turn, and centripetal for the box's.
  bend_ += sensor_radians * (sensor_radians * farthest + 2 * fastest) + square(box_radians) * arm;
  swing_ = sensor_radians * across(body_.b - body_.a);
}

Matrix RelativeMotion::unturn_at(Instant instant) const {
  return turn_back(turn_axis_, first_degrees_ + degrees_ * share_of(instant));
}

Vec3 RelativeMotion::from_pivot_at(Instant instant) const {
  const double share = share_of(instant);
  return start_ + displacement_ * share + bulge_ * (4 * share * (1 - share));
}

Vec3 RelativeMotion::position_at(Instant instant) const {
  return unturn_at(instant) * from_pivot_at(instant) - offset_;
}

Capsule RelativeMotion::body_at(Instant instant) const {
  const Vec3 position = from_pivot_at(instant);
  const Matrix unturn = unturn_at(instant);
  return {unturn * (position + body_.a) - offset_, unturn * (position + body_.b) - offset_, body_.radius};
}

Frame RelativeMotion::box_at(Instant instant) const {
  const Matrix unturn = unturn_at(instant);
  const Matrix own = turn_back(box_axis_, box_degrees_left_ - box_degrees_ * share_of(instant));
  return {unturn * (from_pivot_at(instant) + own * box_.frame.origin()) - offset_, unturn * (own * box_.frame.axes())};
}

}  // namespace surefoot
