#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/tolerances.hpp"
#include "collision/collider.hpp"
#include "collision/kernels.hpp"
#include "collision/queries.hpp"

namespace surefoot {

/// The solids that overlap a crushed capsule. A sweep that starts inside a surface is blocked by every seam in it, so
/// the capsule's sweeps see each such surface moved back until it is clear. The capsule can then move along it or away
/// from it, but no deeper.
class CrushingSolids {
 public:
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == crushers_.size(); }

  [[nodiscard]] bool has(const Collider& collider) const {
    return std::ranges::any_of(all(), [&](const Crusher& crusher) { return crusher.object == collider.id.index; });
  }

  /// Whether the solid holds the body's whole axis. It then has no side from which it presses.
  [[nodiscard]] bool encloses_body(const Collider& collider) const {
    return std::ranges::any_of(
        all(), [&](const Crusher& crusher) { return crusher.object == collider.id.index && crusher.normal == Vec3{}; });
  }

  /// For a solid that holds the whole axis.
  void add_enclosing(const Collider& collider) { crushers_[size_++] = {collider.id.index}; }

  /// For one that overlaps the capsule at `contact`, which is in `frame`.
  void add(const Collider& collider, const Frame& frame, const UprightCapsule& body, const ContactPoint& contact) {
    Vec3 normal = contact.normal;
    const bool cuts_axis = contact.gap + body.radius <= body.radius * tolerance::sweep_accuracy;
    if (cuts_axis) {
      // A face that cuts the axis is a floor if the feet are inside its solid, and otherwise a ceiling.
      const bool is_floor = contains(collider, frame.to_world(body.base));
      normal = (contact.face_normal.y > 0) == is_floor ? contact.face_normal : -contact.face_normal;
    }
    const double gap = dot(body.base - contact.point, normal) + std::min(normal.y * body.length, 0.0) - body.radius;
    crushers_[size_++] = {collider.id.index, normal, dot(contact.point, normal) + body.radius * tolerance::overlap_gap,
                          body.radius * tolerance::crusher_gap - gap};
  }

  /// The facet as the body's sweeps are to see it.
  [[nodiscard]] Facet moved_back(const Facet& facet) const {
    Vec3 shift;
    for (const auto& [object, normal, front, depth] : all()) {
      const auto& [a, b, c] = facet.corners;
      const bool is_behind = std::max({dot(a, normal), dot(b, normal), dot(c, normal)}) <= front;
      if (object == object_of(facet.id) && is_behind) shift -= normal * depth;
    }
    return {{facet.corners.a + shift, facet.corners.b + shift, facet.corners.c + shift}, facet.rounding, facet.id};
  }

 private:
  struct Crusher {
    std::uint32_t object = 0;
    /// From the surface towards the body. It is zero for a solid that encloses the body.
    Vec3 normal;
    /// A facet is moved back by `depth` if no corner's dot product with the normal is above `front`.
    double front = 0;
    double depth = 0;
  };

  [[nodiscard]] std::span<const Crusher> all() const { return std::span(crushers_).first(size_); }

  std::array<Crusher, 6> crushers_;
  std::size_t size_ = 0;
};

}  // namespace surefoot
