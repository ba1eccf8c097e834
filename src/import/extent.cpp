#include "import/extent.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/tolerances.hpp"

namespace surefoot::import {
namespace {

double length_of(const Extent::Range& range) { return range.high - range.low; }

std::vector<std::size_t> places_in(std::span<const Extent> extents) {
  std::vector<std::size_t> places(extents.size());
  std::iota(places.begin(), places.end(), std::size_t{0});
  return places;
}

// Halves the seconds again and again, as a BVH would, and takes to each half only the firsts that reach it.
struct OverlapSearch {
  // NOLINTNEXTLINE(misc-no-recursion): each call halves the list.
  [[nodiscard]] bool search(std::span<std::size_t> first_places, std::span<std::size_t> second_places) const {
    if (first_places.empty() || second_places.empty()) return true;
    if (first_places.size() > steps_left) return false;
    steps_left -= first_places.size();
    Extent all;
    for (const std::size_t second : second_places) all.add(seconds[second]);
    const auto reaches = [&](std::size_t first) { return firsts[first].overlaps(all); };
    const std::span near(first_places.begin(), std::partition(first_places.begin(), first_places.end(), reaches));
    if (second_places.size() == 1) {
      for (const std::size_t first : near) visit(first, second_places[0]);
      return true;
    }
    const std::size_t axis = axis_of_widest_spread(second_places);
    const std::size_t half = second_places.size() / 2;
    std::nth_element(
        second_places.begin(), second_places.begin() + std::ssize(second_places) / 2, second_places.end(),
        [&](std::size_t a, std::size_t b) { return seconds[a].along(axis).low < seconds[b].along(axis).low; });
    return search(near, second_places.first(half)) && search(near, second_places.subspan(half));
  }

  [[nodiscard]] std::size_t axis_of_widest_spread(std::span<const std::size_t> second_places) const {
    Bounds corners;
    for (const std::size_t second : second_places) {
      const Extent& extent = seconds[second];
      corners = merged(corners, Vec3{extent.along(0).low, extent.along(1).low, extent.along(2).low});
    }
    const Vec3 spread = corners.high - corners.low;
    if (spread.x >= spread.y && spread.x >= spread.z) return 0;
    return spread.y >= spread.z ? 1 : 2;
  }

  std::span<const Extent> firsts;
  std::span<const Extent> seconds;
  std::uint64_t& steps_left;
  const std::function<void(std::size_t, std::size_t)>& visit;
};

}  // namespace

void Extent::add(const Vec3& point) {
  const auto [x, y, z] = point;
  const std::array reaches{x, y, z, x + y, x - y, y + z, y - z, z + x, z - x};
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    ranges_[i] = {std::min(ranges_[i].low, reaches[i]), std::max(ranges_[i].high, reaches[i])};
  }
}

void Extent::add(const Extent& other) {
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    ranges_[i] = {std::min(ranges_[i].low, other.ranges_[i].low), std::max(ranges_[i].high, other.ranges_[i].high)};
  }
}

void Extent::add_margin() {
  const double size = std::max({length_of(ranges_[0]), length_of(ranges_[1]), length_of(ranges_[2]), 0.0});
  const double margin = size * tolerance::collision_mesh_margin;
  for (Range& range : ranges_) range = {range.low - margin, range.high + margin};
}

bool Extent::overlaps(const Extent& other) const {
  return std::equal(ranges_.begin(), ranges_.end(), other.ranges_.begin(),
                    [](const Range& a, const Range& b) { return a.low <= b.high && b.low <= a.high; });
}

double Extent::fit_to(const Extent& other) const {
  double fit = 1;
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const Range& a = ranges_[i];
    const Range& b = other.ranges_[i];
    const double shared = std::min(a.high, b.high) - std::max(a.low, b.low);
    if (!(2 * shared > std::min(length_of(a), length_of(b)))) return 0;
    fit *= shared / (std::max(a.high, b.high) - std::min(a.low, b.low));
  }
  return fit;
}

bool for_each_overlap(std::span<const Extent> firsts, std::span<const Extent> seconds, std::uint64_t& steps_left,
                      const std::function<void(std::size_t, std::size_t)>& visit) {
  std::vector<std::size_t> first_places = places_in(firsts);
  std::vector<std::size_t> second_places = places_in(seconds);
  return OverlapSearch{firsts, seconds, steps_left, visit}.search(first_places, second_places);
}

}  // namespace surefoot::import
