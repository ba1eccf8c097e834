#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "surefoot/level.hpp"

namespace surefoot::editor {

/// A terrain is copied on write in tiles of this side, so even a small stroke costs a whole tile.
inline constexpr double shared_tile_side = 64;

/// Builds a terrain by replaying its brush strokes. It keeps checkpoints, so that an undo replays only a few.
class TerrainReplay {
 public:
  /// Builds the base terrain, without any of the shape's strokes.
  [[nodiscard]] static Result<TerrainReplay> make(const TerrainShape& shape, const Level& level);

  /// Whether `shape` differs from the one that it was made from only in its strokes.
  [[nodiscard]] bool has_base_of(const TerrainShape& shape) const;
  /// Returns ranges that cover every changed cell. After an error the object must be discarded.
  [[nodiscard]] Result<std::vector<CellRange>> sync(const std::vector<LevelStroke>& strokes);
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }

 private:
  struct Checkpoint {
    std::size_t count = 0;
    Terrain terrain;
    /// An estimate of the cells that it does not share with the previous checkpoint.
    double own_cells = 0;
  };

  TerrainReplay(TerrainShape base, const Terrain& terrain) : base_(std::move(base)), terrain_(terrain) {}
  void checkpoint_if_due();

  TerrainShape base_;
  Terrain terrain_;
  /// The first `count_` are applied to the terrain. The rest were undone, and are kept for a redo.
  std::vector<LevelStroke> strokes_;
  std::size_t count_ = 0;
  std::vector<CellRange> touched_;
  std::vector<Checkpoint> checkpoints_{{0, terrain_}};
  /// In cells copied. At first it is about two milliseconds of strokes.
  double checkpoint_interval_ = 150'000;
};

}  // namespace surefoot::editor
