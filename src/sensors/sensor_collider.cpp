#include "sensors/sensor_collider.hpp"

#include <cmath>

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "collision/collider.hpp"

namespace surefoot {
namespace {

bool is_length(double x) { return x >= 0 && x <= tolerance::largest_coordinate; }

Result<SensorCollider> collider_of(const Capsule& capsule, const Vec3& scale) {
  if (!is_length(capsule.radius)) return Error{"radius: must be finite and not negative"};
  if (!is_usable(capsule)) return Error{"shape: its points must be finite and within 1e15"};
  if (!is_uniform_scale(scale)) return Error{"scale: a sphere or capsule must be scaled equally on all axes"};
  const Vec3 half_axis = product((capsule.b - capsule.a) * 0.5, scale);
  const double half_length = length(half_axis);
  return SensorCollider{.center = product((capsule.a + capsule.b) * 0.5, scale),
                        .axes = half_length > 0 ? upright_frame({}, half_axis / half_length).axes() : Matrix{},
                        .half_size = {0, half_length, 0},
                        .rounding = capsule.radius * std::abs(scale.x)};
}

Result<SensorCollider> collider_of(const Sphere& sphere, const Vec3& scale) {
  return collider_of(Capsule{sphere.center, sphere.center, sphere.radius}, scale);
}

Result<SensorCollider> collider_of(const Box& box, const Vec3& scale) {
  if (!is_usable(box.size) || smallest(box.size) < 0) return Error{"size: must be finite and not negative"};
  if (!is_usable(box.center)) return Error{"center: must be finite and within 1e15"};
  if (!is_rotation(box.rotation)) return Error{"rotation: the box's own must be finite and not zero"};
  if (box.rotation != Rotation{} && !is_uniform_scale(scale)) {
    return Error{"scale: a box with a rotation of its own must be scaled equally on all axes"};
  }
  return SensorCollider{.center = product(box.center, scale),
                        .axes = mirror_of(scale) * matrix_of(box.rotation),
                        .half_size = product(box.size * 0.5, absolute(scale))};
}

Result<SensorCollider> collider_of(const Arc& arc, const Vec3& scale) {
  if (const auto error = validate(arc)) return *error;
  if (!is_uniform_scale(scale)) return Error{"scale: an arc must be scaled equally on all axes"};
  const double size = std::abs(scale.x);
  const Arc scaled{arc.tunnel_radius * size, arc.span, arc.tube * size, arc.clearance * size};
  const double reach = arc_reach * scaled.tunnel_radius;
  return SensorCollider{.kind = SensorCollider::Kind::arc,
                        .axes = mirror_of(scale),
                        .half_size = {reach, reach, scaled.tube},
                        .arc = scaled};
}

Result<SensorCollider> collider_of(const Mesh& mesh, const Vec3& scale) {
  if (!mesh.is_convex()) return Error{"shape: a mesh must have been made as a hull, a cylinder or a ramp"};
  return SensorCollider{.kind = SensorCollider::Kind::hull,
                        .center = product(center_of(mesh.bounds()), scale),
                        .half_size = product(half_size_of(mesh.bounds()), absolute(scale)),
                        .hull = centered_corners(mesh, scale)};
}

std::optional<Error> validate_movement(const Movement& movement) {
  const auto& [from, to, turn] = movement;
  if (auto error = validate_transform(from)) return error;
  if (auto error = validate_transform(to)) return error;
  if (from.scale != to.scale) return Error{"scale: must not change during a movement"};
  if (turn == Vec3{}) return std::nullopt;
  if (!(length(turn) <= most_degrees)) return Error{"turn: must be finite and at most 100 times round in a tick"};
  const Matrix reached = matrix_of(Rotation::about(turn, length(turn)) * from.rotation);
  const Matrix stated = matrix_of(to.rotation);
  if (largest(greater(absolute(reached.x - stated.x), absolute(reached.y - stated.y))) > tolerance::same_rotation) {
    return Error{"turn: must take the first rotation to the second"};
  }
  return std::nullopt;
}

bool is_unchanged_by_turning(const MovingSensorCollider& moving) {
  const auto is_on_axis = [&](const Vec3& v) {
    return length_squared(cross(v, moving.turn_axis)) <= square(tolerance::parallel) * length_squared(v);
  };
  const Vec3& half_size = moving.collider.half_size;
  return half_size.x == 0 && half_size.z == 0 && is_on_axis(half_size) && is_on_axis(moving.offset);
}

}  // namespace

Bounds MovingSensorCollider::bounds() const {
  if (turn_degrees != 0) {
    return grown(spanning(from, to), splat(length(absolute(offset) + collider.half_size) + collider.rounding));
  }
  const Vec3 center = axes * offset;
  return grown(spanning(from + center, to + center), absolute(axes) * collider.half_size + splat(collider.rounding));
}

std::optional<Error> validate(const Arc& arc) {
  if (!is_length(arc.tunnel_radius) || arc.tunnel_radius < tolerance::smallest_size) {
    return Error{"tunnel_radius: must be finite and above 0"};
  }
  if (!is_length(arc.span) || arc.span > 360) return Error{"span: must be from 0 to 360"};
  if (!is_length(arc.tube)) return Error{"tube: must be finite and not negative"};
  if (!is_length(arc.clearance)) return Error{"clearance: must be finite and not negative"};
  return std::nullopt;
}

MovingSensorCollider at_rest(const SensorCollider& collider, const Transform& transform) {
  return {.collider = collider,
          .from = transform.position,
          .to = transform.position,
          .axes = matrix_of(transform.rotation) * collider.axes,
          .offset = transposed(collider.axes) * collider.center};
}

Result<MovingSensorCollider> make_sensor_collider(const SensorShape& shape, const Movement& movement) {
  if (const auto error = validate_movement(movement)) return *error;
  const auto collider = std::visit([&](const auto& kind) { return collider_of(kind, movement.from.scale); }, shape);
  if (!collider) return collider.error();
  MovingSensorCollider moving = at_rest(*collider, movement.from);
  moving.to = movement.to.position;
  if (const Vec3 turn = turn_of(movement); turn != Vec3{}) {
    moving.turn_axis = local_turn_axis(transposed(moving.axes), turn);
    if (!is_unchanged_by_turning(moving)) moving.turn_degrees = length(turn);
  }
  const Bounds bounds = moving.bounds();
  if (!is_usable(bounds.low) || !is_usable(bounds.high)) return Error{"shape: it reaches beyond 1e15"};
  return moving;
}

}  // namespace surefoot
