#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "viewer/scene/batches.hpp"
#include "viewer/scene/mesh_cache.hpp"
#include "viewer/scene/scatter_placer.hpp"

namespace surefoot::viewer {

/// Of all patches together. Each takes about 100 bytes.
inline constexpr std::size_t max_scatter_instances = 2'000'000;

struct ScatterResult {
  /// In a random order.
  std::vector<Placement> placements;
  /// Under the patch's own if that would have made too many.
  double density = 0;
};

[[nodiscard]] bool is_shown(const LevelScatter& patch);

/// The density at which `area` holds no more than `max_count` copies. It falls in steps of about a fiftieth, so that a
/// small change to the ground seldom changes the copies elsewhere.
[[nodiscard]] double thinned_density(const LevelScatter& patch, double area, std::size_t max_count);
/// Starts with the field's name.
[[nodiscard]] std::string thinning_warning();

/// The same way each time.
void shuffle(std::vector<Placement>& placements);

/// Where the copies of a patch stand, of which there are not many more than `max_count`. `world` holds the level's
/// solids.
[[nodiscard]] ScatterResult scatter_patch(const LevelScatter& patch, const Level& level, const World& world,
                                          double body_height, std::size_t max_count);

/// Of one copy.
[[nodiscard]] MeshSet mesh_set_of(const LevelScatter& patch, MeshCache& mesh_cache);
/// `placements` are in a random order.
void add_scatter_batches(const LevelScatter& patch, const MeshSet& mesh_set, std::vector<Placement> placements,
                         double body_height, BatchList& batches);

}  // namespace surefoot::viewer
