#include "editor/tools/terrain_seams.hpp"

#include <algorithm>
#include <set>

namespace surefoot::editor {
namespace {

/// Terrains that are a whole cell apart in height all along their border are meant to be, as on two storeys.
std::vector<Vec3> points_of_seam(const level::PlacedTerrain& terrain, const level::PlacedTerrain& other) {
  const auto cell_of = [](const level::PlacedTerrain& each) {
    return each.terrain.grid().spacing * each.pose.width_scale();
  };
  std::vector<Vec3> points;
  bool meets = false;
  for (const level::SeamPoint& point : level::seam_between(terrain, other)) {
    points.push_back(point.position);
    meets = meets || point.gap <= std::min(cell_of(terrain), cell_of(other));
  }
  return meets ? points : std::vector<Vec3>();
}

}  // namespace

TerrainSeams::TerrainSeams(const ToolContext& context) : terrains_(all_terrains(context)) {
  std::vector<level::PlacedTerrain> placed;
  placed.reserve(terrains_.size());
  for (const TerrainSampler& each : terrains_)
    placed.push_back(level::placed_terrain(context.level(), each.object, each.terrain));
  for (const level::PlacedTerrain& terrain : placed) {
    for (const level::PlacedTerrain& other : placed) {
      if (terrain.object == other.object || !level::gives_way(terrain, other)) continue;
      // A coarse terrain that lies in a hole of a fine one has to bend, since only an outer edge can.
      if (auto points = points_of_seam(terrain, other); !points.empty()) {
        seams_.push_back({terrain.object, other.object, std::move(points)});
      } else if (points = points_of_seam(other, terrain); !points.empty()) {
        seams_.push_back({other.object, terrain.object, std::move(points)});
      }
    }
  }
}

std::vector<std::size_t> TerrainSeams::joined_to(std::size_t object) const {
  std::vector<std::size_t> joined{object};
  std::set<std::size_t> known{object};
  for (std::size_t next = 0; next < joined.size(); ++next) {
    for (const Seam& seam : seams_) {
      if (seam.inner == joined[next] && known.insert(seam.outer).second) joined.push_back(seam.outer);
      if (seam.outer == joined[next] && known.insert(seam.inner).second) joined.push_back(seam.inner);
    }
  }
  return joined;
}

bool TerrainSeams::has_seam_within(std::size_t object, const Reaches& reaches) const {
  return std::ranges::any_of(seams_, [&](const Seam& seam) {
    return (seam.inner == object || seam.outer == object) && std::ranges::any_of(seam.points, reaches);
  });
}

std::vector<Edit> TerrainSeams::stitching_for(const Level& level, const Reaches& reaches) const {
  std::vector<Edit> edits;
  std::set<std::size_t> stitched;
  for (const Seam& seam : seams_) {
    // One that says false is left as it is.
    if (std::get<TerrainShape>(level.objects[seam.inner].shape).stitch || stitched.contains(seam.inner)) continue;
    if (std::ranges::none_of(seam.points, reaches)) continue;
    stitched.insert(seam.inner);
    LevelObject object = level.objects[seam.inner];
    std::get<TerrainShape>(object.shape).stitch = true;
    edits.emplace_back(Splice<LevelObject>{seam.inner, 1, {std::move(object)}});
  }
  return edits;
}

}  // namespace surefoot::editor
