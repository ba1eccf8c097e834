#include "geometry/rays.hpp"

#include <algorithm>
#include <cmath>

#include "math/linear.hpp"

namespace surefoot {
namespace {

Hit hit_from_inside(const Vec3& origin, const Vec3& displacement) {
  return {0, origin, displacement == Vec3{} ? unit_y : Vec3{} - normalized(displacement)};
}

/// When a ray comes within `radius` of zero, or infinity. It works back from the closest approach, because the textbook
/// quadratic loses most of its digits when the ray starts far away.
double entry_fraction(const Vec3& origin, const Vec3& displacement, double radius) {
  const double squared_length = length_squared(displacement);
  if (squared_length == 0) return infinity;
  const double closest = -dot(origin, displacement) / squared_length;
  const double inside = square(radius) - length_squared(origin + displacement * closest);
  if (closest <= 0 || inside < 0) return infinity;
  return std::max(0.0, closest - std::sqrt(inside / squared_length));
}

}  // namespace

Vec3 closest_on_segment(const Vec3& point, const Vec3& a, const Vec3& b) {
  if (a == b) return a;
  return a + (b - a) * std::clamp(dot(point - a, b - a) / length_squared(b - a), 0.0, 1.0);
}

std::optional<Hit> ray_against_triangle(const Vec3& origin, const Vec3& displacement, const Triangle& triangle) {
  const Vec3 a = triangle.a - origin;
  const Vec3 b = triangle.b - origin;
  const Vec3 c = triangle.c - origin;
  // The neighbour across an edge computes exactly the opposite number, so one of the two always takes the ray.
  const double past_ab = dot(displacement, cross(a, b));
  const double past_bc = dot(displacement, cross(b, c));
  const double past_ca = dot(displacement, cross(c, a));
  if (std::min({past_ab, past_bc, past_ca}) < 0 && std::max({past_ab, past_bc, past_ca}) > 0) return std::nullopt;
  const Vec3 area = cross(triangle.b - triangle.a, triangle.c - triangle.a);
  const double closing = dot(area, displacement);
  if (closing == 0 || past_ab + past_bc + past_ca == 0) return std::nullopt;
  const double fraction = dot(area, a) / closing;
  if (!(fraction >= 0 && fraction <= 1)) return std::nullopt;
  return Hit{fraction + 0.0, origin + displacement * fraction, normalized(closing < 0 ? area : Vec3{} - area)};
}

std::optional<Hit> ray_against_capsule(const Vec3& origin, const Vec3& displacement, const Capsule& capsule) {
  const auto& [a, b, radius] = capsule;
  if (length_squared(origin - closest_on_segment(origin, a, b)) < square(radius)) {
    return hit_from_inside(origin, displacement);
  }
  double fraction = entry_fraction(origin - a, displacement, radius);
  if (a != b) {
    fraction = std::min(fraction, entry_fraction(origin - b, displacement, radius));
    const Vec3 axis = normalized(b - a);
    const auto across = [&](const Vec3& v) { return v - axis * dot(v, axis); };
    if (const double side = entry_fraction(across(origin - a), across(displacement), radius); side < fraction) {
      const double along = dot(origin - a + displacement * side, axis);
      if (along >= 0 && along <= length(b - a)) fraction = side;
    }
  }
  if (fraction > 1) return std::nullopt;
  const Vec3 point = origin + displacement * fraction;
  const Vec3 outward = point - closest_on_segment(point, a, b);
  return Hit{fraction, point, normalized(outward == Vec3{} ? Vec3{} - displacement : outward)};
}

std::optional<Hit> ray_against_box(const Vec3& origin, const Vec3& displacement, const Vec3& half_size) {
  double entry = -infinity;
  double exit = infinity;
  Vec3 normal;
  for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    const double start = dot(origin, axis);
    const double move = dot(displacement, axis);
    const double half = dot(half_size, axis);
    if (move == 0) {
      if (std::abs(start) > half) return std::nullopt;
      continue;
    }
    const double side = move < 0 ? 1 : -1;
    if (const double at = (side * half - start) / move; at > entry) {
      entry = at;
      normal = Vec3{} + axis * side;
    }
    exit = std::min(exit, (-side * half - start) / move);
  }
  if (entry > exit || entry > 1 || exit <= 0) return std::nullopt;
  if (entry < 0) return hit_from_inside(origin, displacement);
  return Hit{entry + 0.0, origin + displacement * entry, normal};
}

}  // namespace surefoot
