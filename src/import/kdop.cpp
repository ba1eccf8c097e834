#include "import/kdop.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/tolerances.hpp"

namespace surefoot::import {
namespace {

double length_of(const KDop::Range& range) { return range.high - range.low; }

std::vector<std::size_t> indices_of(std::span<const KDop> kdops) {
  std::vector<std::size_t> indices(kdops.size());
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  return indices;
}

// Splits the second list at its median, as a BVH build would, and descends with only those of the first list that
// overlap each half.
struct OverlapSearch {
  // NOLINTNEXTLINE(misc-no-recursion): each call halves the list.
  [[nodiscard]] bool search(std::span<std::size_t> first_indices, std::span<std::size_t> second_indices) const {
    if (first_indices.empty() || second_indices.empty()) return true;
    if (first_indices.size() > steps_left) return false;
    steps_left -= first_indices.size();
    KDop all;
    for (const std::size_t second : second_indices) all.add(seconds[second]);
    const auto reaches = [&](std::size_t first) { return firsts[first].overlaps(all); };
    const std::span near(first_indices.begin(), std::partition(first_indices.begin(), first_indices.end(), reaches));
    if (second_indices.size() == 1) {
      for (const std::size_t first : near) visit(first, second_indices[0]);
      return true;
    }
    const std::size_t axis = axis_of_widest_spread(second_indices);
    const std::size_t half = second_indices.size() / 2;
    const auto start_of = [&](std::size_t second) { return seconds[second].along(axis).low; };
    std::ranges::nth_element(second_indices, second_indices.begin() + std::ssize(second_indices) / 2, {}, start_of);
    return search(near, second_indices.first(half)) && search(near, second_indices.subspan(half));
  }

  [[nodiscard]] std::size_t axis_of_widest_spread(std::span<const std::size_t> second_indices) const {
    Bounds corners;
    for (const std::size_t second : second_indices) {
      const KDop& kdop = seconds[second];
      corners = merged(corners, Vec3{kdop.along(0).low, kdop.along(1).low, kdop.along(2).low});
    }
    const Vec3 spread = corners.high - corners.low;
    if (spread.x >= spread.y && spread.x >= spread.z) return 0;
    return spread.y >= spread.z ? 1 : 2;
  }

  std::span<const KDop> firsts;
  std::span<const KDop> seconds;
  std::uint64_t& steps_left;
  const std::function<void(std::size_t, std::size_t)>& visit;
};

}  // namespace

void KDop::add(const Vec3& point) {
  const auto [x, y, z] = point;
  const std::array reaches{x, y, z, x + y, x - y, y + z, y - z, z + x, z - x};
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    ranges_[i] = {std::min(ranges_[i].low, reaches[i]), std::max(ranges_[i].high, reaches[i])};
  }
}

void KDop::add(const KDop& other) {
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    ranges_[i] = {std::min(ranges_[i].low, other.ranges_[i].low), std::max(ranges_[i].high, other.ranges_[i].high)};
  }
}

void KDop::add(const Model& model, const ModelPart& part) {
  for (const auto& triangle : std::span(model.triangles).subspan(part.first_triangle, part.triangle_count)) {
    for (const std::uint32_t corner : triangle) add(model.vertices[corner]);
  }
}

void KDop::add_margin() {
  const double size = std::max({length_of(ranges_[0]), length_of(ranges_[1]), length_of(ranges_[2]), 0.0});
  const double margin = size * tolerance::collision_mesh_margin;
  for (Range& range : ranges_) range = {range.low - margin, range.high + margin};
}

bool KDop::overlaps(const KDop& other) const {
  return std::equal(ranges_.begin(), ranges_.end(), other.ranges_.begin(),
                    [](const Range& a, const Range& b) { return a.low <= b.high && b.low <= a.high; });
}

double KDop::overlap_ratio(const KDop& other) const {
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

bool for_each_overlap(std::span<const KDop> firsts, std::span<const KDop> seconds, std::uint64_t& steps_left,
                      const std::function<void(std::size_t, std::size_t)>& visit) {
  std::vector<std::size_t> first_indices = indices_of(firsts);
  std::vector<std::size_t> second_indices = indices_of(seconds);
  return OverlapSearch{firsts, seconds, steps_left, visit}.search(first_indices, second_indices);
}

}  // namespace surefoot::import
