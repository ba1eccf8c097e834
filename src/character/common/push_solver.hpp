#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "character/common/plane_solver.hpp"
#include "collision/kernels.hpp"

namespace surefoot {

/// Surfaces that could only be escaped by moving this many times as far as they close are crushing the body.
inline constexpr double crush_ratio = 8;

/// The surfaces around a body that is being pushed, both the moving and the still.
class PushSolver {
 public:
  /// `clear_at` is the product of the normal with a position at which the body is clear of the surface. A newer touch
  /// of the same facet takes the place of the older.
  void add(const ContactPoint& touch, double clear_at) {
    std::size_t index = 0;
    while (index < size_ && touches_[index].id != touch.id) ++index;
    if (index == size_) index = size_ < capacity ? size_++ : oldest_++ % capacity;
    touches_[index] = touch;
    clear_at_[index] = clear_at;
  }

  /// The shortest move that clears them all, if there is one.
  [[nodiscard]] std::optional<Vec3> solve(const Vec3& position) const {
    std::array<CollisionPlane, capacity> limits;
    for (std::size_t i = 0; i < size_; ++i) {
      limits[i] = {touches_[i].normal, clear_at_[i] - dot(touches_[i].normal, position)};
    }
    return solve_planes(std::span(limits).first(size_));
  }

  /// The surface that most nearly faces one of the others.
  [[nodiscard]] const ContactPoint& opposite(const ContactPoint& touch) const {
    return *std::min_element(touches_.data(), touches_.data() + size_,
                             [&](const ContactPoint& a, const ContactPoint& b) {
                               return dot(a.normal, touch.normal) < dot(b.normal, touch.normal);
                             });
  }

 private:
  static constexpr std::size_t capacity = 8;

  std::array<ContactPoint, capacity> touches_;
  std::array<double, capacity> clear_at_{};
  std::size_t size_ = 0;
  std::size_t oldest_ = 0;
};

}  // namespace surefoot
