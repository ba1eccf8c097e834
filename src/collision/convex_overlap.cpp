#include "collision/convex_overlap.hpp"

#include <array>
#include <span>
#include <tuple>

#include "collision/gather.hpp"
#include "collision/mesh/mesh_data.hpp"

namespace surefoot {
namespace {

/// Finds the separating axis of least overlap. The box lies about the origin.
class ShallowestAxis {
 public:
  ShallowestAxis(const Collider& collider, const Obb& box)
      : corners_(collider.mesh->data().convex_corners),
        frame_(box.frame.to_local(collider.frame)),
        scale_(collider.extent),
        half_size_(box.half_size) {}

  /// The mesh is known to reach as far as `reached` along the axis, which rules most axes out at once.
  void try_axis(const Vec3& normal, double reached = -infinity) {
    const double radius = dot(half_size_, absolute(normal));
    // The margin keeps rounding from deciding which of two nearly equal axes is measured in full.
    if (normal == Vec3{} || reached + radius > depth() * (1 + tolerance::cast_accuracy)) return;
    const Vec3 direction = product(frame_.vector_to_local(normal), scale_);
    const double offset = dot(frame_.origin(), normal) + radius;
    double needed = -infinity;
    // It begins at the corner that ruled out the last axis, which is likely to rule out this one.
    for (std::size_t tried = 0; tried < corners_.size(); ++tried) {
      needed = std::max(needed, dot(corners_[next_], direction) + offset);
      if (needed > depth()) return;
      next_ = next_ + 1 < corners_.size() ? next_ + 1 : 0;
    }
    // Ties go by the normal, upward first, so that the order of the triangles has no say.
    const auto order = [](const Vec3& n) { return std::tuple(n.y, n.x, n.z); };
    if (needed < depth() || order(normal) > order(best_.normal)) best_ = {normal, -needed};
  }

  void try_triangle(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    try_both_ways(normalized(cross(b - a, c - a)), triangle);
    for (const Vec3& edge : edges_of(triangle)) {
      for (const Vec3& axis : box_axes) try_both_ways(cross_axis(edge, axis), triangle);
    }
  }

  [[nodiscard]] double depth() const { return -best_.gap; }
  [[nodiscard]] const SeparatingPlane& best() const { return best_; }

  static constexpr std::array<Vec3, 3> box_axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};

 private:
  void try_both_ways(const Vec3& axis, const Triangle& triangle) {
    const auto [low, high] = project(triangle, {}, axis);
    try_axis(axis, high);
    try_axis(Vec3{} - axis, -low);
  }

  std::span<const Vec3> corners_;
  Frame frame_;
  Vec3 scale_;
  Vec3 half_size_;
  std::size_t next_ = 0;
  SeparatingPlane best_;
};

}  // namespace

SeparatingPlane way_out_of_convex_mesh(const Collider& collider, const Obb& box) {
  ShallowestAxis search(collider, box);
  for (const Vec3& axis : ShallowestAxis::box_axes) {
    search.try_axis(axis);
    search.try_axis(Vec3{} - axis);
  }
  // What the box touches as it leaves is no further away than any way out is long.
  for_each_mesh_facet(collider, box.frame, {around({}, box.half_size), std::max(search.depth(), 0.0)},
                      [&](const Facet& facet) { search.try_triangle(facet.corners); });
  return search.best();
}

}  // namespace surefoot
