#include "editor/scene/patch.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "editor/scene/tiles.hpp"

namespace surefoot::editor {
namespace {

/// More places than this are taken in runs, since every lot is tested against each.
constexpr std::size_t most_disturbed_places = 16;

double effort_of(const viewer::Bed& bed, std::size_t copies, std::size_t all_dabs) {
  const auto looks = static_cast<double>(bed.tried + copies);
  return 5 + 0.006 * static_cast<double>(all_dabs) + 0.3 * static_cast<double>(bed.tried) +
         0.9 * static_cast<double>(copies) + 0.008 * looks * static_cast<double>(bed.dabs.size());
}

}  // namespace

Patch::Patch(LevelScatter scatter, const Grounds& grounds, viewer::MeshCache& mesh_cache)
    : scatter_(std::move(scatter)) {
  if (viewer::is_shown(scatter_)) drawing_ = viewer::drawing_of(scatter_, mesh_cache);
  for (const auto& [identity, solid] : grounds.solids) add_ground(identity, *solid.object);
}

std::optional<Vec3> Patch::follow_dabs(const std::vector<LevelDab>& dabs) {
  std::vector<LevelDab>& own = scatter_.dabs;
  const auto [old_dab, new_dab] = std::mismatch(own.begin(), own.end(), dabs.begin(), dabs.end());
  std::vector<Bounds> places;
  const auto add = [&](const LevelDab& dab) { places.push_back(viewer::bounds_of(dab)); };
  std::for_each(old_dab, own.end(), add);
  std::for_each(new_dab, dabs.end(), add);
  own.erase(old_dab, own.end());
  own.insert(own.end(), new_dab, dabs.end());
  if (places.empty()) return std::nullopt;
  const Vec3 last = center_of(places.back());
  disturb(std::move(places));
  return last;
}

void Patch::add_ground(std::uint64_t identity, const LevelObject& object) {
  if (!viewer::is_shown(scatter_) || !viewer::is_ground_for(scatter_, object)) return;
  unplanned_.insert(identity);
  is_settled_ = false;
}

void Patch::remove_ground(std::uint64_t identity) {
  unplanned_.erase(identity);
  if (lots_.erase(identity) > 0) is_settled_ = false;
}

void Patch::sculpt(std::uint64_t identity, const std::vector<CellRange>& changed) {
  const auto ground = lots_.find(identity);
  if (ground == lots_.end()) return;
  for (const CellRange& cells : changed) {
    for (Lot& lot : ground->second) lot.is_stale = lot.is_stale || meet(lot.plot.cells, cells);
  }
  is_settled_ = false;
}

void Patch::disturb(std::vector<Bounds> places) {
  if (places.empty()) return;
  std::vector<Bounds> runs(std::min(places.size(), most_disturbed_places));
  Bounds all;
  for (std::size_t i = 0; i < places.size(); ++i) {
    Bounds& run = runs[i * runs.size() / places.size()];
    run = merged(run, places[i]);
    all = merged(all, run);
  }
  for (auto& [identity, lots] : lots_) {
    for (Lot& lot : lots) {
      const auto touches = [&](const Bounds& place) { return gaps_between(place, lot.bounds) == Vec3{}; };
      lot.is_stale = lot.is_stale || (touches(all) && std::any_of(runs.begin(), runs.end(), touches));
    }
  }
  is_settled_ = false;
}

bool Patch::catch_up(Effort& effort, const Grounds& grounds, std::size_t most) {
  if (std::exchange(most_, most) == most && is_settled_) return true;
  const viewer::ScatterPlacer strewer(scatter_, grounds.up, grounds.world, grounds.body_height);
  const bool is_planned = plan(effort, strewer, grounds);
  is_settled_ = strew(true, effort, strewer, grounds.body_height) && is_planned &&
                strew(false, effort, strewer, grounds.body_height);
  return is_settled_;
}

bool Patch::plan(Effort& effort, const viewer::ScatterPlacer& strewer, const Grounds& grounds) {
  // Half is left for strewing, so that something shows at once.
  const double least_left = effort.left < infinity ? effort.left / 2 : 0;
  while (!unplanned_.empty() && effort.left > least_left) {
    const std::uint64_t identity = unplanned_.extract(unplanned_.begin()).value();
    std::vector<Lot>& lots = lots_[identity];
    for (const ObjectId part : grounds.solids.at(identity).parts) {
      for (viewer::Plot& plot : strewer.plots_of(part)) {
        effort.left -= 1 + static_cast<double>(plot.scraps.size());
        lots.push_back({.plot = std::move(plot)});
      }
    }
  }
  return unplanned_.empty();
}

bool Patch::strew(bool stale, Effort& effort, const viewer::ScatterPlacer& strewer, double body_height) {
  double area = 0;
  double rough_area = 0;
  count_ = 0;
  for (const auto& [identity, lots] : lots_) {
    for (const Lot& lot : lots) {
      area += lot.area;
      rough_area += lot.plot.area;
      count_ += lot.count;
    }
  }
  if (!stale) density_ = viewer::thinned_density(scatter_, area, most_);
  const double density =
      density_.value_or(viewer::thinned_density(scatter_, scatter_.everywhere.value_or(true) ? rough_area : 0, most_));

  std::vector<std::pair<double, Lot*>> due;
  for (auto& [identity, lots] : lots_) {
    for (Lot& lot : lots) {
      const bool is_due = stale ? lot.is_stale : lot.area > 0 && lot.density != density;
      if (is_due) due.emplace_back(length(lot.plot.middle - effort.place), &lot);
    }
  }
  return do_nearest(std::move(due), effort, [&](Lot* lot) {
    const viewer::Bed bed = strewer.bed_of(lot->plot);
    area += bed.area - lot->area;
    // The density may have been meant for far less ground.
    lot->density = std::min(density, viewer::thinned_density(scatter_, area, 2 * most_));
    std::vector<viewer::Placement> placements;
    strewer.fill(bed, lot->density, placements);
    viewer::shuffle(placements);
    effort.left -= effort_of(bed, placements.size(), scatter_.dabs.size());
    count_ += placements.size() - lot->count;
    lot->is_stale = false;
    // What buries a copy may be a little way off the ground.
    lot->bounds = grown(bed.bounds, splat(body_height / 50));
    lot->area = bed.area;
    lot->count = placements.size();
    lot->batches.clear();
    viewer::add_copies(scatter_, drawing_, std::move(placements), body_height, lot->batches);
  });
}

void Patch::show(viewer::RenderScene& picture) const {
  for (const auto& [identity, lots] : lots_) {
    for (const Lot& lot : lots) picture.batches.insert(picture.batches.end(), lot.batches.begin(), lot.batches.end());
  }
}

std::vector<std::string> Patch::warnings() const {
  std::vector<std::string> all = drawing_.warnings;
  if (is_thinned()) all.push_back(viewer::thinning_warning());
  return all;
}

}  // namespace surefoot::editor
