#include "character/common/plane_solver.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"

namespace surefoot {
namespace {

/// Projects a move onto a plane. The second pass removes the rounding error of the first, which matters when the move
/// is nearly perpendicular to the plane and little of it is left.
Vec3 project_onto(const CollisionPlane& plane, Vec3 move) {
  const double size = length_squared(plane.normal);
  for (int pass = 0; pass < 2; ++pass) move += plane.normal * ((plane.offset - dot(move, plane.normal)) / size);
  return move;
}

Vec3 nearest_allowed(const Vec3& wish, const CollisionPlane& plane) {
  if (dot(wish, plane.normal) >= plane.offset) return wish;
  return length_squared(plane.normal) < tolerance::same_plane ? wish : project_onto(plane, wish);
}

/// The point nearest to the wish on the crease, the line where two planes meet.
std::optional<Vec3> onto_crease(const CollisionPlane& a, const CollisionPlane& b, const Vec3& wish) {
  const Vec3 crease = cross(a.normal, b.normal);
  const double size = length_squared(crease);
  if (size < tolerance::same_plane) return std::nullopt;
  return (cross(b.normal, crease) * a.offset + cross(crease, a.normal) * b.offset + crease * dot(wish, crease)) / size;
}

std::optional<Vec3> corner_of(const CollisionPlane& a, const CollisionPlane& b, const CollisionPlane& c) {
  const double volume = dot(a.normal, cross(b.normal, c.normal));
  if (square(volume) < tolerance::same_plane) return std::nullopt;
  return (cross(b.normal, c.normal) * a.offset + cross(c.normal, a.normal) * b.offset +
          cross(a.normal, b.normal) * c.offset) /
         volume;
}

bool all_allow(std::span<const CollisionPlane> planes, const Vec3& move) {
  const double slack = tolerance::slide_parallel * length(move);
  return std::all_of(planes.begin(), planes.end(),
                     [&](const CollisionPlane& plane) { return dot(move, plane.normal) >= plane.offset - slack; });
}

/// For planes that allow standing still. The answer is zero, the wish itself, or its projection onto one plane or one
/// crease.
Vec3 nearest_allowed(const Vec3& wish, std::span<const CollisionPlane> planes) {
  if (all_allow(planes, wish)) return wish;
  Vec3 best;
  const auto consider = [&](const std::optional<Vec3>& move) {
    if (move && length_squared(*move - wish) < length_squared(best - wish) && all_allow(planes, *move)) best = *move;
  };
  for (std::size_t i = 0; i < planes.size(); ++i) {
    if (length_squared(planes[i].normal) < tolerance::same_plane) continue;
    consider(project_onto(planes[i], wish));
    for (const CollisionPlane& other : planes.first(i)) consider(onto_crease(planes[i], other, wish));
  }
  return best;
}

template <class MakePlane>
Vec3 nearest_allowed(const Vec3& wish, std::size_t count, const MakePlane& make_plane) {
  if (count == 0) return wish;
  if (count == 1) return nearest_allowed(wish, make_plane(0));
  std::array<CollisionPlane, PlaneSolver::capacity> planes;
  for (std::size_t i = 0; i < count; ++i) planes[i] = make_plane(i);
  return nearest_allowed(wish, std::span(planes).first(count));
}

}  // namespace

std::optional<Vec3> solve_planes(std::span<const CollisionPlane> planes) {
  std::optional<Vec3> best;
  const auto consider = [&](const std::optional<Vec3>& move) {
    if (move && (!best || length_squared(*move) < length_squared(*best)) && all_allow(planes, *move)) best = move;
  };
  consider(Vec3{});
  for (std::size_t i = 0; i < planes.size(); ++i) {
    consider(project_onto(planes[i], {}));
    for (std::size_t j = 0; j < i; ++j) {
      consider(onto_crease(planes[i], planes[j], {}));
      for (std::size_t k = 0; k < j; ++k) consider(corner_of(planes[i], planes[j], planes[k]));
    }
  }
  return best;
}

void PlaneSolver::add(const Vec3& normal, double retreat_speed) {
  if (size_ == capacity) {
    std::rotate(normals_.begin(), normals_.begin() + 1, normals_.end());
    std::rotate(retreat_speeds_.begin(), retreat_speeds_.begin() + 1, retreat_speeds_.end());
    --size_;
  }
  retreat_speeds_[size_] = retreat_speed;
  normals_[size_++] = normal;
}

Vec3 PlaneSolver::slide(const Vec3& wish, double retreat_scale) const {
  return nearest_allowed(wish, size_, [&](std::size_t i) {
    return CollisionPlane{normals_[i], -retreat_speeds_[i] * retreat_scale};
  });
}

Vec3 PlaneSolver::slide_on_ground(const Vec3& wish, const Vec3& ground_normal, double retreat_scale) const {
  return nearest_allowed(wish, size_, [&](std::size_t i) {
    const Vec3& normal = normals_[i];
    return CollisionPlane{horizontal(normal - ground_normal * (normal.y / ground_normal.y)),
                          -retreat_speeds_[i] * retreat_scale};
  });
}

Vec3 PlaneSolver::follow_on_ground(const Vec3& velocity, const Vec3& ground_normal) const {
  if (empty() || velocity == Vec3{}) return velocity;
  // The velocity's length is measured along the ground, so on a slope more of it is needed to keep up.
  const double rise = dot(velocity, ground_normal) / ground_normal.y;
  return slide_on_ground(velocity, ground_normal, std::sqrt(1 + square(rise) / length_squared(velocity)));
}

Vec3 PlaneSolver::slide_in_air(const Vec3& wish, double retreat_scale) const {
  // The horizontal part may use the room that the vertical part opens, and no more. So a wall never launches the body.
  const Vec3 level = nearest_allowed(horizontal(wish), size_, [&](std::size_t i) {
    return CollisionPlane{horizontal(normals_[i]),
                          -std::max(normals_[i].y * wish.y, 0.0) - retreat_speeds_[i] * retreat_scale};
  });
  const Vec3 move = slide({level.x, wish.y, level.z}, retreat_scale);
  const double slack = tolerance::parallel * length(wish);
  if (wish.y >= 0) return move.y > wish.y + slack ? move * (wish.y / move.y) : move;
  // Pushing into a steep crease must not slow a fall either.
  const Vec3 fall = size_ > 1 ? slide({0, wish.y, 0}, retreat_scale) : move;
  return move.y > fall.y + slack ? fall : move;
}

}  // namespace surefoot
