#include "editor/scene/scatter_cache.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::editor {

void ScatterCache::set_scale(const LevelUp& up, double body_height) {
  surfaces_.up = up;
  surfaces_.body_height = body_height;
  patches_.clear();
}

void ScatterCache::drop_if(const std::function<bool(const LevelScatter&)>& is_out_of_date) {
  std::erase_if(patches_, [&](const Entry& entry) { return is_out_of_date(entry.patch.scatter()); });
}

std::optional<Vec3> ScatterCache::sync(const EditorDocument& document, viewer::MeshCache& mesh_cache) {
  std::vector<Entry> old = std::exchange(patches_, {});
  std::optional<Vec3> dabbed;
  for (const Revisions& revisions : document.scatter_revisions()) {
    const LevelScatter& scatter = document.level().scatter[patches_.size()];
    const auto known =
        std::ranges::find_if(old, [&](const Entry& entry) { return entry.revisions.content == revisions.content; });
    if (known == old.end()) {
      patches_.push_back({revisions, ScatterPatch(scatter, surfaces_, mesh_cache)});
      continue;
    }
    if (known->revisions.brush != revisions.brush) dabbed = known->patch.sync_dabs(scatter.dabs);
    patches_.push_back({revisions, std::move(known->patch)});
  }
  return dabbed;
}

void ScatterCache::set_lanes(std::vector<level::LaneCurve> lanes) {
  const auto invalidate = [&](std::span<const level::LaneCurve> some, std::span<const level::LaneCurve> others) {
    for (std::size_t lane = 0; lane < some.size(); ++lane) {
      const std::span<const level::LaneSection> sections = some[lane].sections();
      const bool has_peer = lane < others.size() && others[lane].bare() == some[lane].bare() &&
                            others[lane].sections().size() == sections.size();
      for (std::size_t i = 0; i + 1 < sections.size(); ++i) {
        if (has_peer && std::ranges::equal(sections.subspan(i, 2), others[lane].sections().subspan(i, 2))) continue;
        dirty_bounds_.push_back(viewer::bare_bounds(sections[i], sections[i + 1]));
      }
    }
  };
  invalidate(surfaces_.lanes, lanes);
  invalidate(lanes, surfaces_.lanes);
  surfaces_.lanes = std::move(lanes);
}

void ScatterCache::add_solid(std::uint64_t uid, const LevelObject& object, const World& world,
                             const std::vector<ObjectId>& parts) {
  ScatterSurfaces::Solid& solid = surfaces_.solids[uid] = {&object};
  for (const ObjectId part : parts) {
    const Object& own = *world.find(part);
    ObjectOptions options = own.options;
    options.layers = viewer::scatter_blocking_layers_of(object);
    solid.parts.push_back(surfaces_.world.add(own.shape, own.transform, options).value());
    const bool buries = options.layers != 0 && !std::holds_alternative<Terrain>(own.shape);
    if (buries) solid.bounds = merged(solid.bounds, bounds_of(own.shape, own.transform));
  }
  if (!solid.bounds.empty()) dirty_bounds_.push_back(solid.bounds);
  for (Entry& entry : patches_) entry.patch.add_surface(uid, object);
}

void ScatterCache::remove_solid(std::uint64_t uid) {
  const auto node = surfaces_.solids.extract(uid);
  if (!node) return;
  for (const ObjectId part : node.mapped().parts) surfaces_.world.remove(part);
  if (!node.mapped().bounds.empty()) dirty_bounds_.push_back(node.mapped().bounds);
  for (Entry& entry : patches_) entry.patch.remove_surface(uid);
}

void ScatterCache::sculpt(std::uint64_t uid, const Terrain& terrain, const std::vector<CellRange>& changed) {
  const auto solid = surfaces_.solids.find(uid);
  if (solid == surfaces_.solids.end()) return;
  const ObjectId part = solid->second.parts[0];
  // A flat terrain is split into different tiles than a sculpted one.
  const bool keeps_tiles = !terrain.is_flat() && !std::get<Terrain>(surfaces_.world.find(part)->shape).is_flat();
  surfaces_.world.set_shape(part, terrain);
  for (Entry& entry : patches_) {
    if (keeps_tiles) {
      entry.patch.sculpt(uid, changed);
    } else {
      entry.patch.remove_surface(uid);
      entry.patch.add_surface(uid, *solid->second.object);
    }
  }
}

bool ScatterCache::rebuild(FrameBudget& budget) {
  if (dirty_bounds_.size() > surfaces_.solids.size() / 2 && budget.left == infinity) surfaces_.world.optimize();
  for (Entry& entry : patches_) {
    entry.patch.invalidate(dirty_bounds_);
    entry.is_up_to_date = false;
  }
  dirty_bounds_.clear();
  // The first pass splits the budget evenly, so that no patch starves. The second pass spends what is left.
  for (const bool is_shared : {true, false}) {
    std::size_t placed = 0;
    for (std::size_t i = 0; i < patches_.size(); ++i) {
      Entry& entry = patches_[i];
      FrameBudget share = budget;
      if (is_shared) share.left /= static_cast<double>(patches_.size() - i);
      const double given = share.left;
      if (!share.is_spent()) {
        entry.is_up_to_date = entry.patch.rebuild(
            share, surfaces_, viewer::max_scatter_instances - std::min(placed, viewer::max_scatter_instances));
      }
      if (given < infinity) budget.left -= given - share.left;
      placed += entry.patch.count();
    }
  }
  return !budget.is_spent() && std::ranges::all_of(patches_, [](const Entry& entry) { return entry.is_up_to_date; });
}

void ScatterCache::show(viewer::RenderScene& render_scene) const {
  for (const Entry& entry : patches_) entry.patch.show(render_scene);
}

}  // namespace surefoot::editor
