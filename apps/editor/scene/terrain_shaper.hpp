#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "editor/scene/scene_node.hpp"
#include "level/lane_layer.hpp"
#include "level/seams.hpp"

namespace surefoot::editor {

/// Applies a level's lanes and stitching to its sculpted terrains. After an edit it redoes only what that can change.
class TerrainShaper {
 public:
  struct Update {
    std::size_t object = 0;
    Result<Terrain> terrain;
    std::vector<CellRange> changed;
  };

  /// Returns whether the lanes' curves have changed since the last call.
  bool sync_lanes(const Level& level);
  [[nodiscard]] const std::vector<level::LaneCurve>& curves() const { return curves_; }

  /// Call it whenever a terrain's node is rebuilt, moved or sculpted.
  void invalidate(std::uint64_t uid, const std::vector<CellRange>& sculpted);
  /// The terrains that the nodes should have now, for those that may differ.
  [[nodiscard]] std::vector<Update> sync(const Level& level, std::span<const std::unique_ptr<SceneNode>> nodes);

 private:
  struct Entry {
    bool is_stale = true;
    bool was_stitched = false;
    std::vector<CellRange> changed;
    level::LaneLayer layer;
    /// Before and after stitching.
    std::optional<Terrain> with_lanes;
    std::optional<Terrain> finished;
  };

  [[nodiscard]] std::optional<Error> apply_lanes(Entry& entry, const Level& level, const SceneNode& node) const;

  std::vector<LevelLane> lanes_;
  std::optional<LevelUp> up_;
  std::vector<level::LaneCurve> curves_;
  /// By uid.
  std::map<std::uint64_t, Entry> entries_;
};

}  // namespace surefoot::editor
