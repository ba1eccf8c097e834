#pragma once

#include <cstdint>
#include <vector>

#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer::render {

/// Smaller clusters would cost more in draw calls than they save in triangles.
inline constexpr std::size_t max_cluster_triangles = 512;

/// Nearby triangles of one section, which are culled together.
struct Cluster {
  std::uint32_t section = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  /// Relative to the mesh's origin, like its vertices.
  Bounds bounds;
  /// The AABB of the closed shells that its triangles belong to. Empty for a cluster of open surfaces.
  Bounds shells;
  /// The typical width of its triangles, weighted by area.
  double triangle_size = 0;
  double longest_edge = 0;
};

struct ClusteredMesh {
  /// The mesh's triangles, cluster by cluster, each wound to agree with its normals.
  std::vector<std::uint32_t> indices;
  std::vector<Cluster> clusters;
  Bounds bounds;
};

/// Triangles with an index out of range or a position that is not finite are dropped.
[[nodiscard]] ClusteredMesh build_clusters(const RenderMesh& mesh);

}  // namespace surefoot::viewer::render
