#include "import/compact_vertices.hpp"

#include <algorithm>

namespace surefoot::import {
namespace {

std::vector<std::uint32_t> renumber_by_table(std::span<IndexedTriangle> triangles, std::size_t vertex_count) {
  std::vector<std::uint32_t> table(vertex_count);
  for (const IndexedTriangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) table[corner] = 1;
  }
  std::vector<std::uint32_t> used;
  for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
    if (table[vertex] == 0) continue;
    table[vertex] = static_cast<std::uint32_t>(used.size());
    used.push_back(vertex);
  }
  for (IndexedTriangle& triangle : triangles) {
    for (std::uint32_t& corner : triangle) corner = table[corner];
  }
  return used;
}

std::vector<std::uint32_t> renumber_by_sorting(std::span<IndexedTriangle> triangles) {
  std::vector<std::uint32_t> used;
  for (const IndexedTriangle& triangle : triangles) used.insert(used.end(), triangle.begin(), triangle.end());
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (IndexedTriangle& triangle : triangles) {
    for (std::uint32_t& corner : triangle) {
      corner = static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), corner) - used.begin());
    }
  }
  return used;
}

}  // namespace

std::vector<std::uint32_t> compact_vertices(std::span<IndexedTriangle> triangles, std::size_t vertex_count) {
  const bool table_is_small = vertex_count <= 4 * triangles.size();
  return table_is_small ? renumber_by_table(triangles, vertex_count) : renumber_by_sorting(triangles);
}

}  // namespace surefoot::import
