#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer::render {

using IndexedTriangle = std::array<std::uint32_t, 3>;

/// The closed shapes among some triangles. From outside such a shape, the backs of its triangles cannot be seen.
struct ClosedShells {
  /// For each triangle, an index of `bounds`.
  std::vector<std::uint32_t> shell_of;
  /// Empty for a shape that has a rim or faces inwards.
  std::vector<Bounds> bounds;
};

/// Corners at the same position count as one. They must be finite.
[[nodiscard]] ClosedShells find_closed_shells(std::span<const Vertex> vertices,
                                              std::span<const IndexedTriangle> triangles);

}  // namespace surefoot::viewer::render
