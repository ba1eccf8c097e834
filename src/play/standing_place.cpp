#include "play/standing_place.hpp"

#include <algorithm>
#include <vector>

#include "math/linear.hpp"
#include "surefoot/character.hpp"

namespace surefoot {
namespace {

constexpr int compass_points = 8;
constexpr int most_storeys = 32;
/// Columns along each side of the search. The fine grid is for sparse levels that the coarse one falls through.
constexpr int coarse_grid = 32;
constexpr int fine_grid = 256;

struct Search {
  const World& world;
  const Bounds& bounds;
  const CharacterSettings& settings;
};

Vec3 preferred_point(const Bounds& bounds) {
  const Vec3 nearest = lesser(greater({}, bounds.low), bounds.high);
  if (nearest.x == 0 && nearest.z == 0) return nearest;
  const Vec3 middle = center_of(bounds);
  return {middle.x, nearest.y, middle.z};
}

/// Adds the surfaces that are level enough, on every storey above and below a point.
void add_floors(const Search& search, double x, double z, std::vector<Vec3>& floors) {
  const double height = search.settings.height;
  const double bottom = std::max(search.bounds.low.y - height, search.settings.kill_y);
  const double least_level = cos_degrees(search.settings.max_slope);
  Vec3 from{x, search.bounds.high.y + height, z};
  for (int storey = 0; storey < most_storeys && from.y > bottom; ++storey) {
    const auto hit = search.world.cast_ray(from, {0, bottom - from.y, 0}, search.settings.filter);
    if (!hit) return;
    if (hit->fraction > 0 && hit->normal.y >= least_level) {
      // On a slope the round foot touches uphill of its lowest point, which is therefore off the ground.
      const double lift = search.settings.radius * (1 / hit->normal.y - 1);
      floors.push_back({x, hit->point.y + lift, z});
    }
    // No body fits between this surface and one less than a height below it.
    from.y = hit->point.y - height;
  }
}

std::vector<Vec3> floors_by_preference(const Search& search, int grid) {
  const Vec3 preferred = preferred_point(search.bounds);
  const Vec3 cell = (search.bounds.high - search.bounds.low) / grid;
  std::vector<Vec3> floors;
  add_floors(search, preferred.x, preferred.z, floors);
  for (int row = 0; row < grid; ++row) {
    for (int column = 0; column < grid; ++column) {
      const Vec3 point = search.bounds.low + product(cell, {column + 0.5, 0, row + 0.5});
      add_floors(search, point.x, point.z, floors);
    }
  }
  std::stable_sort(floors.begin(), floors.end(), [&](const Vec3& a, const Vec3& b) {
    return length_squared(a - preferred) < length_squared(b - preferred);
  });
  return floors;
}

/// In how many directions there is free space, with ground beneath it, for a body's height.
int open_directions(const Search& search, const Vec3& feet) {
  const CharacterSettings& settings = search.settings;
  const Sphere waist{feet + unit_y * (settings.height / 2), settings.radius};
  int open = 0;
  for (int point = 0; point < compass_points; ++point) {
    const double degrees = point * 360.0 / compass_points;
    const Vec3 way = Vec3{cos_degrees(degrees), 0, sin_degrees(degrees)} * settings.height;
    if (search.world.cast(waist, way, settings.filter)) continue;
    if (search.world.cast_ray(waist.center + way, unit_y * -settings.height, settings.filter)) ++open;
  }
  return open;
}

std::optional<Vec3> roomiest_floor(const Search& search, int grid) {
  std::optional<Vec3> best;
  int most_open = -1;
  for (const Vec3& floor : floors_by_preference(search, grid)) {
    const CharacterState body = place(search.world, search.settings, floor);
    if (body.stuck || !body.grounded) continue;
    if (const int open = open_directions(search, body.position); open > most_open) {
      most_open = open;
      best = floor;
    }
    if (most_open == compass_points) break;
  }
  return best;
}

}  // namespace

std::optional<Vec3> find_standing_place(const World& world, const Bounds& bounds, const CharacterSettings& settings) {
  const Search search{world, bounds, settings};
  if (const auto found = roomiest_floor(search, coarse_grid)) return found;
  return roomiest_floor(search, fine_grid);
}

}  // namespace surefoot
