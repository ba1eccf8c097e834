#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "viewer/scene/batches.hpp"
#include "viewer/scene/mesh_cache.hpp"
#include "viewer/scene/scatter_placer.hpp"

namespace surefoot::viewer {

/// The limit for all of a level's patches together. Each instance takes about 100 bytes.
inline constexpr std::size_t max_scatter_instances = 2'000'000;

struct ScatterResult {
  /// In a random order.
  std::vector<Placement> placements;
  /// Lower than the patch's own if that would have exceeded the limit.
  double density = 0;
};

[[nodiscard]] bool is_shown(const LevelScatter& patch);

/// The density at which `area` holds at most `max_count` instances. It is quantized in steps of about 2%, so that a
/// small change to the ground seldom changes the instances elsewhere.
[[nodiscard]] double thinned_density(const LevelScatter& patch, double area, std::size_t max_count);
/// The warning for a thinned patch. It starts with the field's name, so the caller prefixes the patch's path.
[[nodiscard]] std::string thinning_warning();

/// A deterministic shuffle.
void shuffle(std::vector<Placement>& placements);

/// Places the instances of a patch, at most about `max_count` of them. `world` holds the level's solids.
[[nodiscard]] ScatterResult scatter_patch(const LevelScatter& patch, const Level& level, const World& world,
                                          double body_height, std::size_t max_count);

/// The meshes of one instance.
[[nodiscard]] MeshSet mesh_set_of(const LevelScatter& patch, MeshCache& mesh_cache);
/// `placements` must be shuffled, since details are thinned by drawing a prefix.
void add_scatter_batches(const LevelScatter& patch, const MeshSet& mesh_set, std::vector<Placement> placements,
                         double body_height, BatchList& batches);

}  // namespace surefoot::viewer
