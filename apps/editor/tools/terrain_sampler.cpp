#include "editor/tools/terrain_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"

namespace surefoot::editor {
namespace {

/// From how far to how far along a line it is in a box. The first is the greater if it misses.
std::pair<double, double> ray_box_interval(const Bounds& bounds, const Vec3& origin, const Vec3& delta) {
  double enter = 0;
  double leave = infinity;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = component(bounds.low - origin, axis);
    const double high = component(bounds.high - origin, axis);
    const double rate = component(delta, axis);
    if (rate == 0 && (low > 0 || high < 0)) return {1, 0};
    if (rate == 0) continue;
    enter = std::max(enter, std::min(low / rate, high / rate));
    leave = std::min(leave, std::max(low / rate, high / rate));
  }
  return {enter, leave};
}

}  // namespace

Vec3 TerrainSampler::to_local(const Vec3& point) const {
  return quotient(rotate(inverse(transform_.rotation), point - transform_.position), transform_.scale);
}

double TerrainSampler::local_width(double width) const {
  return width / std::sqrt(std::abs(transform_.scale.x * transform_.scale.z));
}

Vec3 TerrainSampler::ground_at(const Vec3& place) const {
  if (const auto surface = terrain_.surface_at(place.x, place.z)) return {place.x, surface->height, place.z};
  const TerrainGrid grid = terrain_.grid();
  const double x = std::clamp(place.x / grid.spacing, 0.0, grid.columns - 1.0);
  const double z = std::clamp(place.z / grid.spacing, 0.0, grid.rows - 1.0);
  const auto column = static_cast<std::uint32_t>(x);
  const auto row = static_cast<std::uint32_t>(z);
  const auto in_row = [&](std::uint32_t at) {
    const double first = terrain_.sample(column, at);
    return first + (terrain_.sample(column + 1, at) - first) * (x - column);
  };
  return {place.x, in_row(row) + (in_row(row + 1) - in_row(row)) * (z - row), place.z};
}

std::optional<Vec3> TerrainSampler::raycast(const PickRay& ray) const {
  const Vec3 origin = to_local(ray.origin);
  const Vec3 delta = quotient(rotate(inverse(transform_.rotation), ray.direction), transform_.scale);
  const auto [enter, leave] = ray_box_interval(grown(terrain_.bounds(), unit_y * spacing()), origin, delta);
  if (!(enter < leave)) return std::nullopt;
  const auto is_above = [&](double distance) {
    const Vec3 place = origin + delta * distance;
    return place.y > ground_at(place).y;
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
  return TerrainSampler(object, *found, transform_of(context.level().objects[object]));
}

std::optional<TerrainHit> pick_terrain(const ToolContext& context, const ScreenPoint& pixel, bool wants_holes) {
  const PickRay ray = context.view.ray_through(pixel);
  std::optional<TerrainHit> best;
  std::pair best_rank{true, infinity};
  for (std::size_t i = 0; i < context.level().objects.size(); ++i) {
    if (!std::holds_alternative<TerrainShape>(context.level().objects[i].shape)) continue;
    const auto terrain = sampler_of(context, i);
    const auto place = terrain ? terrain->raycast(ray) : std::nullopt;
    if (!place) continue;
    const std::pair rank{!wants_holes && terrain->is_hole(*place), length(terrain->to_world(*place) - ray.origin)};
    if (rank >= best_rank) continue;
    best_rank = rank;
    best = TerrainHit{*terrain, *place};
  }
  return best;
}

}  // namespace surefoot::editor
