#include "planner/lattice.hpp"

#include <algorithm>

#include "planner/ground_facets.hpp"

namespace surefoot::planner {
namespace {

/// Squares are from 4 to 64 cells wide.
constexpr int first_size = 2;
constexpr int last_size = 6;
/// In cells. The ground this far round a plain square is plain too, so the cells about an obstacle always join up.
constexpr double margin = 2;
/// As a share of a square's area: far less than any hole that a body could fall through.
constexpr double area_slack = 1e-6;

double thickness_of(const Scenery& scenery, const Agility& agility) {
  return scenery.is_flat ? std::max(agility.settings.step_height, agility.cell) : agility.cell * 0.6;
}

}  // namespace

Site cell_at(const Scenery& scenery, std::uint32_t character, const Vec3& position) {
  const Agility& agility = scenery.agilities[character];
  const Vec3 local = scenery.frame.to_local(position);
  const std::int64_t x = cell_number(local.x, agility.cell);
  const std::int64_t z = cell_number(local.z, agility.cell);
  const Vec3 middle{static_cast<double>(x) * agility.cell, local.y, static_cast<double>(z) * agility.cell};
  return {key_of({x, z}, character), middle, agility.cell, thickness_of(scenery, agility)};
}

Vec3 beyond(const Scenery& scenery, const Agility& agility, const Site& site, const Vec3& way) {
  return scenery.frame.to_world(site.middle + way * ((site.width + agility.cell) / 2));
}

Site Lattice::site_at(std::uint32_t character, const Vec3& position) {
  Site site = cell_at(scenery_, character, position);
  if (!scenery_.is_flat) return site;
  const Agility& agility = scenery_.agilities[character];
  const Vec3 local = site.middle;
  for (int size = first_size; size <= last_size; ++size) {
    const double width = agility.cell * (1 << size);
    const std::int64_t x = cell_number(local.x, agility.cell) >> size;
    const std::int64_t z = cell_number(local.z, agility.cell) >> size;
    const std::int64_t y = cell_number(local.y, width / 2);
    const Vec3 corner{static_cast<double>(x) * width, static_cast<double>(y) * width / 2,
                      static_cast<double>(z) * width};
    const Vec3 middle = corner + Vec3{1, 0, 1} * ((width - agility.cell) / 2);
    const std::uint64_t key = key_of({x, z, size}, character);
    const auto [entry, is_new] = known_.try_emplace(key_of({y}, key));
    if (is_new) entry->second = plain_from(agility, middle, width);
    if (local.y < entry->second - agility.settings.radius / 4) break;
    site = {key, {middle.x, local.y, middle.z}, width, width};
  }
  return site;
}

// Ground is plain where gentle triangles cover it exactly once, and all else is beneath them.
double Lattice::plain_from(const Agility& agility, const Vec3& middle, double width) const {
  const double half = width / 2 + margin * agility.cell;
  const double headroom = agility.settings.height + agility.apex;
  const Bounds prism{middle - Vec3{half, width * 0.75, half}, middle + Vec3{half, width * 0.75 + headroom, half}};
  const auto is_in_it = [&](const Bounds& busy) { return distance_between(busy, prism) == 0; };
  if (std::any_of(scenery_.busy.begin(), scenery_.busy.end(), is_in_it)) return infinity;

  const double gentle = cos_degrees(0.75 * agility.settings.max_slope);
  // Whole numbers add up alike in any order.
  const double grain = square(2 * half) * 0x1p-40;
  std::int64_t area = 0;
  double lowest = infinity;
  double top_of_the_rest = -infinity;
  for_each_ground_facet(scenery_, agility.settings.filter, prism, [&](const GroundFacet& facet) {
    if (facet.flatness >= gentle) {
      area = std::min(area + static_cast<std::int64_t>(facet.area / grain), std::int64_t{1} << 50);
      lowest = std::min(lowest, facet.low);
    } else {
      top_of_the_rest = std::max(top_of_the_rest, facet.high);
    }
  });
  const bool is_covered = std::abs(static_cast<double>(area) * 0x1p-40 - 1) <= area_slack;
  return is_covered && top_of_the_rest <= lowest + agility.settings.radius / 64 ? lowest : infinity;
}

}  // namespace surefoot::planner
