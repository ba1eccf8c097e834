#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "stage/picture.hpp"
#include "surefoot/level.hpp"

namespace surefoot::game {

struct Strewn {
  /// In a random order.
  std::vector<Placement> placements;
  /// Under the patch's own if that would have made too many.
  double density = 0;
};

[[nodiscard]] bool is_grass(const LevelScatter& patch);

/// Where the copies of a patch stand, of which there are not many more than `most`. `world` holds the level's solids.
[[nodiscard]] Strewn strew(const LevelScatter& patch, const Level& level, const World& world, double body_height,
                           std::size_t most);

/// 1 high, and standing on the origin.
[[nodiscard]] std::shared_ptr<const DrawnMesh> grass_tuft(const LevelLook& look);

}  // namespace surefoot::game
