#pragma once

#include <cstdint>
#include <vector>

#include "surefoot/level.hpp"

namespace surefoot::cli {

/// Counts of a world's shapes. Spheres and capsules collide as true curves, so they have no triangles.
struct ShapeCounts {
  std::uint64_t boxes = 0;
  std::uint64_t spheres = 0;
  std::uint64_t capsules = 0;
  std::uint64_t meshes = 0;
  std::uint64_t terrains = 0;
  /// Sensors, ladders and water do not collide, and are in none of the other counts.
  std::uint64_t sensors = 0;
  std::uint64_t volumes = 0;
  /// Counted for each instance, including the dropped ones.
  std::uint64_t triangles = 0;
  std::uint64_t dropped = 0;
};

[[nodiscard]] ShapeCounts count_shapes(const LevelWorld& solids);

/// The triangles that collide, in world space. They keep their counter-clockwise front under mirroring.
[[nodiscard]] std::vector<Triangle> triangles_of(const Object& object);

}  // namespace surefoot::cli
