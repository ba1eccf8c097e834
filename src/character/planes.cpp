#include "character/planes.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"

namespace surefoot {
namespace {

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

/// The point nearest to the wish on the line where two limits' planes meet.
std::optional<Vec3> onto_crease(const Limit& a, const Limit& b, const Vec3& wish) {
  const Vec3 crease = cross(a.normal, b.normal);
  const double size = length_squared(crease);
  if (size < tolerance::same_plane) return std::nullopt;
  return (cross(b.normal, crease) * a.least + cross(crease, a.normal) * b.least + crease * dot(wish, crease)) / size;
}

std::optional<Vec3> corner_of(const Limit& a, const Limit& b, const Limit& c) {
  const double volume = dot(a.normal, cross(b.normal, c.normal));
  if (square(volume) < tolerance::same_plane) return std::nullopt;
  return (cross(b.normal, c.normal) * a.least + cross(c.normal, a.normal) * b.least +
          cross(a.normal, b.normal) * c.least) /
         volume;
}

bool allow(std::span<const Limit> limits, const Vec3& move) {
  const double slack = tolerance::slide_parallel * length(move);
  return std::all_of(limits.begin(), limits.end(),
                     [&](const Limit& limit) { return dot(move, limit.normal) >= limit.least - slack; });
}

/// For limits that allow standing still. The answer is that, or the wish itself, or lies on one plane or on a crease.
Vec3 nearest_allowed(const Vec3& wish, std::span<const Limit> limits) {
  if (allow(limits, wish)) return wish;
  Vec3 best;
  const auto consider = [&](const std::optional<Vec3>& move) {
    if (move && length_squared(*move - wish) < length_squared(best - wish) && allow(limits, *move)) best = *move;
  };
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (length_squared(limits[i].normal) < tolerance::same_plane) continue;
    consider(onto(limits[i], wish));
    for (const Limit& other : limits.first(i)) consider(onto_crease(limits[i], other, wish));
  }
  return best;
}

template <class MakeLimit>
Vec3 nearest_allowed(const Vec3& wish, std::size_t count, const MakeLimit& make_limit) {
  if (count == 0) return wish;
  if (count == 1) return nearest_allowed(wish, make_limit(0));
  std::array<Limit, Planes::capacity> limits;
  for (std::size_t i = 0; i < count; ++i) limits[i] = make_limit(i);
  return nearest_allowed(wish, std::span(limits).first(count));
}

}  // namespace

std::optional<Vec3> shortest_allowed(std::span<const Limit> limits) {
  std::optional<Vec3> best;
  const auto consider = [&](const std::optional<Vec3>& move) {
    if (move && (!best || length_squared(*move) < length_squared(*best)) && allow(limits, *move)) best = move;
  };
  consider(Vec3{});
  for (std::size_t i = 0; i < limits.size(); ++i) {
    consider(onto(limits[i], {}));
    for (std::size_t j = 0; j < i; ++j) {
      consider(onto_crease(limits[i], limits[j], {}));
      for (std::size_t k = 0; k < j; ++k) consider(corner_of(limits[i], limits[j], limits[k]));
    }
  }
  return best;
}

void Planes::add(const Vec3& normal, double retreat) {
  if (size_ == capacity) {
    std::rotate(normals_.begin(), normals_.begin() + 1, normals_.end());
    std::rotate(retreats_.begin(), retreats_.begin() + 1, retreats_.end());
    --size_;
  }
  retreats_[size_] = retreat;
  normals_[size_++] = normal;
}

Vec3 Planes::slide(const Vec3& wish, double give) const {
  return nearest_allowed(wish, size_, [&](std::size_t i) { return Limit{normals_[i], -retreats_[i] * give}; });
}

Vec3 Planes::slide_on_ground(const Vec3& wish, const Vec3& ground_normal, double give) const {
  return nearest_allowed(wish, size_, [&](std::size_t i) {
    const Vec3& normal = normals_[i];
    return Limit{horizontal(normal - ground_normal * (normal.y / ground_normal.y)), -retreats_[i] * give};
  });
}

Vec3 Planes::follow_on_ground(const Vec3& velocity, const Vec3& ground_normal) const {
  if (empty() || velocity == Vec3{}) return velocity;
  // The velocity's length is measured along the ground, so on a slope more of it is needed to keep up.
  const double rise = dot(velocity, ground_normal) / ground_normal.y;
  return slide_on_ground(velocity, ground_normal, std::sqrt(1 + square(rise) / length_squared(velocity)));
}

Vec3 Planes::slide_in_air(const Vec3& wish, double give) const {
  // The level part may use the room that the vertical part opens, and no more. So a wall never launches the body.
  const Vec3 level = nearest_allowed(horizontal(wish), size_, [&](std::size_t i) {
    return Limit{horizontal(normals_[i]), -std::max(normals_[i].y * wish.y, 0.0) - retreats_[i] * give};
  });
  const Vec3 move = slide({level.x, wish.y, level.z}, give);
  const double slack = tolerance::parallel * length(wish);
  if (wish.y >= 0) return move.y > wish.y + slack ? move * (wish.y / move.y) : move;
  // Nor does pushing into a steep crease hold it up.
  const Vec3 fall = size_ > 1 ? slide({0, wish.y, 0}, give) : move;
  return move.y > fall.y + slack ? fall : move;
}

}  // namespace surefoot
