#pragma once

#include <vector>

#include "base/rng.hpp"
#include "surefoot/level.hpp"
#include "viewer/scene/render_scene.hpp"

// Each scrap of ground draws its copies from a run of numbers of its own, which follows from where the scrap is. So a
// change to one part of a level, or to one dab, moves nothing elsewhere.

namespace surefoot::viewer {

/// Nothing is strewn inside the objects on this layer.
inline constexpr Layers scatter_blocking_layer = 1;
[[nodiscard]] inline Layers scatter_blocking_layers_of(const LevelObject& solid) {
  return solid.motion ? 0 : scatter_blocking_layer;
}

struct ScatterTriangle {
  Triangle triangle;
  /// Of length 1, on the side where things stand.
  Vec3 normal;
  Rng rng{0};
  int subdivisions = 0;
};

/// A part of one solid's surface that is small enough to be strewn in a moment.
struct ScatterTile {
  ObjectId ground;
  /// Both roughly.
  Vec3 middle;
  double area = 0;
  /// A terrain that is not flat has cells, which stay the same as it is sculpted. A small solid is one plot, with
  /// neither cells nor scraps.
  CellRange cells;
  std::vector<ScatterTriangle> triangles;
};

/// What of a plot may be covered. It depends on no dab whose bounds miss its own.
struct TileCoverage {
  ObjectId ground;
  /// Of the whole plot.
  Bounds bounds;
  double area = 0;
  std::vector<ScatterTriangle> triangles;
  /// Those that come near, the last first.
  std::vector<const LevelDab*> dabs;
  /// How many scraps were looked at to find it.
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

/// Finds where the copies of a patch stand, one plot at a time. The patch and the world must outlive it.
class ScatterPlacer {
 public:
  ScatterPlacer(const LevelScatter& patch, const LevelUp& up, const World& world, double body_height);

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
  double body_height_;
  LevelUp up_;
  /// Where up is the same everywhere.
  std::optional<Vec3> fixed_up_;
  SizeRange sizes_;
};

}  // namespace surefoot::viewer
