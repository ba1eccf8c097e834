#pragma once

#include "scenes/scene.hpp"

namespace surefoot::scenes {

struct Building {
  static constexpr double room_width = 7;
  static constexpr double storey_height = 3;

  /// Rooms along X and along Z.
  int columns = 8;
  int rows = 8;
  int storeys = 4;
};

/// Square rooms made of abutting boxes, from the origin towards +X and +Z, with a doorway in each inner wall and no way
/// out. A third of the rooms have stairs, which rise towards +X along the -Z wall; the room at the origin is one.
/// Another third have a low platform. The top storey has no roof, so every floor can be reached on foot.
[[nodiscard]] Scene building(const Building& plan = {});

}  // namespace surefoot::scenes
