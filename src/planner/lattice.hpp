#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "planner/places.hpp"
#include "planner/scenery.hpp"

namespace surefoot::planner {

/// The ways from a square to its neighbours, in turning order.
inline constexpr std::array<Vec3, 8> compass{
    {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}}};

/// The one cell that holds a position.
[[nodiscard]] Site cell_at(const Scenery& scenery, std::uint32_t character, const Vec3& position);
/// The middle of the cell just outside a site, in world space.
[[nodiscard]] Vec3 beyond(const Scenery& scenery, const Agility& agility, const Site& site, const Vec3& way);

/// Divides the ground into sites: single cells near anything of interest, and squares of up to 64 by 64 where it is
/// plain, so that a wide field costs little more than a room. Keep one for each thread. What it remembers changes no
/// answer.
class Lattice {
 public:
  explicit Lattice(const Scenery& scenery) : scenery_(scenery) {}

  [[nodiscard]] Site site_at(std::uint32_t character, const Vec3& position);

 private:
  /// The lowest ground of a square that is plain, or infinity.
  [[nodiscard]] double plain_from(const Agility& agility, const Vec3& middle, double width) const;

  const Scenery& scenery_;
  std::unordered_map<std::uint64_t, double> known_;
};

}  // namespace surefoot::planner
