#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/tools/terrain_seams.hpp"

namespace surefoot::editor {

/// Puts the strokes of one drag into the level. One that begins on a lane goes on top of that lane, and moves with it.
/// Any other goes to the terrain that it begins on, and across seams to each other terrain that it reaches.
class StrokeWriter {
 public:
  StrokeWriter(ToolContext& context, const TerrainHit& start, Brush brush);

  /// The terrains that the drag can reach, as they were when it began. The first is the one that it began on.
  [[nodiscard]] const std::vector<TerrainSampler>& terrains() const { return terrains_; }
  /// Those of this drag, in the first terrain's space.
  [[nodiscard]] const std::vector<LevelStroke>& strokes() const { return strokes_; }
  /// Appends strokes, in place of the last `replaced`.
  void add(const std::string& undo_name, std::vector<LevelStroke> more, std::size_t replaced);

 private:
  [[nodiscard]] bool reaches(const LevelStroke& in_world, const Vec3& point) const;
  [[nodiscard]] Edit lane_edit(const std::vector<LevelStroke>& more, std::size_t replaced) const;
  /// Updates `sources`, which has the index in `strokes_` of each stroke that the terrain has been given.
  [[nodiscard]] Edit terrain_edit(std::size_t terrain, const std::vector<LevelStroke>& more, std::size_t kept,
                                  std::vector<std::size_t>& sources) const;

  ToolContext& context_;
  TerrainSeams seams_;
  std::vector<TerrainSampler> terrains_;
  std::optional<std::size_t> lane_;
  std::vector<LevelStroke> strokes_;
  /// Parallel to `terrains_`.
  std::vector<std::vector<std::size_t>> sources_;
};

}  // namespace surefoot::editor
