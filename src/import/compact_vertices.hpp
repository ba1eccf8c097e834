#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/mesh.hpp"

namespace surefoot::import {

/// Renumbers the corners so that no vertex is unused. Returns the old number of each vertex that is left, in rising
/// order. The cost depends only on the triangle count, because thousands of small primitives may share one huge vertex
/// list.
[[nodiscard]] std::vector<std::uint32_t> compact_vertices(std::span<IndexedTriangle> triangles,
                                                          std::size_t vertex_count);

}  // namespace surefoot::import
