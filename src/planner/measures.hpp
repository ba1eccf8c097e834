#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

#include "base/hash.hpp"
#include "base/linear.hpp"
#include "surefoot/character.hpp"

// Small sums that all of the planner uses.

namespace surefoot::planner {

inline constexpr std::uint32_t none = 0xffffffff;

/// The part of a vector that lies across the up direction.
inline Vec3 across(const Vec3& v, const Vec3& up) { return v - up * dot(v, up); }

inline double distance_between(const Bounds& a, const Bounds& b) { return length(gaps_between(a, b)); }
inline Vec3 nearest_in(const Bounds& bounds, const Vec3& point) {
  return lesser(greater(point, bounds.low), bounds.high);
}

inline Bounds axis_of(const CharacterState& body) {
  return spanning(body.position, body.position + body.up * body.height);
}

/// The number of the cell whose middle is nearest.
inline std::int64_t cell_number(double coordinate, double cell) {
  constexpr double most = 0x1p60;
  return static_cast<std::int64_t>(std::floor(std::clamp(coordinate / cell + 0.5, -most, most)));
}

/// The same on every platform, unlike `std::hash`. Two things that share a key are only taken for one place.
inline std::uint64_t key_of(std::initializer_list<std::int64_t> parts, std::uint64_t key = 0) {
  for (const std::int64_t part : parts) key = hash_combine(key, static_cast<std::uint64_t>(part));
  return key;
}

inline std::uint64_t key_of(const Vec3& point, double cell, std::uint64_t key) {
  return key_of({cell_number(point.x, cell), cell_number(point.y, cell), cell_number(point.z, cell)}, key);
}

}  // namespace surefoot::planner
