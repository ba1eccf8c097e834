#include "editor/tools/lane_stitcher.hpp"

#include <algorithm>
#include <span>

#include "base/linear.hpp"
#include "editor/tools/terrain_seams.hpp"
#include "io/rounding.hpp"
#include "level/lane_curve.hpp"

namespace surefoot::editor {
namespace {

/// A floor needs at least this many cells across it.
constexpr double min_cells_across = 2;

double cell_size_of(const TerrainSampler& terrain) { return terrain.spacing() * terrain.pose.width_scale(); }

/// Whether the top of either bank lies on the terrain, at a section that is too narrow for its cells.
bool is_too_coarse(const TerrainSampler& terrain, const level::LaneCurve& curve) {
  return std::ranges::any_of(curve.sections(), [&](const level::LaneSection& section) {
    if (2 * section.half_width >= min_cells_across * cell_size_of(terrain)) return false;
    const Vec3 side =
        cross(curve.up(), section.forward) * (section.half_width + curve.banks().slope_width(section.half_width));
    return !terrain.is_hole(terrain.to_local(section.center + side)) ||
           !terrain.is_hole(terrain.to_local(section.center - side));
  });
}

void warn_of_coarse_ground(ToolContext& context, const TerrainSampler& terrain, const LevelLane& lane,
                           const level::LaneCurve& curve) {
  const LevelObject& object = context.level().objects[terrain.object];
  if (!std::get<TerrainShape>(object.shape).lanes.value_or(true) || !is_too_coarse(terrain, curve)) return;
  const Item item{ItemKind::lane, static_cast<std::size_t>(&lane - context.level().lanes.data())};
  context.document.add_to_notice("The cells of " + name_of(context.level(), Item{ItemKind::object, terrain.object}) +
                                 " are " + io::format_rounded(cell_size_of(terrain), context.character.height) +
                                 " units wide, which is too coarse for the floor and banks of " +
                                 name_of(context.level(), item) + '.');
}

}  // namespace

std::vector<Edit> LaneStitcher::closing_edits() {
  const std::span<const LevelLane> changed = level::differing<LevelLane>(before_, context_.level().lanes).second;
  if (changed.empty()) return {};
  context_.scene.sync(context_.document);
  const TerrainSeams seams(context_);
  std::vector<level::LaneCurve> curves;
  for (const LevelLane& lane : changed) {
    const level::LaneCurve& curve = curves.emplace_back(lane, context_.level().up);
    for (const TerrainSampler& terrain : seams.terrains()) warn_of_coarse_ground(context_, terrain, lane, curve);
  }
  return seams.stitching_for(context_.level(), [&](const Vec3& point) {
    return std::ranges::any_of(curves, [&](const level::LaneCurve& curve) {
      const level::LanePlace place = curve.place_of(point);
      return place.distance < curve.banks().reach(curve.section_at(place.along).half_width);
    });
  });
}

}  // namespace surefoot::editor
