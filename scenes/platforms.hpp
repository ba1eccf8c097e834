#pragma once

#include <cstddef>
#include <vector>

#include "scenes/scene.hpp"

namespace surefoot::scenes {

/// How a solid moves away from its own transform, which it has at time 0.
struct Mover {
  std::size_t solid = 0;
  /// It eases out this far and back, once in each period.
  Vec3 travel;
  double period = 1;
  /// Degrees a second, about +Y.
  double spin = 0;
};

[[nodiscard]] Transform pose_of(const Scene& scene, const Mover& mover, double seconds);

struct Platforms {
  Scene scene;
  std::vector<Mover> movers;
};

/// A floor that is nearly half covered by `side` by `side` platforms. They are shuttles, turntables and lifts in turn.
/// The first two kinds are low enough to step on, and so is a lift when it is down.
[[nodiscard]] Platforms platforms(int side = 16);

}  // namespace surefoot::scenes
