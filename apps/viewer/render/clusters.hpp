#pragma once

#include <cstdint>
#include <vector>

#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer::render {

/// Smaller clusters would cost more in draw calls than they save in triangles.
inline constexpr std::size_t max_cluster_triangles = 512;

/// Triangles of one section that lie near each other, and are culled as one.
struct Cluster {
  std::uint32_t section = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  /// Measured from the mesh's origin, like its vertices.
  Bounds bounds;
  /// Holds the closed shapes that all its triangles are part of. It is empty if they are part of none.
  Bounds shells;
  /// The width of the triangles that make up most of its area.
  double triangle_size = 0;
  double longest_edge = 0;
};

struct ClusteredMesh {
  /// The mesh's triangles, cluster by cluster, each wound to agree with its normals.
  std::vector<std::uint32_t> indices;
  std::vector<Cluster> clusters;
  Bounds bounds;
};

/// Triangles with a corner that is missing or not finite are left out.
[[nodiscard]] ClusteredMesh build_clusters(const RenderMesh& mesh);

}  // namespace surefoot::viewer::render
