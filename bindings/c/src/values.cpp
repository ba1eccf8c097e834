#include "values.hpp"

#include <algorithm>
#include <cmath>

#include "arguments.hpp"
#include "collision/capsule_query.hpp"
#include "errors.hpp"
#include "sized_structs.hpp"

namespace surefoot::c_api {
namespace {

constexpr const char* unusable = "must be finite, and at most 1e15";

Rotation rotation_from(const surefoot_rotation& given) {
  for (const double part : {given.x, given.y, given.z, given.w}) (void)number_from(part, "rotation");
  const Rotation rotation{given.x, given.y, given.z, given.w};
  return rotation == Rotation{0, 0, 0, 0} ? Rotation{} : rotation;
}

}  // namespace

double number_from(double number, const char* argument) {
  require(std::abs(number) <= tolerance::largest_coordinate, argument, unusable);
  return number;
}

double fraction_from(double fraction, const char* argument) {
  return std::clamp(number_from(fraction, argument), 0.0, 1.0);
}

Vec3 from_c(const surefoot_vec3& vector, const char* argument) {
  const Vec3 converted{vector.x, vector.y, vector.z};
  require(is_usable(converted), argument, unusable);
  return converted;
}

Vec3 direction_from(const surefoot_vec3& direction, const char* argument) {
  const Vec3 converted = from_c(direction, argument);
  require(length_squared(converted) > tolerance::smallest_size, argument, "is too short to be a direction");
  // One that has length 1 keeps its bits, as it would in C++.
  return std::abs(length_squared(converted) - 1) <= tolerance::unit_length ? converted : normalized(converted);
}

Vec3 up_from(const surefoot_vec3& up, const char* argument) {
  return from_c(up, argument) == Vec3{} ? Vec3{0, 1, 0} : direction_from(up, argument);
}

Transform from_c(const surefoot_transform& transform) {
  const Vec3 scale = from_c(transform.scale, "scale");
  return {from_c(transform.position, "position"), rotation_from(transform.rotation),
          scale == Vec3{} ? Vec3{1, 1, 1} : scale};
}

Movement from_c(const surefoot_movement& movement) {
  return {from_c(movement.from), from_c(movement.to), from_c(movement.turn, "turn")};
}

Box from_c(const surefoot_box& box) {
  return {from_c(box.size, "size"), from_c(box.center, "center"), rotation_from(box.rotation)};
}

Sphere from_c(const surefoot_sphere& sphere) {
  return {from_c(sphere.center, "center"), number_from(sphere.radius, "radius")};
}

Capsule from_c(const surefoot_capsule& capsule, const char* argument) {
  require(number_from(capsule.radius, argument) >= 0, argument, "must not have a negative radius");
  return {from_c(capsule.a, argument), from_c(capsule.b, argument), capsule.radius};
}

QueryShape query_shape_from(const surefoot_shape* shape) {
  const surefoot_shape given = read_sized(shape, "shape");
  switch (given.kind) {
    case SUREFOOT_SHAPE_BOX: {
      const Box box = from_c(given.box);
      require(box.size.x >= 0 && box.size.y >= 0 && box.size.z >= 0, "size", "must not be negative");
      return box;
    }
    case SUREFOOT_SHAPE_SPHERE:
      return from_c({given.sphere.center, given.sphere.center, given.sphere.radius}, "sphere");
    case SUREFOOT_SHAPE_CAPSULE:
      return from_c(given.capsule, "capsule");
    default:
      fail(SUREFOOT_ERROR_VALUE, "kind", "a query takes a box, a sphere or a capsule");
  }
}

Volume volume_from(uint32_t kind) {
  static_assert(SUREFOOT_VOLUME_WATER == static_cast<int>(Volume::water));
  require(kind == SUREFOOT_VOLUME_LADDER || kind == SUREFOOT_VOLUME_WATER, "kind", "must be a ladder or water");
  return static_cast<Volume>(kind);
}

surefoot_transform to_c(const Transform& transform) {
  const Rotation& rotation = transform.rotation;
  return {to_c(transform.position), {rotation.x, rotation.y, rotation.z, rotation.w}, to_c(transform.scale)};
}

surefoot_triangle to_c(const Triangle& triangle) { return {to_c(triangle.a), to_c(triangle.b), to_c(triangle.c)}; }

void write_triangle(const std::optional<Triangle>& looked_up, surefoot_triangle* triangle, bool* found) {
  surefoot_triangle& written = deref(triangle, "triangle");
  deref(found, "found") = looked_up.has_value();
  written = to_c(looked_up.value_or(Triangle{}));
}

}  // namespace surefoot::c_api
