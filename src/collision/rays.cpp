#include "collision/rays.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"

namespace surefoot {
namespace {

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

bool line_hits_triangle(const Vec3& origin, const Vec3& displacement, const Triangle& triangle) {
  const auto [x, y, z] = displacement;
  const double longest = largest(absolute(displacement));
  const Vec3 right = std::abs(z) == longest ? Vec3{z, 0, -x} : Vec3{y, -x, 0};
  const Vec3 up = std::abs(x) == longest && std::abs(z) != longest ? Vec3{z, 0, -x} : Vec3{0, z, -y};
  // Projected along the ray, a corner has the same coordinates in every triangle that shares it. Rounding can make an
  // edge function zero but never flips its sign, so there is no crack between the triangles.
  const auto project = [&](const Vec3& p) { return Vec3{dot(p - origin, right), dot(p - origin, up), 0}; };
  const auto side = [](const Vec3& from, const Vec3& to) { return from.x * to.y - from.y * to.x; };
  const Vec3 a = project(triangle.a);
  const Vec3 b = project(triangle.b);
  const Vec3 c = project(triangle.c);
  const Vec3 sides{side(a, b), side(b, c), side(c, a)};
  return (largest(sides) > 0) != (largest(-sides) > 0);
}

double clamp_to_triangle_bounds(double fraction, const Vec3& origin, const Vec3& displacement,
                                const Triangle& triangle) {
  const Vec3 low = lesser(lesser(triangle.a, triangle.b), triangle.c) - origin;
  const Vec3 high = greater(greater(triangle.a, triangle.b), triangle.c) - origin;
  const double margin = tolerance::double_rounding * largest(greater(-low, high));
  double entry = -infinity;
  double exit = infinity;
  for (int axis = 0; axis < 3; ++axis) {
    const double from = component(low, axis) - margin;
    const double to = component(high, axis) + margin;
    const double move = component(displacement, axis);
    if (move == 0) {
      if (from > 0 || to < 0) return infinity;
      continue;
    }
    entry = std::max(entry, (move > 0 ? from : to) / move);
    exit = std::min(exit, (move > 0 ? to : from) / move);
  }
  return entry <= exit ? std::clamp(fraction, entry, exit) + 0.0 : infinity;
}

std::optional<Hit> ray_against_triangle(const Vec3& origin, const Vec3& displacement, const Triangle& triangle) {
  if (!line_hits_triangle(origin, displacement, triangle)) return std::nullopt;
  const PlaneCrossing crossing(origin, displacement, triangle);
  if (!(crossing.fraction >= 0 && crossing.fraction <= 1)) return std::nullopt;
  return Hit{crossing.fraction, origin + displacement * crossing.fraction, normalized(crossing.facing_area())};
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
