#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "character/common/plane_solver.hpp"

namespace surefoot {

/// A body is crushed if the way out of its contacts is this many times as long as their penetration is deep.
inline constexpr double crush_ratio = 8;

/// Collects the surfaces around a body that is being pushed, moving and static, and finds the way out of them all. A
/// `ContactType` has a facet `id` and a `normal`.
template <class ContactType>
class PushSolver {
 public:
  /// `clear_at` is the dot product of the normal with a position at which the body is clear of the surface. A newer
  /// contact with the same facet replaces the older.
  void add(const ContactType& surface, double clear_at) {
    std::size_t index = 0;
    while (index < size_ && surfaces_[index].id != surface.id) ++index;
    if (index == size_) index = size_ < capacity ? size_++ : oldest_++ % capacity;
    surfaces_[index] = surface;
    clear_at_[index] = clear_at;
  }

  /// The shortest move that clears every surface, if there is one.
  [[nodiscard]] std::optional<Vec3> solve(const Vec3& position) const {
    std::array<CollisionPlane, capacity> planes;
    for (std::size_t i = 0; i < size_; ++i) {
      planes[i] = {surfaces_[i].normal, clear_at_[i] - dot(surfaces_[i].normal, position)};
    }
    return solve_planes(std::span(planes).first(size_));
  }

  /// The surface whose normal is most opposed to `normal`: the other side of a crush.
  [[nodiscard]] const ContactType& opposite(const Vec3& normal) const {
    return *std::min_element(
        surfaces_.data(), surfaces_.data() + size_,
        [&](const ContactType& a, const ContactType& b) { return dot(a.normal, normal) < dot(b.normal, normal); });
  }

 private:
  static constexpr std::size_t capacity = 8;

  std::array<ContactType, capacity> surfaces_;
  std::array<double, capacity> clear_at_{};
  std::size_t size_ = 0;
  std::size_t oldest_ = 0;
};

}  // namespace surefoot
