#pragma once

#include "scenes/scene.hpp"

namespace surefoot::scenes {

struct Hills {
  /// Squares along each side, of two triangles each.
  int cells = 512;
  double cell_size = 0.25;
  int boxes = 2000;
};

/// Rolling ground about the origin as one mesh, which is the first solid, strewn with turned boxes. Some of the boxes
/// are low enough to step on and the rest are in the way.
[[nodiscard]] Scene hills(const Hills& plan = {});
/// The same with the ground as terrain, whose cells are cut along their other diagonal.
[[nodiscard]] Scene terrain_hills(const Hills& plan = {});

}  // namespace surefoot::scenes
