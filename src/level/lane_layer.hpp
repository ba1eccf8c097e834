#pragma once

#include <span>
#include <vector>

#include "level/lane_curve.hpp"

namespace surefoot::level {

/// What a level's lanes do to one terrain: first their raised banks, then their floors, then their strokes. So no bank
/// ever closes another lane. Saved levels depend on this, so it must never change by a bit.
class LaneLayer {
 public:
  /// A straight piece of floor, along the terrain's axes from its origin, in the world's unit of length.
  struct Segment {
    Vec3 from;
    Vec3 to;
    double from_half_width = 0;
    double to_half_width = 0;
    std::size_t lane = 0;
    LaneBanks banks;

    friend bool operator==(const Segment&, const Segment&) = default;
  };

  /// One that does nothing.
  LaneLayer() = default;
  /// `curves` are those of the level's lanes, and `object` is a terrain.
  LaneLayer(const Level& level, std::span<const LaneCurve> curves, const LevelObject& object);

  [[nodiscard]] bool empty() const { return segments_.empty() && strokes_.empty(); }
  /// These two hold only what can reach the terrain. The strokes are in its own space.
  [[nodiscard]] std::span<const Segment> segments() const { return segments_; }
  [[nodiscard]] std::span<const LevelStroke> strokes() const { return strokes_; }
  /// A range that holds every cell that it can change.
  [[nodiscard]] CellRange cells_of(const Segment& segment) const;
  [[nodiscard]] CellRange cells_of(const LevelStroke& stroke) const;

  [[nodiscard]] Result<Terrain> apply(const Terrain& ground) const;

  /// Gives the same as `apply`, with work only where something has changed. `shaped` is what the layer `before` made of
  /// a ground that differs from this one only in `changed`. That list grows to hold all that changes in `shaped`.
  [[nodiscard]] std::optional<Error> update(Terrain& shaped, const LaneLayer& before, const Terrain& ground,
                                            std::vector<CellRange>& changed) const;

 private:
  class TileSet;

  /// `area` is in the terrain's own space.
  [[nodiscard]] CellRange cells_under(const Bounds& area) const;
  void carve(Terrain& terrain, const TileSet* only) const;
  [[nodiscard]] std::vector<CellRange> differences_from(const LaneLayer& before) const;

  TerrainGrid grid_;
  Vec3 scale_{1, 1, 1};
  std::vector<Segment> segments_;
  /// For each lane. The nearest segment decides a sample, so all of a lane's must look as far as its widest.
  std::vector<double> reaches_;
  std::vector<LevelStroke> strokes_;
};

}  // namespace surefoot::level
