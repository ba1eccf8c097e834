#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "collision/collider.hpp"
#include "collision/kernels.hpp"

namespace surefoot {

/// The solids that overlap a crushed capsule. A sweep that starts inside a surface is blocked by every seam in it, so
/// the capsule's sweeps see each such surface moved back until it is clear. The capsule can then move along it or away
/// from it, but no deeper.
class CrushingSolids {
 public:
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == crushers_.size(); }
  [[nodiscard]] bool has(const Collider& collider) const;
  /// Whether the solid holds the body's whole axis. It then has no side from which it presses.
  [[nodiscard]] bool encloses_body(const Collider& collider) const;

  /// For a solid that holds the whole axis.
  void add_enclosing(const Collider& collider);
  /// For one that overlaps the capsule at `contact`, which is in `frame`.
  void add(const Collider& collider, const Frame& frame, const UprightCapsule& body, const ContactPoint& contact);

  /// The facet as the body's sweeps are to see it.
  [[nodiscard]] Facet moved_back(const Facet& facet) const;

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
