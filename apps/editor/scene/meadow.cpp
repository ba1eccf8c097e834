#include "editor/scene/meadow.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::editor {

void Meadow::set_scale(const LevelUp& up, double body_height) {
  grounds_.up = up;
  grounds_.body_height = body_height;
  patches_.clear();
}

void Meadow::drop_if(const std::function<bool(const LevelScatter&)>& is_out_of_date) {
  std::erase_if(patches_, [&](const Entry& entry) { return is_out_of_date(entry.patch.scatter()); });
}

std::optional<Vec3> Meadow::follow(const Document& document, viewer::MeshCache& mesh_cache) {
  std::vector<Entry> old = std::exchange(patches_, {});
  std::optional<Vec3> dabbed;
  for (const Stamps& stamps : document.scatter_stamps()) {
    const LevelScatter& scatter = document.level().scatter[patches_.size()];
    const auto known = std::find_if(old.begin(), old.end(),
                                    [&](const Entry& entry) { return entry.stamps.content == stamps.content; });
    if (known == old.end()) {
      patches_.push_back({stamps, Patch(scatter, grounds_, mesh_cache)});
      continue;
    }
    if (known->stamps.brushwork != stamps.brushwork) dabbed = known->patch.follow_dabs(scatter.dabs);
    patches_.push_back({stamps, std::move(known->patch)});
  }
  return dabbed;
}

void Meadow::add_solid(std::uint64_t identity, const LevelObject& object, const World& world,
                       const std::vector<ObjectId>& parts) {
  Grounds::Solid& solid = grounds_.solids[identity] = {&object};
  for (const ObjectId part : parts) {
    const Object& own = *world.find(part);
    ObjectOptions options = own.options;
    options.layers = viewer::burying_layers_of(object);
    solid.parts.push_back(grounds_.world.add(own.shape, own.transform, options).value());
    const bool buries = options.layers != 0 && !std::holds_alternative<Terrain>(own.shape);
    if (buries) solid.bounds = merged(solid.bounds, bounds_of(own.shape, own.transform));
  }
  if (!solid.bounds.empty()) disturbed_.push_back(solid.bounds);
  for (Entry& entry : patches_) entry.patch.add_ground(identity, object);
}

void Meadow::remove_solid(std::uint64_t identity) {
  const auto node = grounds_.solids.extract(identity);
  if (!node) return;
  for (const ObjectId part : node.mapped().parts) grounds_.world.remove(part);
  if (!node.mapped().bounds.empty()) disturbed_.push_back(node.mapped().bounds);
  for (Entry& entry : patches_) entry.patch.remove_ground(identity);
}

void Meadow::sculpt(std::uint64_t identity, const Terrain& terrain, const std::vector<CellRange>& changed) {
  const auto solid = grounds_.solids.find(identity);
  if (solid == grounds_.solids.end()) return;
  const ObjectId part = solid->second.parts[0];
  // Flat ground is cut into other plots.
  const bool keeps_plots = !terrain.is_flat() && !std::get<Terrain>(grounds_.world.find(part)->shape).is_flat();
  grounds_.world.set_shape(part, terrain);
  for (Entry& entry : patches_) {
    if (keeps_plots) {
      entry.patch.sculpt(identity, changed);
    } else {
      entry.patch.remove_ground(identity);
      entry.patch.add_ground(identity, *solid->second.object);
    }
  }
}

bool Meadow::catch_up(Effort& effort) {
  if (disturbed_.size() > grounds_.solids.size() / 2 && effort.left == infinity) grounds_.world.optimize();
  for (Entry& entry : patches_) {
    entry.patch.disturb(disturbed_);
    entry.is_settled = false;
  }
  disturbed_.clear();
  // Each has a share of the effort, so that none waits for a long job of another, and then any may have what is left.
  for (const bool is_shared : {true, false}) {
    std::size_t strewn = 0;
    for (std::size_t i = 0; i < patches_.size(); ++i) {
      Entry& entry = patches_[i];
      Effort share = effort;
      if (is_shared) share.left /= static_cast<double>(patches_.size() - i);
      const double given = share.left;
      if (!share.is_spent()) {
        entry.is_settled =
            entry.patch.catch_up(share, grounds_, viewer::most_strewn - std::min(strewn, viewer::most_strewn));
      }
      if (given < infinity) effort.left -= given - share.left;
      strewn += entry.patch.count();
    }
  }
  return !effort.is_spent() &&
         std::all_of(patches_.begin(), patches_.end(), [](const Entry& entry) { return entry.is_settled; });
}

void Meadow::show(viewer::RenderScene& picture) const {
  for (const Entry& entry : patches_) entry.patch.show(picture);
}

}  // namespace surefoot::editor
