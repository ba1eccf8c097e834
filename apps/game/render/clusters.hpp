#pragma once

#include <cstdint>
#include <vector>

#include "stage/picture.hpp"

namespace surefoot::game::render {

/// Triangles of one section that lie near each other, and are culled as one.
struct Cluster {
  std::uint32_t section = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  /// Measured from the mesh's origin, like its vertices.
  Bounds bounds;
};

struct CutMesh {
  /// The mesh's triangles, cluster by cluster.
  std::vector<std::uint32_t> indices;
  std::vector<Cluster> clusters;
  Bounds bounds;
};

/// Triangles with a corner that is missing or not finite are left out.
[[nodiscard]] CutMesh cut_into_clusters(const DrawnMesh& mesh);

}  // namespace surefoot::game::render
