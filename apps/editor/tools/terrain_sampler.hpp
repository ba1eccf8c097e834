#pragma once

#include <optional>
#include <vector>

#include "editor/tools/tool_context.hpp"
#include "level/terrain_pose.hpp"

namespace surefoot::editor {

/// Samples a snapshot of a terrain for the brushes. It treats holes as closed, so that a brush can hover over one.
/// Positions are in the terrain's local space.
struct TerrainSampler {
  std::size_t object = 0;
  Terrain terrain;
  level::TerrainPose pose;

  [[nodiscard]] double spacing() const { return terrain.grid().spacing; }
  [[nodiscard]] Vec3 to_world(const Vec3& point) const { return pose.to_world(point); }
  [[nodiscard]] Vec3 to_local(const Vec3& point) const { return pose.to_local(point); }
  /// These convert a horizontal and a vertical length from world to local space.
  [[nodiscard]] double local_width(double width) const { return width / pose.width_scale(); }
  [[nodiscard]] double local_height(double height) const { return height / std::abs(pose.transform.scale.y); }

  /// The surface point straight above or below. Outside the grid, it has the height of the nearest edge.
  [[nodiscard]] Vec3 ground_at(const Vec3& point) const;
  [[nodiscard]] bool is_hole(const Vec3& point) const { return !terrain.surface_at(point.x, point.z); }
  /// The first hit of a world-space ray.
  [[nodiscard]] std::optional<Vec3> raycast(const PickRay& ray) const;
};

struct TerrainHit {
  TerrainSampler terrain;
  Vec3 point;
};

/// Nothing unless the object is a terrain that was built without error.
[[nodiscard]] std::optional<TerrainSampler> sampler_of(const ToolContext& context, std::size_t object);
[[nodiscard]] std::vector<TerrainSampler> all_terrains(const ToolContext& context);
/// The nearest terrain along a ray. Unless `wants_holes`, one that is seen through a hole in
/// another wins.
[[nodiscard]] std::optional<TerrainHit> pick_terrain(std::span<const TerrainSampler> terrains, const PickRay& ray,
                                                     bool wants_holes);

}  // namespace surefoot::editor
