#include "editor/tools/terrain_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "editor/scene/picking.hpp"

namespace surefoot::editor {

Vec3 TerrainSampler::ground_at(const Vec3& point) const {
  if (const auto surface = terrain.surface_at(point.x, point.z)) return {point.x, surface->height, point.z};
  const TerrainGrid grid = terrain.grid();
  const double x = std::clamp(point.x / grid.spacing, 0.0, grid.columns - 1.0);
  const double z = std::clamp(point.z / grid.spacing, 0.0, grid.rows - 1.0);
  const auto column = static_cast<std::uint32_t>(x);
  const auto row = static_cast<std::uint32_t>(z);
  const auto in_row = [&](std::uint32_t at) {
    const double first = terrain.sample(column, at);
    return first + (terrain.sample(column + 1, at) - first) * (x - column);
  };
  return {point.x, in_row(row) + (in_row(row + 1) - in_row(row)) * (z - row), point.z};
}

std::optional<Vec3> TerrainSampler::raycast(const PickRay& ray) const {
  const Vec3 origin = to_local(ray.origin);
  const Vec3 delta = quotient(rotate(inverse(pose.transform.rotation), ray.direction), pose.transform.scale);
  const auto [enter, leave] = ray_box_interval(grown(terrain.bounds(), unit_y * spacing()), origin, delta);
  if (!(enter < leave)) return std::nullopt;
  const auto is_above = [&](double distance) {
    const Vec3 point = origin + delta * distance;
    return point.y > ground_at(point).y;
  };
  // March in steps of half a cell, and then bisect the step that crosses the surface.
  constexpr int halvings = 48;
  const int steps = 1 + static_cast<int>(2 * (leave - enter) * length(horizontal(delta)) / spacing());
  const double step = (leave - enter) / steps;
  const bool starts_above = is_above(enter);
  for (int i = 1; i <= steps; ++i) {
    double distance = enter + step * i;
    if (is_above(distance) == starts_above) continue;
    double back = step;
    for (int count = 0; count < halvings; ++count) {
      back /= 2;
      if (is_above(distance - back) != starts_above) distance -= back;
    }
    return ground_at(origin + delta * distance);
  }
  return std::nullopt;
}

std::optional<TerrainSampler> sampler_of(const ToolContext& context, std::size_t object) {
  const Terrain* found = context.scene.terrain_of(object);
  if (found == nullptr) return std::nullopt;
  return TerrainSampler{object, *found, {transform_of(context.level().objects[object])}};
}

std::vector<TerrainSampler> all_terrains(const ToolContext& context) {
  std::vector<TerrainSampler> terrains;
  for (std::size_t i = 0; i < context.level().objects.size(); ++i) {
    if (!std::holds_alternative<TerrainShape>(context.level().objects[i].shape)) continue;
    if (auto terrain = sampler_of(context, i)) terrains.push_back(std::move(*terrain));
  }
  return terrains;
}

std::optional<TerrainHit> pick_terrain(std::span<const TerrainSampler> terrains, const PickRay& ray, bool wants_holes) {
  std::optional<TerrainHit> best;
  std::pair best_rank{true, infinity};
  for (const TerrainSampler& terrain : terrains) {
    const auto point = terrain.raycast(ray);
    if (!point) continue;
    const std::pair rank{!wants_holes && terrain.is_hole(*point), length(terrain.to_world(*point) - ray.origin)};
    if (rank >= best_rank) continue;
    best_rank = rank;
    best = TerrainHit{terrain, *point};
  }
  return best;
}

}  // namespace surefoot::editor
