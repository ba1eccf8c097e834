#include "editor/scene/scatter_patch.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "editor/scene/terrain_tiles.hpp"

namespace surefoot::editor {
namespace {

/// Beyond this many, consecutive boxes are merged, since every tile is tested against each box.
constexpr std::size_t max_dirty_boxes = 16;

double cost_of(const viewer::TileCoverage& coverage, std::size_t instances, std::size_t all_dabs) {
  const auto dab_tests = static_cast<double>(coverage.triangles_tested + instances);
  return 5 + 0.006 * static_cast<double>(all_dabs) + 0.3 * static_cast<double>(coverage.triangles_tested) +
         0.9 * static_cast<double>(instances) +
         0.008 * dab_tests * static_cast<double>(coverage.dabs.size() + coverage.lane_pieces.size());
}

}  // namespace

ScatterPatch::ScatterPatch(LevelScatter scatter, const ScatterSurfaces& surfaces, viewer::MeshCache& mesh_cache)
    : scatter_(std::move(scatter)) {
  if (viewer::is_shown(scatter_)) mesh_set_ = viewer::mesh_set_of(scatter_, mesh_cache);
  for (const auto& [uid, solid] : surfaces.solids) add_surface(uid, *solid.object);
}

std::optional<Vec3> ScatterPatch::sync_dabs(const std::vector<LevelDab>& dabs) {
  std::vector<LevelDab>& own = scatter_.dabs;
  const auto [old_dab, new_dab] = std::mismatch(own.begin(), own.end(), dabs.begin(), dabs.end());
  std::vector<Bounds> boxes;
  const auto add = [&](const LevelDab& dab) { boxes.push_back(viewer::bounds_of(dab)); };
  std::for_each(old_dab, own.end(), add);
  std::for_each(new_dab, dabs.end(), add);
  own.erase(old_dab, own.end());
  own.insert(own.end(), new_dab, dabs.end());
  if (boxes.empty()) return std::nullopt;
  const Vec3 last = center_of(boxes.back());
  invalidate(std::move(boxes));
  return last;
}

void ScatterPatch::add_surface(std::uint64_t uid, const LevelObject& object) {
  if (!viewer::is_shown(scatter_) || !viewer::is_ground_for(scatter_, object)) return;
  unsplit_.insert(uid);
  is_up_to_date_ = false;
}

void ScatterPatch::remove_surface(std::uint64_t uid) {
  unsplit_.erase(uid);
  if (tiles_.erase(uid) > 0) is_up_to_date_ = false;
}

void ScatterPatch::sculpt(std::uint64_t uid, const std::vector<CellRange>& changed) {
  const auto ground = tiles_.find(uid);
  if (ground == tiles_.end()) return;
  for (const CellRange& cells : changed) {
    for (CachedTile& cached : ground->second)
      cached.is_stale = cached.is_stale || cells_overlap(cached.tile.cells, cells);
  }
  is_up_to_date_ = false;
}

void ScatterPatch::invalidate(std::vector<Bounds> boxes) {
  if (boxes.empty()) return;
  std::vector<Bounds> runs(std::min(boxes.size(), max_dirty_boxes));
  Bounds all;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    Bounds& run = runs[i * runs.size() / boxes.size()];
    run = merged(run, boxes[i]);
    all = merged(all, run);
  }
  for (auto& [uid, tiles] : tiles_) {
    for (CachedTile& cached : tiles) {
      const auto touches = [&](const Bounds& box) { return gaps_between(box, cached.bounds) == Vec3{}; };
      cached.is_stale = cached.is_stale || (touches(all) && std::ranges::any_of(runs, touches));
    }
  }
  is_up_to_date_ = false;
}

bool ScatterPatch::rebuild(FrameBudget& budget, const ScatterSurfaces& surfaces, std::size_t max_count) {
  if (std::exchange(max_count_, max_count) == max_count && is_up_to_date_) return true;
  const viewer::ScatterPlacer placer(scatter_, surfaces.up, surfaces.world, surfaces.lanes, surfaces.body_height);
  const bool is_split = split_into_tiles(budget, placer, surfaces);
  is_up_to_date_ = scatter_tiles(true, budget, placer, surfaces.body_height) && is_split &&
                   scatter_tiles(false, budget, placer, surfaces.body_height);
  return is_up_to_date_;
}

bool ScatterPatch::split_into_tiles(FrameBudget& budget, const viewer::ScatterPlacer& placer,
                                    const ScatterSurfaces& surfaces) {
  // Half of the budget is kept for scattering, so that something shows at once.
  const double min_left = budget.left < infinity ? budget.left / 2 : 0;
  while (!unsplit_.empty() && budget.left > min_left) {
    const std::uint64_t uid = unsplit_.extract(unsplit_.begin()).value();
    std::vector<CachedTile>& tiles = tiles_[uid];
    for (const ObjectId part : surfaces.solids.at(uid).parts) {
      for (viewer::ScatterTile& tile : placer.tiles_of(part)) {
        budget.left -= 1 + static_cast<double>(tile.triangles.size());
        tiles.push_back({.tile = std::move(tile)});
      }
    }
  }
  return unsplit_.empty();
}

bool ScatterPatch::scatter_tiles(bool stale, FrameBudget& budget, const viewer::ScatterPlacer& placer,
                                 double body_height) {
  double area = 0;
  double rough_area = 0;
  count_ = 0;
  for (const auto& [uid, tiles] : tiles_) {
    for (const CachedTile& cached : tiles) {
      area += cached.area;
      rough_area += cached.tile.area;
      count_ += cached.count;
    }
  }
  if (!stale) density_ = viewer::thinned_density(scatter_, area, max_count_);
  const double density = density_.value_or(
      viewer::thinned_density(scatter_, scatter_.everywhere.value_or(true) ? rough_area : 0, max_count_));

  std::vector<std::pair<double, CachedTile*>> due;
  for (auto& [uid, tiles] : tiles_) {
    for (CachedTile& cached : tiles) {
      const bool is_due = stale ? cached.is_stale : cached.area > 0 && cached.density != density;
      if (is_due) due.emplace_back(length(cached.tile.middle - budget.focus), &cached);
    }
  }
  return run_nearest_first(std::move(due), budget, [&](CachedTile* cached) {
    const viewer::TileCoverage coverage = placer.coverage_of(cached->tile);
    area += coverage.area - cached->area;
    // The density may have been chosen when far less of the area was known.
    cached->density = std::min(density, viewer::thinned_density(scatter_, area, 2 * max_count_));
    std::vector<viewer::Placement> placements;
    placer.fill(coverage, cached->density, placements);
    viewer::shuffle(placements);
    budget.left -= cost_of(coverage, placements.size(), scatter_.dabs.size());
    count_ += placements.size() - cached->count;
    cached->is_stale = false;
    // A solid that covers an instance may hover a little above the ground.
    cached->bounds = grown(coverage.bounds, splat(body_height / 50));
    cached->area = coverage.area;
    cached->count = placements.size();
    cached->batches.clear();
    viewer::add_scatter_batches(scatter_, mesh_set_, std::move(placements), body_height, cached->batches);
  });
}

void ScatterPatch::show(viewer::RenderScene& render_scene) const {
  for (const auto& [uid, tiles] : tiles_) {
    for (const CachedTile& cached : tiles)
      render_scene.batches.insert(render_scene.batches.end(), cached.batches.begin(), cached.batches.end());
  }
}

std::vector<std::string> ScatterPatch::warnings() const {
  std::vector<std::string> all = mesh_set_.warnings;
  if (density_ && *density_ < scatter_.density) all.push_back(viewer::thinning_warning());
  return all;
}

}  // namespace surefoot::editor
