#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "level/terrain_pose.hpp"

// A seam is where the outer edge of one terrain meets another's outer edge, or the edge of a hole in it.

namespace surefoot::level {

struct PlacedTerrain {
  /// Its index in the level.
  std::size_t object = 0;
  Terrain terrain;
  TerrainPose pose;
  bool is_stitched = false;
};

[[nodiscard]] PlacedTerrain placed_terrain(const Level& level, std::size_t object, const Terrain& terrain);

/// Whether `terrain` is the one of the two that should bend: the finer, or else the later.
[[nodiscard]] bool gives_way(const PlacedTerrain& terrain, const PlacedTerrain& other);

/// A sample on a terrain's outer edge that another terrain borders.
struct SeamPoint {
  /// In world space.
  Vec3 position;
  /// How far above or below it the other terrain is.
  double gap = 0;
};

[[nodiscard]] std::vector<SeamPoint> seam_between(const PlacedTerrain& terrain, const PlacedTerrain& other);

/// How many samples from its edge stitching reaches.
inline constexpr std::uint32_t stitch_depth = 6;

/// The terrain with its outer edge bent to those of `all` that it borders. Of two that are both stitched, only the one
/// that gives way bends. Saved levels depend on this, so it must never change by a bit.
[[nodiscard]] Terrain stitched(const PlacedTerrain& terrain, std::span<const PlacedTerrain> all);

}  // namespace surefoot::level
