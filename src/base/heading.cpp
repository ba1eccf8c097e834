#include "base/heading.hpp"

#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"

namespace surefoot {

Vec3 forward_for(double facing, const Vec3& up) {
  return upright_frame({}, up).vector_to_world({sin_degrees(facing), 0, cos_degrees(facing)});
}

Vec3 across(const Vec3& direction, const Vec3& up) {
  const Vec3 flat = direction - up * dot(direction, up);
  return length_squared(flat) > tolerance::same_plane * length_squared(direction) ? normalized(flat) : Vec3{};
}

Vec3 leveled(const Vec3& forward, const Vec3& up) {
  const bool is_unit = std::abs(length_squared(forward) - 1) <= tolerance::unit_length;
  if (is_unit && std::abs(dot(forward, up)) <= tolerance::parallel) return forward;
  const Vec3 flat = across(forward, up);
  return flat != Vec3{} ? flat : forward_for(0, up);
}

}  // namespace surefoot
