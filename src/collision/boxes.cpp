#include "collision/boxes.hpp"

#include <cmath>

#include "base/tolerances.hpp"

namespace surefoot {

std::uint32_t Obb::triangle_at(const Vec3& point, const Vec3& normal) const {
  const Vec3 outward = frame.vector_to_local(normal);
  const Vec3 size = absolute(outward);
  const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
  const unsigned index = 2 * axis + (component(outward, axis) > 0 ? 1 : 0);
  const Triangle first = face(index)[0];
  const Vec3 diagonal = first.c - first.a;
  return 2 * index + (dot(cross(diagonal, point - first.a), cross(diagonal, first.b - first.a)) >= 0 ? 0 : 1);
}

// The derivative of the squared distance never falls, and is linear between the planes of the faces. Those planes
// narrow the search to one linear piece, whose root is the answer.
double closest_fraction_to_box(const Vec3& start, const Vec3& span, const Vec3& half_size) {
  struct SlopeSample {
    double fraction;
    double slope;
  };
  const auto sample_at = [&](double fraction) {
    return SlopeSample{fraction, dot(offset_from_box(start + span * fraction, half_size), span)};
  };
  SlopeSample low = sample_at(0);
  if (low.slope >= 0) return 0;
  SlopeSample high = sample_at(1);
  if (high.slope <= 0) return 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (component(span, axis) == 0) continue;
    for (const double plane : {-component(half_size, axis), component(half_size, axis)}) {
      const double fraction = (plane - component(start, axis)) / component(span, axis);
      if (fraction <= low.fraction || fraction >= high.fraction) continue;
      const SlopeSample between = sample_at(fraction);
      (between.slope < 0 ? low : high) = between;
    }
  }
  return low.fraction + (high.fraction - low.fraction) * (low.slope / (low.slope - high.slope));
}

std::optional<Separation> deep_overlap(const Capsule& capsule, const Obb& box) {
  const Vec3 middle = box.frame.to_local((capsule.a + capsule.b) * 0.5);
  const Vec3 half_axis = box.frame.vector_to_local((capsule.b - capsule.a) * 0.5);
  const Vec3 direction = normalized(half_axis);
  const Matrix axes;

  // The separating axis test: the candidates are the face normals, and the segment crossed with each edge.
  double least_depth = infinity;
  Vec3 outward;
  for (const Vec3& candidate :
       {axes.y, axes.x, axes.z, cross(direction, axes.x), cross(direction, axes.y), cross(direction, axes.z)}) {
    if (length_squared(candidate) < tolerance::same_plane) continue;
    const Vec3 axis = normalized(candidate);
    const double offset = dot(middle, axis);
    const double depth = dot(box.half_size, absolute(axis)) + std::abs(dot(half_axis, axis)) - std::abs(offset);
    if (depth < 0) return std::nullopt;
    if (depth < least_depth) {
      least_depth = depth;
      outward = offset < 0 ? Vec3{} - axis : axis;
    }
  }
  const Vec3 deepest_end = dot(half_axis, outward) < 0 ? middle + half_axis : middle - half_axis;
  const Vec3 point = lesser(greater(deepest_end + outward * least_depth, -box.half_size), box.half_size);
  return Separation{-least_depth - capsule.radius, box.frame.to_world(point), box.frame.vector_to_world(outward)};
}

Triangle box_triangle(const Box& box, std::uint32_t index) { return Obb::of(box).face(index / 2 % 6)[index % 2]; }

}  // namespace surefoot
