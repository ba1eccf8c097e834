#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>

#include "base/hash.hpp"
#include "base/linear.hpp"
#include "surefoot/character.hpp"

namespace surefoot::navigation {

inline constexpr std::uint32_t no_index = 0xffffffff;

/// The part of a vector that is perpendicular to the unit vector `up`.
inline Vec3 project_on_plane(const Vec3& v, const Vec3& up) { return v - up * dot(v, up); }

inline double distance_between(const Bounds& a, const Bounds& b) { return length(gaps_between(a, b)); }
inline Vec3 closest_point(const Bounds& bounds, const Vec3& point) {
  return lesser(greater(point, bounds.low), bounds.high);
}

/// The AABB of the line from a body's feet to the top of its head.
inline Bounds body_axis(const CharacterState& body) {
  return spanning(body.position, body.position + body.up * body.height);
}

/// To the line from a body's feet to its middle. With the upper half, a head against a ceiling would count as having
/// reached a point on the floor above.
[[nodiscard]] double distance_to_lower_body(const CharacterState& body, const Vec3& point);

/// The index of the cell whose middle is nearest.
inline std::int64_t cell_index(double coordinate, double cell_size) {
  constexpr double limit = 0x1p60;
  return static_cast<std::int64_t>(std::floor(std::clamp(coordinate / cell_size + 0.5, -limit, limit)));
}

/// A deterministic hash. Keys are used as identities: a collision only makes two places count as one.
inline std::uint64_t hash_key(std::initializer_list<std::int64_t> parts, std::uint64_t key = 0) {
  for (const std::int64_t part : parts) key = hash_combine(key, static_cast<std::uint64_t>(part));
  return key;
}

/// Hashes a point quantized to a grid.
inline std::uint64_t hash_key(const Vec3& point, double cell_size, std::uint64_t key) {
  return hash_key({cell_index(point.x, cell_size), cell_index(point.y, cell_size), cell_index(point.z, cell_size)},
                  key);
}

}  // namespace surefoot::navigation
