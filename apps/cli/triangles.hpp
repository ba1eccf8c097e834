#pragma once

#include <cstdint>
#include <vector>

#include "surefoot/level.hpp"

namespace surefoot::cli {

/// What a world is made of. Spheres and capsules collide as they are, so they have no triangles.
struct Census {
  std::uint64_t boxes = 0;
  std::uint64_t spheres = 0;
  std::uint64_t capsules = 0;
  std::uint64_t meshes = 0;
  std::uint64_t terrains = 0;
  /// They do not collide, and count for nothing else here.
  std::uint64_t sensors = 0;
  /// As placed, the dropped ones included.
  std::uint64_t triangles = 0;
  std::uint64_t dropped = 0;
};

[[nodiscard]] Census census_of(const LevelWorld& solids);

/// The triangles that collide, in world space. They keep their counter-clockwise front under mirroring.
[[nodiscard]] std::vector<Triangle> triangles_of(const Object& object);

}  // namespace surefoot::cli
