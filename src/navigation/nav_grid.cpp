#include "navigation/nav_grid.hpp"

#include <algorithm>

#include "navigation/surface_patches.hpp"

namespace surefoot::planner {
namespace {

/// Squares are from 4 to 64 cells wide.
constexpr int min_level = 2;
constexpr int max_level = 6;
/// In cells. The ground this far round a plain square is plain too, so the cells about an obstacle always join up.
constexpr double margin = 2;
/// As a share of a square's area: far less than any hole that a body could fall through.
constexpr double area_slack = 1e-6;

double thickness_of(const LevelAnalysis& analysis, const MovementProfile& profile) {
  return analysis.has_fixed_up ? std::max(profile.settings.step_height, profile.cell_size) : profile.cell_size * 0.6;
}

}  // namespace

GridSquare cell_at(const LevelAnalysis& analysis, std::uint32_t character, const Vec3& position) {
  const MovementProfile& profile = analysis.profiles[character];
  const Vec3 local = analysis.frame.to_local(position);
  const std::int64_t x = cell_index(local.x, profile.cell_size);
  const std::int64_t z = cell_index(local.z, profile.cell_size);
  const Vec3 middle{static_cast<double>(x) * profile.cell_size, local.y, static_cast<double>(z) * profile.cell_size};
  return {hash_key({x, z}, character), middle, profile.cell_size, thickness_of(analysis, profile)};
}

Vec3 neighbor_center(const LevelAnalysis& analysis, const MovementProfile& profile, const GridSquare& square,
                     const Vec3& direction) {
  return analysis.frame.to_world(square.middle + direction * ((square.width + profile.cell_size) / 2));
}

GridSquare AdaptiveGrid::square_at(std::uint32_t character, const Vec3& position) {
  GridSquare square = cell_at(analysis_, character, position);
  if (!analysis_.has_fixed_up) return square;
  const MovementProfile& profile = analysis_.profiles[character];
  const Vec3 local = square.middle;
  for (int size = min_level; size <= max_level; ++size) {
    const double width = profile.cell_size * (1 << size);
    const std::int64_t x = cell_index(local.x, profile.cell_size) >> size;
    const std::int64_t z = cell_index(local.z, profile.cell_size) >> size;
    const std::int64_t y = cell_index(local.y, width / 2);
    const Vec3 corner{static_cast<double>(x) * width, static_cast<double>(y) * width / 2,
                      static_cast<double>(z) * width};
    const Vec3 middle = corner + Vec3{1, 0, 1} * ((width - profile.cell_size) / 2);
    const std::uint64_t key = hash_key({x, z, size}, character);
    const auto [entry, is_new] = open_heights_.try_emplace(hash_key({y}, key));
    if (is_new) entry->second = open_ground_height(profile, middle, width);
    if (local.y < entry->second - profile.settings.radius / 4) break;
    square = {key, {middle.x, local.y, middle.z}, width, width};
  }
  return square;
}

// Ground is plain where gentle triangles cover it exactly once, and all else is beneath them.
double AdaptiveGrid::open_ground_height(const MovementProfile& profile, const Vec3& middle, double width) const {
  const double half = width / 2 + margin * profile.cell_size;
  const double headroom = profile.settings.height + profile.apex;
  const Bounds prism{middle - Vec3{half, width * 0.75, half}, middle + Vec3{half, width * 0.75 + headroom, half}};
  const auto overlaps = [&](const Bounds& region) { return distance_between(region, prism) == 0; };
  if (std::any_of(analysis_.detail_regions.begin(), analysis_.detail_regions.end(), overlaps)) return infinity;

  const double gentle = cos_degrees(0.75 * profile.settings.max_slope);
  // Whole numbers add up alike in any order.
  const double area_unit = square(2 * half) * 0x1p-40;
  std::int64_t area = 0;
  double lowest = infinity;
  double top_of_the_rest = -infinity;
  for_each_surface_patch(analysis_, profile.settings.filter, prism, [&](const SurfacePatch& patch) {
    if (patch.normal_y >= gentle) {
      area = std::min(area + static_cast<std::int64_t>(patch.area / area_unit), std::int64_t{1} << 50);
      lowest = std::min(lowest, patch.low);
    } else {
      top_of_the_rest = std::max(top_of_the_rest, patch.high);
    }
  });
  const bool is_covered = std::abs(static_cast<double>(area) * 0x1p-40 - 1) <= area_slack;
  return is_covered && top_of_the_rest <= lowest + profile.settings.radius / 64 ? lowest : infinity;
}

}  // namespace surefoot::planner
