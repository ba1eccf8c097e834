#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer::render {

using Corners = std::array<std::uint32_t, 3>;

/// The closed shapes among some triangles. From outside such a shape, the backs of its triangles cannot be seen.
struct Solids {
  /// For each triangle, an index of `bounds`.
  std::vector<std::uint32_t> shape_of;
  /// Empty for a shape that has a rim or faces inwards.
  std::vector<Bounds> bounds;
};

/// Corners at the same position count as one. They must be finite.
[[nodiscard]] Solids find_solids(std::span<const Vertex> vertices, std::span<const Corners> triangles);

}  // namespace surefoot::viewer::render
