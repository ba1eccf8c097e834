#pragma once

#include <optional>
#include <variant>

#include "surefoot.h"
#include "surefoot/math.hpp"
#include "surefoot/shapes.hpp"
#include "surefoot/world.hpp"

// Small values between C and C++. Those that come from C are checked, and an error names the `argument`.

namespace surefoot::c_api {

[[nodiscard]] double number_from(double number, const char* argument);
/// Clamps to the range from 0 to 1, since a frame time just below 0 gives a fraction just below 0.
[[nodiscard]] double fraction_from(double fraction, const char* argument);
[[nodiscard]] Vec3 from_c(const surefoot_vec3& vector, const char* argument);
/// It must not be zero, and comes back with length 1.
[[nodiscard]] Vec3 direction_from(const surefoot_vec3& direction, const char* argument);
/// Zero stands for +Y.
[[nodiscard]] Vec3 up_from(const surefoot_vec3& up, const char* argument);

[[nodiscard]] Transform from_c(const surefoot_transform& transform);
[[nodiscard]] Movement from_c(const surefoot_movement& movement);
[[nodiscard]] Box from_c(const surefoot_box& box);
[[nodiscard]] Sphere from_c(const surefoot_sphere& sphere);
[[nodiscard]] Capsule from_c(const surefoot_capsule& capsule, const char* argument);
/// What a query can be made with. A sphere is a capsule whose ends are one.
using QueryShape = std::variant<Capsule, Box>;
[[nodiscard]] QueryShape query_shape_from(const surefoot_shape* shape);
/// It must be a ladder or water.
[[nodiscard]] Volume volume_from(uint32_t kind);

[[nodiscard]] inline ObjectId from_c(surefoot_object object) { return {object.index, object.generation}; }
[[nodiscard]] inline Filter from_c(const surefoot_filter& filter) { return {filter.layers, from_c(filter.ignore)}; }

/// Null stands for the default.
template <class Struct>
[[nodiscard]] auto from_optional(const Struct* value) {
  return value != nullptr ? from_c(*value) : decltype(from_c(*value)){};
}

[[nodiscard]] inline surefoot_vec3 to_c(const Vec3& vector) { return {vector.x, vector.y, vector.z}; }
[[nodiscard]] inline surefoot_object to_c(ObjectId id) { return {id.index, id.generation}; }
[[nodiscard]] inline surefoot_filter to_c(const Filter& filter) { return {filter.layers, to_c(filter.ignore)}; }
[[nodiscard]] surefoot_transform to_c(const Transform& transform);
[[nodiscard]] surefoot_triangle to_c(const Triangle& triangle);

/// One that was not found is written as all zero.
void write_triangle(const std::optional<Triangle>& looked_up, surefoot_triangle* triangle, bool* found);

}  // namespace surefoot::c_api
