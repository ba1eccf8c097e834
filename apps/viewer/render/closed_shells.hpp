#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/mesh.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer::render {

/// The connected components of a triangle mesh. A closed one can be back-face culled while the camera is outside it.
struct ClosedShells {
  /// For each triangle, an index into `bounds`.
  std::vector<std::uint32_t> shell_of;
  /// Each shell's AABB, which is empty if the shell is open or faces inwards.
  std::vector<Bounds> bounds;
};

/// Vertices at the same position are welded. Positions must be finite.
[[nodiscard]] ClosedShells find_closed_shells(std::span<const Vertex> vertices,
                                              std::span<const IndexedTriangle> triangles);

}  // namespace surefoot::viewer::render
