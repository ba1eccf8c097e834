#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "navigation/places.hpp"
#include "planner/analysis/level_analysis.hpp"

namespace surefoot::planner {

/// The ways from a square to its neighbours, in turning order.
inline constexpr std::array<Vec3, 8> grid_directions{
    {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}}};

/// The one cell that holds a position.
[[nodiscard]] GridSquare cell_at(const LevelAnalysis& analysis, std::uint32_t character, const Vec3& position);
/// The middle of the cell just outside a site, in world space.
[[nodiscard]] Vec3 neighbor_center(const LevelAnalysis& analysis, const MovementProfile& profile,
                                   const GridSquare& square, const Vec3& direction);

/// Divides the ground into sites: single cells near anything of interest, and squares of up to 64 by 64 where it is
/// plain, so that a wide field costs little more than a room. Keep one for each thread. What it remembers changes no
/// answer.
class AdaptiveGrid {
 public:
  explicit AdaptiveGrid(const LevelAnalysis& analysis) : analysis_(analysis) {}

  [[nodiscard]] GridSquare square_at(std::uint32_t character, const Vec3& position);

 private:
  /// The lowest ground of a square that is plain, or infinity.
  [[nodiscard]] double open_ground_height(const MovementProfile& profile, const Vec3& middle, double width) const;

  const LevelAnalysis& analysis_;
  std::unordered_map<std::uint64_t, double> open_heights_;
};

}  // namespace surefoot::planner
