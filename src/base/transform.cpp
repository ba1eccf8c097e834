#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "surefoot/math.hpp"

namespace surefoot {

bool is_finite(const Vec3& a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

Bounds merged(const Bounds& bounds, const Vec3& point) { return merged(bounds, Bounds{point, point}); }
Bounds merged(const Bounds& a, const Bounds& b) { return {lesser(a.low, b.low), greater(a.high, b.high)}; }

Rotation Rotation::about(const Vec3& axis, double degrees) {
  if (axis == Vec3{}) return {};
  const Vec3 part = normalized(axis) * sin_degrees(degrees / 2);
  return {part.x, part.y, part.z, cos_degrees(degrees / 2)};
}

Rotation Rotation::from_degrees(const Vec3& degrees) {
  return about({0, 1, 0}, degrees.y) * about({1, 0, 0}, degrees.x) * about({0, 0, 1}, degrees.z);
}

Rotation operator*(const Rotation& second, const Rotation& first) {
  const Vec3 a{second.x, second.y, second.z};
  const Vec3 b{first.x, first.y, first.z};
  const Vec3 part = b * second.w + a * first.w + cross(a, b);
  return {part.x, part.y, part.z, second.w * first.w - dot(a, b)};
}

Rotation inverse(const Rotation& rotation) { return {-rotation.x, -rotation.y, -rotation.z, rotation.w}; }

Matrix matrix_of(const Rotation& rotation) {
  const auto [x, y, z, w] = rotation;
  const double k = 2 / (x * x + y * y + z * z + w * w);
  return {{1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
          {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)},
          {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}};
}

Rotation rotation_of(const Matrix& axes) {
  // Each candidate is the quaternion times one of its own components. The largest component loses the fewest digits.
  const auto& [x, y, z] = axes;
  const double most = std::max({x.x + y.y + z.z, x.x - y.y - z.z, y.y - x.x - z.z, z.z - x.x - y.y});
  Rotation scaled{z.x + x.z, z.y + y.z, 1 + most, x.y - y.x};
  if (most == y.y - x.x - z.z) scaled = {x.y + y.x, 1 + most, z.y + y.z, z.x - x.z};
  if (most == x.x - y.y - z.z) scaled = {1 + most, x.y + y.x, z.x + x.z, y.z - z.y};
  if (most == x.x + y.y + z.z) scaled = {y.z - z.y, z.x - x.z, x.y - y.x, 1 + most};
  const double size = 2 * std::sqrt(1 + most);
  return {scaled.x / size, scaled.y / size, scaled.z / size, scaled.w / size};
}

Vec3 rotate(const Rotation& rotation, const Vec3& vector) { return matrix_of(rotation) * vector; }

Vec3 transform_point(const Transform& transform, const Vec3& point) {
  return transform.position + rotate(transform.rotation, product(point, transform.scale));
}

Vec3 turn_of(const Movement& movement) {
  if (movement.turn != Vec3{} || movement.from.rotation == movement.to.rotation) return movement.turn;
  const auto [x, y, z, w] = movement.to.rotation * inverse(movement.from.rotation);
  const Vec3 axis = w < 0 ? Vec3{-x, -y, -z} : Vec3{x, y, z};
  return normalized(axis) * (2 * atan2_degrees(length(axis), std::abs(w)));
}

Transform pose_at(const Movement& movement, double fraction) {
  const auto& [from, to, stated_turn] = movement;
  if (fraction == 0 || fraction == 1) return fraction == 0 ? from : to;
  const Vec3 turn = turn_of(movement);
  return {from.position + (to.position - from.position) * fraction,
          Rotation::about(turn, length(turn) * fraction) * from.rotation, from.scale};
}

Frame upright_frame(const Vec3& origin, const Vec3& up) {
  if (up == unit_y) return {origin, Matrix{}};
  const Vec3 aside = std::abs(up.z) < 0.5 ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
  const Vec3 x = normalized(cross(up, aside));
  return {origin, {x, up, cross(x, up)}};
}

}  // namespace surefoot
