#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "base/linear.hpp"
#include "surefoot/mesh.hpp"

namespace surefoot {

/// The convex hull of some points, each of which is shifted and then scaled.
struct ConvexCorners {
  std::span<const Vec3> points;
  Vec3 shift;
  Vec3 scale{1, 1, 1};

  [[nodiscard]] Vec3 operator[](std::size_t index) const { return product(points[index] + shift, scale); }
  /// The corner that is furthest along a direction.
  [[nodiscard]] std::size_t support(const Vec3& direction) const;
};

/// Those of a convex mesh, about the middle of its bounds. They last as long as the mesh.
[[nodiscard]] ConvexCorners centered_corners(const Mesh& mesh, const Vec3& scale);

struct ConvexGap {
  /// The shortest vector from the second hull to the first, or zero if they meet.
  Vec3 offset;
  /// The nearest point of the first hull, as a weighted sum of its corners.
  std::array<std::size_t, 4> corners{};
  std::array<double, 4> weights{};
};

/// By the Gilbert-Johnson-Keerthi algorithm (GJK).
[[nodiscard]] ConvexGap gap_between(const ConvexCorners& first, const ConvexCorners& second);

}  // namespace surefoot
