#include "collision/convex_distance.hpp"

#include <algorithm>
#include <optional>

#include "collision/mesh/mesh_data.hpp"

namespace surefoot {
namespace {

/// One to four corners of the Minkowski difference, and the point between them that is nearest to the origin.
struct Simplex : ConvexGap {
  std::array<Vec3, 4> points;
  std::size_t size = 0;

  void add(const Vec3& point, std::size_t corner) {
    points[size] = point;
    corners[size++] = corner;
  }

  /// Projects the origin onto the points' line, plane or space. Returns false if it falls outside them. Each offset is
  /// made by cross products, which keep its direction exact even when it is very short.
  bool project_origin() {
    const auto& [a, b, c, d] = points;
    if (size == 1) {
      weights = {1};
      offset = a;
    } else if (size == 2) {
      weights = {dot(b, b - a), dot(a, a - b)};
      offset = cross(cross(b - a, a), b - a) / std::max(length_squared(b - a), tolerance::least_divisor);
    } else if (size == 3) {
      const Vec3 normal = cross(b - a, c - a);
      weights = {dot(normal, cross(b, c)), dot(normal, cross(c, a)), dot(normal, cross(a, b))};
      if (length_squared(normal) <= tolerance::same_plane * length_squared(b - a) * length_squared(c - a)) return false;
      offset = normal * (dot(normal, a) / length_squared(normal));
    } else {
      weights = {dot(b, cross(c, d)), -dot(a, cross(c, d)), dot(a, cross(b, d)), -dot(a, cross(b, c))};
      const double volume = dot(b - a, cross(c - a, d - a));
      if (square(volume) <=
          tolerance::same_plane * length_squared(b - a) * length_squared(c - a) * length_squared(d - a))
        return false;
      offset = {};
    }
    const double total = weights[0] + weights[1] + weights[2] + weights[3];
    if (total == 0) return false;
    for (double& weight : weights) weight /= total;
    return std::ranges::all_of(weights, [](double weight) { return weight >= 0; });
  }
};

/// The nearest of the simplices that are made of a new point and some of the old ones, if it is nearer than the old.
std::optional<Simplex> improved(const Simplex& old, const Vec3& point, std::size_t corner) {
  std::optional<Simplex> best;
  for (unsigned kept = 0; kept < 1U << old.size; ++kept) {
    Simplex next;
    next.add(point, corner);
    for (std::size_t i = 0; i < old.size; ++i) {
      if ((kept >> i & 1) != 0) next.add(old.points[i], old.corners[i]);
    }
    if (next.project_origin() && length_squared(next.offset) < length_squared(best ? best->offset : old.offset))
      best = next;
  }
  return best;
}

}  // namespace

std::size_t ConvexCorners::support(const Vec3& direction) const {
  const Vec3 scaled = product(direction, scale);
  std::size_t best = 0;
  double furthest = -infinity;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const double along = dot(points[i], scaled); along > furthest) {
      furthest = along;
      best = i;
    }
  }
  return best;
}

ConvexCorners centered_corners(const Mesh& mesh, const Vec3& scale) {
  return {mesh.data().convex_corners, -center_of(mesh.data().bounds), scale};
}

ConvexGap gap_between(const ConvexCorners& first, const ConvexCorners& second) {
  constexpr int max_rounds = 128;
  Simplex simplex;
  simplex.add(first[0] - second[0], 0);
  simplex.project_origin();
  for (int round = 0; round < max_rounds && simplex.offset != Vec3{}; ++round) {
    const std::size_t corner = first.support(-simplex.offset);
    const auto next = improved(simplex, first[corner] - second[second.support(simplex.offset)], corner);
    if (!next) break;
    simplex = *next;
  }
  return simplex;
}

}  // namespace surefoot
