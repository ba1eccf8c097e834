#pragma once

#include <cstddef>
#include <vector>

#include "surefoot/level.hpp"

namespace surefoot::editor {

/// A terrain that follows a list of strokes. It keeps some of its earlier states, so that taking strokes back replays
/// only a few.
class TerrainReplay {
 public:
  /// Without any of the shape's strokes.
  [[nodiscard]] static Result<TerrainReplay> make(const TerrainShape& shape, const Level& level);

  /// Whether it was made from a shape that differs in no more than its strokes.
  [[nodiscard]] bool has_base_of(const TerrainShape& shape) const;
  /// Returns ranges that hold every cell that changed. After an error it is of no more use.
  [[nodiscard]] Result<std::vector<CellRange>> sync(const std::vector<LevelStroke>& strokes);
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }

 private:
  struct Checkpoint {
    std::size_t count = 0;
    Terrain terrain;
    /// About how many cells it does not share with the one before.
    double own_cells = 0;
  };

  TerrainReplay(TerrainShape base, const Terrain& terrain);
  void checkpoint_if_due();

  TerrainShape base_;
  Terrain terrain_;
  /// The terrain has had the first `count_`. The rest were taken back, and may come again.
  std::vector<LevelStroke> strokes_;
  std::size_t count_ = 0;
  std::vector<CellRange> touched_;
  std::vector<Checkpoint> checkpoints_;
  double checkpoint_interval_;
};

}  // namespace surefoot::editor
