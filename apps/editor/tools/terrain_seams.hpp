#pragma once

#include <functional>
#include <vector>

#include "editor/tools/terrain_sampler.hpp"
#include "level/seams.hpp"

namespace surefoot::editor {

/// The seams between a level's terrains, as they are when an edit begins.
class TerrainSeams {
 public:
  /// Whether an edit reaches a point in world space.
  using Reaches = std::function<bool(const Vec3&)>;

  explicit TerrainSeams(const ToolContext& context);

  [[nodiscard]] const std::vector<TerrainSampler>& terrains() const { return terrains_; }
  /// A terrain's object, and those that are joined to it by seams, however many lie between.
  [[nodiscard]] std::vector<std::size_t> joined_to(std::size_t object) const;
  /// Whether an edit reaches any seam of a terrain.
  [[nodiscard]] bool has_seam_within(std::size_t object, const Reaches& reaches) const;
  /// Sets `stitch` on the terrains that need it, so that the edit opens no seam.
  [[nodiscard]] std::vector<Edit> stitching_for(const Level& level, const Reaches& reaches) const;

 private:
  struct Seam {
    /// The object whose outer edge it is, and that bends.
    std::size_t inner = 0;
    std::size_t outer = 0;
    std::vector<Vec3> points;
  };

  std::vector<TerrainSampler> terrains_;
  std::vector<Seam> seams_;
};

}  // namespace surefoot::editor
