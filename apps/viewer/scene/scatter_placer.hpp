#pragma once

#include <vector>

#include "base/rng.hpp"
#include "surefoot/level.hpp"
#include "viewer/scene/render_scene.hpp"

// Each scrap of ground draws its copies from a run of numbers of its own, which follows from where the scrap is. So a
// change to one part of a level, or to one dab, moves nothing elsewhere.

namespace surefoot::viewer {

/// Nothing is strewn inside the objects on this layer.
inline constexpr Layers burying_layer = 1;
[[nodiscard]] inline Layers scatter_blocking_layers_of(const LevelObject& solid) {
  return solid.motion ? 0 : burying_layer;
}

struct Scrap {
  Triangle triangle;
  /// Of length 1, on the side where things stand.
  Vec3 normal;
  Rng chance{0};
  int cuts = 0;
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
  std::vector<Scrap> triangles;
};

/// What of a plot may be covered. It depends on no dab whose bounds miss its own.
struct TileCoverage {
  ObjectId ground;
  /// Of the whole plot.
  Bounds bounds;
  double area = 0;
  std::vector<Scrap> triangles;
  /// Those that come near, the last first.
  std::vector<const LevelDab*> dabs;
  /// How many scraps were looked at to find it.
  std::size_t triangles_tested = 0;
};

struct CopySizes {
  double least = 0;
  double most = 0;
};

[[nodiscard]] bool is_grass(const LevelScatter& patch);
[[nodiscard]] CopySizes sizes_of(const LevelScatter& patch, double body_height);
[[nodiscard]] bool is_ground_for(const LevelScatter& patch, const LevelObject& solid);
[[nodiscard]] Bounds bounds_of(const LevelDab& dab);

/// Finds where the copies of a patch stand, one plot at a time. The patch and the world must outlive it.
class ScatterPlacer {
 public:
  ScatterPlacer(const LevelScatter& patch, const LevelUp& up, const World& world, double body_height);

  [[nodiscard]] std::vector<ScatterTile> tiles_of(ObjectId ground) const;
  [[nodiscard]] TileCoverage coverage_of(const ScatterTile& plot) const;
  void fill(const TileCoverage& bed, double density, std::vector<Placement>& placements) const;

 private:
  [[nodiscard]] Bounds plot_bounds(const ScatterTile& plot) const;
  [[nodiscard]] std::vector<Scrap> scraps_in(const ScatterTile& plot) const;
  [[nodiscard]] std::vector<Scrap> scraps_of(const Object& object, const std::vector<Triangle>& surface) const;
  [[nodiscard]] double plot_area(double whole_area) const;
  [[nodiscard]] std::vector<ScatterTile> terrain_plots(ObjectId ground, const Terrain& terrain) const;
  [[nodiscard]] bool is_whole(const Scrap& scrap) const;
  [[nodiscard]] Vec3 up_of(const Vec3& place) const;
  [[nodiscard]] bool is_gentle(const Scrap& scrap) const;
  [[nodiscard]] bool may_cover(const std::vector<const LevelDab*>& dabs, const Vec3& place, double reach) const;
  [[nodiscard]] Placement copy_at(const Vec3& place, const Vec3& normal, Rng& chance) const;

  const LevelScatter& patch_;
  const World& world_;
  double body_height_;
  LevelUp up_;
  /// Where up is the same everywhere.
  std::optional<Vec3> one_up_;
  CopySizes sizes_;
};

}  // namespace surefoot::viewer
