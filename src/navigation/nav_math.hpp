#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

#include "base/hash.hpp"
#include "base/linear.hpp"
#include "surefoot/character.hpp"

// Small sums that all of the planner uses.

namespace surefoot::planner {

inline constexpr std::uint32_t no_index = 0xffffffff;

/// The part of a vector that lies across the up direction.
inline Vec3 project_on_plane(const Vec3& v, const Vec3& up) { return v - up * dot(v, up); }

inline double distance_between(const Bounds& a, const Bounds& b) { return length(gaps_between(a, b)); }
inline Vec3 closest_point(const Bounds& bounds, const Vec3& point) {
  return lesser(greater(point, bounds.low), bounds.high);
}

inline Bounds body_axis(const CharacterState& body) {
  return spanning(body.position, body.position + body.up * body.height);
}

/// The number of the cell whose middle is nearest.
inline std::int64_t cell_index(double coordinate, double cell_size) {
  constexpr double most = 0x1p60;
  return static_cast<std::int64_t>(std::floor(std::clamp(coordinate / cell_size + 0.5, -most, most)));
}

/// The same on every platform, unlike `std::hash`. Two things that share a key are only taken for one place.
inline std::uint64_t hash_key(std::initializer_list<std::int64_t> parts, std::uint64_t key = 0) {
  for (const std::int64_t part : parts) key = hash_combine(key, static_cast<std::uint64_t>(part));
  return key;
}

inline std::uint64_t hash_key(const Vec3& point, double cell_size, std::uint64_t key) {
  return hash_key({cell_index(point.x, cell_size), cell_index(point.y, cell_size), cell_index(point.z, cell_size)},
                  key);
}

}  // namespace surefoot::planner
