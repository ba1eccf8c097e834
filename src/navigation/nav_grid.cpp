#include "navigation/nav_grid.hpp"

#include <algorithm>

#include "navigation/surface_patches.hpp"

namespace surefoot::navigation {
namespace {

/// Squares are from 4 to 64 cells wide.
constexpr int min_size_log2 = 2;
constexpr int max_size_log2 = 6;
/// In cells. The ground this far round a large square must be open too, so that single cells ring every obstacle.
constexpr double margin = 2;
/// As a fraction of a square's area: far less than any hole that a body could fall through.
constexpr double area_slack = 1e-6;

}  // namespace

GridSquare NavLevel::cell_at(const MovementProfile& profile, const Vec3& position) const {
  const double width = profile.cell_size;
  const Vec3 local = frame.to_local(position);
  const std::int64_t x = cell_index(local.x, width);
  const std::int64_t z = cell_index(local.z, width);
  const Vec3 middle{static_cast<double>(x) * width, local.y, static_cast<double>(z) * width};
  const double thickness = has_fixed_up ? std::max(profile.settings.step_height, width) : width * 0.6;
  return {hash_key({x, z}, profile.index), middle, width, thickness};
}

Vec3 NavLevel::neighbor_of(const MovementProfile& profile, const GridSquare& square, const Vec3& direction) const {
  return frame.to_world(square.middle + direction * ((square.width + profile.cell_size) / 2));
}

bool NavLevel::is_clear(const MovementProfile& profile, const Vec3& from, const Vec3& to) const {
  const auto hit = static_world.cast_ray(from, to - from, profile.settings.filter);
  return !hit || static_world.find(hit->object)->options.one_way;
}

std::uint32_t PlaceIndex::find(const GridSquare& square) const {
  const auto first = first_.find(square.key);
  for (auto place = first == first_.end() ? no_index : first->second; place != no_index; place = floors_[place].next) {
    if (std::abs(floors_[place].height - square.middle.y) <= square.thickness) return place;
  }
  return no_index;
}

std::uint32_t PlaceIndex::find_or_add(const GridSquare& square) {
  if (const std::uint32_t known = find(square); known != no_index) return known;
  std::uint32_t& first = first_.try_emplace(square.key, no_index).first->second;
  floors_.push_back({square.middle.y, first});
  return first = size() - 1;
}

GridSquare AdaptiveGrid::square_at(const MovementProfile& profile, const Vec3& position) {
  GridSquare square = level_.cell_at(profile, position);
  if (!level_.has_fixed_up) return square;
  const Vec3 local = square.middle;
  for (int size = min_size_log2; size <= max_size_log2; ++size) {
    const double width = profile.cell_size * (1 << size);
    const std::int64_t x = cell_index(local.x, profile.cell_size) >> size;
    const std::int64_t z = cell_index(local.z, profile.cell_size) >> size;
    const std::int64_t y = cell_index(local.y, width / 2);
    const Vec3 corner = Vec3{static_cast<double>(x), static_cast<double>(y) / 2, static_cast<double>(z)} * width;
    const Vec3 middle = corner + Vec3{1, 0, 1} * ((width - profile.cell_size) / 2);
    const std::uint64_t key = hash_key({x, z, size}, profile.index);
    const auto [entry, is_new] = open_heights_.try_emplace(hash_key({y}, key));
    if (is_new) entry->second = open_ground_height(profile, middle, width);
    if (local.y < entry->second - profile.settings.radius / 4) break;
    square = {key, {middle.x, local.y, middle.z}, width, width};
  }
  return square;
}

// A square is open if gently sloping triangles cover it exactly once, and all other geometry is beneath them.
double AdaptiveGrid::open_ground_height(const MovementProfile& profile, const Vec3& middle, double width) const {
  const double half = width / 2 + margin * profile.cell_size;
  const double headroom = profile.settings.height + profile.reach_height;
  const Bounds prism{middle - Vec3{half, width * 0.75, half}, middle + Vec3{half, width * 0.75 + headroom, half}};
  const auto overlaps = [&](const Bounds& region) { return distance_between(region, prism) == 0; };
  if (std::ranges::any_of(level_.detail_regions, overlaps)) return infinity;

  const double gentle = cos_degrees(0.75 * profile.settings.max_slope);
  // The area is summed in fixed point, so the order of the patches cannot change the result.
  const double area_unit = square(2 * half) * 0x1p-40;
  std::int64_t area = 0;
  double lowest = infinity;
  double top_of_the_rest = -infinity;
  for_each_surface_patch(level_, profile.settings.filter, prism, [&](const SurfacePatch& patch) {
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

}  // namespace surefoot::navigation
