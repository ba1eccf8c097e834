#include "character/planes.hpp"

#include <algorithm>

#include "math/linear.hpp"
#include "math/tolerances.hpp"

namespace surefoot {
namespace {

/// Allows the moves whose product with `normal` is at least `least`. That is never above 0, so standing still is
/// allowed.
struct Limit {
  Vec3 normal;
  double least = 0;
};

/// Takes a move onto the limit's plane. The second pass removes the rounding of the first, which matters when the wish
/// is nearly square to the plane and little of it is left.
Vec3 onto(const Limit& limit, Vec3 move) {
  const double size = length_squared(limit.normal);
  for (int pass = 0; pass < 2; ++pass) move += limit.normal * ((limit.least - dot(move, limit.normal)) / size);
  return move;
}

Vec3 nearest_allowed(const Vec3& wish, const Limit& limit) {
  if (dot(wish, limit.normal) >= limit.least) return wish;
  return length_squared(limit.normal) < tolerance::same_plane ? wish : onto(limit, wish);
}

/// The answer is the wish itself, or lies on one plane, or on the crease of two, or is to stand still.
Vec3 nearest_allowed(const Vec3& wish, std::span<const Limit> limits) {
  const auto is_allowed = [limits](const Vec3& move) {
    const double slack = tolerance::slide_parallel * length(move);
    return std::all_of(limits.begin(), limits.end(),
                       [&](const Limit& limit) { return dot(move, limit.normal) >= limit.least - slack; });
  };
  if (is_allowed(wish)) return wish;

  Vec3 best;
  const auto consider = [&](const Vec3& move) {
    if (length_squared(move - wish) < length_squared(best - wish) && is_allowed(move)) best = move;
  };
  for (std::size_t i = 0; i < limits.size(); ++i) {
    const Limit& a = limits[i];
    if (length_squared(a.normal) < tolerance::same_plane) continue;
    consider(onto(a, wish));
    for (const Limit& b : limits.first(i)) {
      const Vec3 crease = cross(a.normal, b.normal);
      const double size = length_squared(crease);
      if (size < tolerance::same_plane) continue;
      consider((cross(b.normal, crease) * a.least + cross(crease, a.normal) * b.least + crease * dot(wish, crease)) /
               size);
    }
  }
  return best;
}

template <class MakeLimit>
Vec3 nearest_allowed(const Vec3& wish, std::span<const Vec3> normals, const MakeLimit& make_limit) {
  if (normals.empty()) return wish;
  if (normals.size() == 1) return nearest_allowed(wish, make_limit(normals[0]));
  std::array<Limit, Planes::capacity> limits;
  std::transform(normals.begin(), normals.end(), limits.begin(), make_limit);
  return nearest_allowed(wish, std::span(limits).first(normals.size()));
}

}  // namespace

void Planes::add(const Vec3& normal) {
  if (size_ == capacity) {
    std::rotate(normals_.begin(), normals_.begin() + 1, normals_.end());
    --size_;
  }
  normals_[size_++] = normal;
}

Vec3 Planes::slide(const Vec3& wish) const {
  return nearest_allowed(wish, normals(), [](const Vec3& normal) { return Limit{normal}; });
}

Vec3 Planes::slide_on_ground(const Vec3& wish, const Vec3& ground_normal) const {
  return nearest_allowed(wish, normals(), [&](const Vec3& normal) {
    return Limit{horizontal(normal - ground_normal * (normal.y / ground_normal.y))};
  });
}

Vec3 Planes::slide_in_air(const Vec3& wish) const {
  // The level part may use the room that the vertical part opens, and no more. So a wall never launches the body.
  const Vec3 level = nearest_allowed(horizontal(wish), normals(), [&](const Vec3& normal) {
    return Limit{horizontal(normal), -std::max(normal.y * wish.y, 0.0)};
  });
  const Vec3 move = slide({level.x, wish.y, level.z});
  const double slack = tolerance::parallel * length(wish);
  if (wish.y >= 0) return move.y > wish.y + slack ? move * (wish.y / move.y) : move;
  // Nor does pushing into a steep crease hold it up.
  const Vec3 fall = size_ > 1 ? slide({0, wish.y, 0}) : move;
  return move.y > fall.y + slack ? fall : move;
}

}  // namespace surefoot
