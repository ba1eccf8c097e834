#include "play/standing_place.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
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
/// In cells as wide as the body. A place gives way to one with this many times as much ground to walk on.
constexpr std::size_t ample_ground = 2000;
constexpr std::size_t closet_ratio = 4;
constexpr int most_estates = 32;
/// In body heights. Under a lower ceiling is the hollow beneath a floor, more often than a room.
constexpr double least_head_room = 1.2;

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
  if (search.world.cast_ray(waist.center, unit_y * ((least_head_room - 0.5) * settings.height), settings.filter))
    return 0;
  int open = 0;
  for (int point = 0; point < compass_points; ++point) {
    const double degrees = point * 360.0 / compass_points;
    const Vec3 way = Vec3{cos_degrees(degrees), 0, sin_degrees(degrees)} * settings.height;
    if (search.world.cast(waist, way, settings.filter)) continue;
    if (search.world.cast_ray(waist.center + way, unit_y * -settings.height, settings.filter)) ++open;
  }
  return open;
}

/// Measures how much ground can be walked or dropped to from a place, in cells. Ground is counted for the first place
/// to reach it.
class Estates {
 public:
  explicit Estates(const Search& search) : search_(search), cell_(2 * search.settings.radius) {}

  [[nodiscard]] bool is_claimed(const Vec3& feet) const { return claimed_.contains(cell_of(feet)); }

  /// It stops at about `enough`.
  std::size_t claim(const CharacterState& start, std::size_t enough) {
    std::vector<CharacterState> reached{start};
    for (std::size_t next = 0; next < reached.size() && reached.size() < enough; ++next) {
      for (const Vec3& way : {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{-1, 0, 0}, Vec3{0, 0, -1}}) {
        CharacterState body = reached[next];
        if (is_claimed(body.position + way * cell_)) continue;
        move(search_.world, search_.settings, body, way * cell_, 1, scratch_);
        if (!body.grounded) drop(body);
        if (body.grounded && claimed_.insert(cell_of(body.position)).second) reached.push_back(body);
      }
    }
    return reached.size();
  }

 private:
  using Cell = std::array<double, 3>;

  void drop(CharacterState& body) {
    const Vec3 fall = unit_y * std::min(search_.bounds.low.y - body.position.y - cell_, 0.0);
    const auto hit = search_.world.cast_ray(body.position, fall, search_.settings.filter);
    if (hit) body = place(search_.world, search_.settings, hit->point, unit_y, scratch_);
  }

  [[nodiscard]] Cell cell_of(const Vec3& feet) const {
    const Vec3 cells = quotient(feet - search_.bounds.low, {cell_, search_.settings.height, cell_});
    return {std::round(cells.x), std::round(cells.y), std::round(cells.z)};
  }

  const Search& search_;
  double cell_;
  std::set<Cell> claimed_;
  Scratch scratch_{1};
};

bool is_indoors(const Search& search, const Vec3& feet) {
  const Vec3 waist = feet + unit_y * (search.settings.height / 2);
  const double rise = std::max(search.bounds.high.y - feet.y, 0.0);
  return search.world.cast_ray(waist, unit_y * rise, search.settings.filter).has_value();
}

/// The first floor with room all round, unless that is a closet beside a later one.
std::optional<Vec3> best_floor(const Search& search, int grid) {
  std::optional<Vec3> best;
  int most_open = -1;
  Estates estates(search);
  std::size_t best_estate = 0;
  int estates_left = most_estates;
  for (const Vec3& floor : floors_by_preference(search, grid)) {
    // A roof is never better than the rooms under it.
    if (best_estate > 0 && (estates.is_claimed(floor) || (is_indoors(search, *best) && !is_indoors(search, floor))))
      continue;
    const CharacterState body = place(search.world, search.settings, floor);
    if (body.stuck || !body.grounded) continue;
    const int open = open_directions(search, body.position);
    // With this much, the place is better than the best and ends the search.
    const std::size_t enough = std::max(ample_ground / closet_ratio, closet_ratio * best_estate + 1);
    const std::size_t estate = open == compass_points ? estates.claim(body, enough) : 0;
    if (open > most_open || estate > closet_ratio * best_estate) {
      most_open = open;
      best = floor;
      best_estate = estate;
    }
    if (closet_ratio * best_estate >= ample_ground || (estate > 0 && --estates_left == 0)) break;
  }
  return best;
}

}  // namespace

std::optional<Vec3> find_standing_place(const World& world, const Bounds& bounds, const CharacterSettings& settings) {
  const Search search{world, bounds, settings};
  if (const auto found = best_floor(search, coarse_grid)) return found;
  return best_floor(search, fine_grid);
}

}  // namespace surefoot
