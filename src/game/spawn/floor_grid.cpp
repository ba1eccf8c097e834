#include "game/spawn/floor_grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>

#include "surefoot/level.hpp"

namespace surefoot {
namespace {

constexpr std::size_t wanted_samples = 4096;
/// Per axis. Some lines follow the samples, and the rest divide the wide gaps evenly.
constexpr std::size_t max_lines = 56;
constexpr std::size_t lines_at_samples = 32;

/// Where a solid that is not a mesh is sampled, in half sizes of its AABB from the centre.
constexpr std::array<Vec3, 5> box_sample_points{
    {{0, 0, 0}, {0.5, 0, 0.5}, {0.5, 0, -0.5}, {-0.5, 0, 0.5}, {-0.5, 0, -0.5}}};

std::size_t sample_count(const Object& solid) {
  const auto* mesh = std::get_if<Mesh>(&solid.shape);
  return mesh != nullptr ? mesh->triangle_count() : box_sample_points.size();
}

std::vector<double> lines_for(const Bounds& bounds, const std::vector<Vec3>& samples, const Vec3& through,
                              double min_gap, double Vec3::*axis) {
  std::vector<double> lines{through.*axis};
  const auto add = [&](double line) {
    if (std::ranges::any_of(lines, [&](double other) { return std::abs(other - line) < min_gap; })) return;
    lines.insert(std::ranges::upper_bound(lines, line), line);
  };
  std::vector<double> sorted(samples.size());
  std::ranges::transform(samples, sorted.begin(), axis);
  std::ranges::sort(sorted);
  for (std::size_t i = 0; i < lines_at_samples && !sorted.empty(); ++i) {
    add(sorted[(2 * i + 1) * sorted.size() / (2 * lines_at_samples)]);
  }
  std::vector<double> ends = lines;
  ends.insert(ends.begin(), bounds.low.*axis);
  ends.push_back(bounds.high.*axis);
  const double extent = ends.back() - ends.front();
  const double widest_gap = std::max(extent / static_cast<double>(max_lines - lines.size()), 2 * min_gap);
  for (std::size_t i = 1; i < ends.size(); ++i) {
    const double gap = ends[i] - ends[i - 1];
    const int parts = 1 + static_cast<int>(gap / widest_gap);
    for (int part = 1; part < parts; ++part) add(ends[i - 1] + gap * part / parts);
  }
  return lines;
}

}  // namespace

std::vector<Vec3> sample_solids(const World& world, const Frame& frame) {
  const std::vector<ObjectId> ids = world.objects();
  std::size_t total = 0;
  for (const ObjectId id : ids) total += sample_count(*world.find(id));
  const std::size_t step = 1 + total / wanted_samples;

  // A mesh that is placed many times is unpacked once.
  std::map<const MeshData*, std::vector<Triangle>> unpacked;
  const auto sample_of = [&](const Object& solid, std::size_t index) {
    const auto* mesh = std::get_if<Mesh>(&solid.shape);
    if (mesh == nullptr) {
      const Bounds bounds = frame.to_local(bounds_of(solid.shape, solid.transform));
      return center_of(bounds) + product(half_size_of(bounds), box_sample_points[index]);
    }
    std::vector<Triangle>& triangles = unpacked[&mesh->data()];
    if (triangles.empty()) triangles = mesh->triangles();
    const auto& [a, b, c] = triangles[index];
    return frame.to_local(transform_point(solid.transform, (a + b + c) / 3));
  };

  std::vector<Vec3> samples;
  std::size_t next = 0;
  for (const ObjectId id : ids) {
    const Object& solid = *world.find(id);
    for (; next < sample_count(solid); next += step) samples.push_back(sample_of(solid, next));
    next -= sample_count(solid);
  }
  return samples;
}

FloorGrid grid_for(const Bounds& bounds, const std::vector<Vec3>& samples, const Vec3& through, double min_gap) {
  return {lines_for(bounds, samples, through, min_gap, &Vec3::x),
          lines_for(bounds, samples, through, min_gap, &Vec3::z)};
}

}  // namespace surefoot
