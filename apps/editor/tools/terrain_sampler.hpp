#pragma once

#include <optional>
#include <utility>

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// A terrain as it is at one moment, with its holes closed, so that a brush can be held over one.
/// Places are in the terrain's own space.
class TerrainSampler {
 public:
  TerrainSampler(std::size_t object, Terrain terrain, const Transform& transform)
      : object_(object), terrain_(std::move(terrain)), transform_(transform) {}

  [[nodiscard]] std::size_t object() const { return object_; }
  [[nodiscard]] double spacing() const { return terrain_.grid().spacing; }
  [[nodiscard]] Vec3 to_world(const Vec3& place) const { return transform_point(transform_, place); }
  [[nodiscard]] Vec3 to_local(const Vec3& point) const;
  /// What a length along the ground, and one up from it, are in the terrain's own space.
  [[nodiscard]] double local_width(double width) const;
  [[nodiscard]] double local_height(double height) const { return height / std::abs(transform_.scale.y); }

  /// Straight above or below a place. Beyond the grid, it is as high as the nearest edge.
  [[nodiscard]] Vec3 ground_at(const Vec3& place) const;
  [[nodiscard]] bool is_hole(const Vec3& place) const { return !terrain_.surface_at(place.x, place.z); }
  /// Where a ray of the world first meets it.
  [[nodiscard]] std::optional<Vec3> raycast(const PickRay& ray) const;

 private:
  std::size_t object_;
  Terrain terrain_;
  Transform transform_;
};

struct TerrainHit {
  TerrainSampler terrain;
  Vec3 place;
};

/// Nothing unless the object is a terrain that could be made.
[[nodiscard]] std::optional<TerrainSampler> sampler_of(const ToolContext& context, std::size_t object);
/// The nearest terrain at a pixel, whatever stands on it. One that is seen through a hole in another comes first,
/// unless `wants_holes`.
[[nodiscard]] std::optional<TerrainHit> pick_terrain(const ToolContext& context, const ScreenPoint& pixel,
                                                     bool wants_holes);

}  // namespace surefoot::editor
