#pragma once

#include <vector>

#include "base/rng.hpp"
#include "level/lane_curve.hpp"
#include "surefoot/level.hpp"
#include "viewer/scene/render_scene.hpp"

// Each ground triangle places its instances with its own random generator, which is seeded by the triangle's position.
// So a change to one part of a level, or to one dab, moves nothing elsewhere.

namespace surefoot::viewer {

/// No instance is placed inside an object on this collision layer.
inline constexpr Layers scatter_blocking_layer = 1;
[[nodiscard]] inline Layers scatter_blocking_layers_of(const LevelObject& solid) {
  return solid.motion ? 0 : scatter_blocking_layer;
}

struct ScatterTriangle {
  Triangle triangle;
  /// The unit normal of the side that instances stand on.
  Vec3 normal;
  Rng rng{0};
  int subdivisions = 0;
};

/// A part of one solid's surface that is small enough to be scattered within a frame.
struct ScatterTile {
  ObjectId ground;
  /// Both are estimates.
  Vec3 middle;
  double area = 0;
  /// A terrain that is not flat is tiled by `cells`, which sculpting does not change. Other solids are tiled by
  /// `triangles`. A small solid is a single tile, with both empty.
  CellRange cells;
  std::vector<ScatterTriangle> triangles;
};

/// The triangles of a tile that may get instances. Dabs that lie outside `bounds` do not affect it.
struct TileCoverage {
  ObjectId ground;
  /// The AABB of the whole tile.
  Bounds bounds;
  double area = 0;
  std::vector<ScatterTriangle> triangles;
  /// The dabs that overlap the tile, the last first.
  std::vector<const LevelDab*> dabs;
  /// The straight pieces of lanes that are near the tile, each by its first section.
  std::vector<std::pair<const level::LaneCurve*, std::size_t>> lane_pieces;
  /// A measure of the work that it took to compute.
  std::size_t triangles_tested = 0;
};

struct SizeRange {
  double min = 0;
  double max = 0;
};

[[nodiscard]] bool is_grass(const LevelScatter& patch);
[[nodiscard]] SizeRange sizes_of(const LevelScatter& patch, double body_height);
[[nodiscard]] bool is_ground_for(const LevelScatter& patch, const LevelObject& solid);
[[nodiscard]] Bounds bounds_of(const LevelDab& dab);
/// Holds what scatter keeps off between two sections of a lane.
[[nodiscard]] Bounds bare_bounds(const level::LaneSection& from, const level::LaneSection& to);

/// Places the instances of a patch, one tile at a time. The patch, the world and the lanes must outlive it.
class ScatterPlacer {
 public:
  ScatterPlacer(const LevelScatter& patch, const LevelUp& up, const World& world,
                std::span<const level::LaneCurve> lanes, double body_height);

  [[nodiscard]] std::vector<ScatterTile> tiles_of(ObjectId ground) const;
  [[nodiscard]] TileCoverage coverage_of(const ScatterTile& tile) const;
  void fill(const TileCoverage& coverage, double density, std::vector<Placement>& placements) const;

 private:
  [[nodiscard]] Bounds tile_bounds(const ScatterTile& tile) const;
  [[nodiscard]] std::vector<ScatterTriangle> faces_in(const ScatterTile& tile) const;
  [[nodiscard]] std::vector<ScatterTriangle> faces_of(const Object& object, const std::vector<Triangle>& surface) const;
  [[nodiscard]] double tile_area(double whole_area) const;
  [[nodiscard]] std::vector<ScatterTile> terrain_tiles(ObjectId ground, const Terrain& terrain) const;
  [[nodiscard]] bool is_fully_subdivided(const ScatterTriangle& face) const;
  [[nodiscard]] Vec3 up_of(const Vec3& place) const;
  [[nodiscard]] bool is_within_slope_limit(const ScatterTriangle& face) const;
  [[nodiscard]] bool may_cover(const std::vector<const LevelDab*>& dabs, const Vec3& place, double reach) const;
  [[nodiscard]] Placement instance_at(const Vec3& place, const Vec3& normal, Rng& rng) const;

  const LevelScatter& patch_;
  const World& world_;
  std::span<const level::LaneCurve> lanes_;
  double body_height_;
  LevelUp up_;
  /// Set if the up direction is the same everywhere.
  std::optional<Vec3> fixed_up_;
  SizeRange sizes_;
};

}  // namespace surefoot::viewer
