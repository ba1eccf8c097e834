#pragma once

#include <cstdint>
#include <vector>

#include "stage/picture.hpp"

namespace surefoot::game {

/// Triangles of one section that lie near each other, and are culled as one.
struct Piece {
  std::uint32_t section = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  /// Measured from the mesh's origin, like its vertices.
  Bounds bounds;
};

struct CutMesh {
  /// The mesh's triangles, piece by piece.
  std::vector<std::uint32_t> indices;
  std::vector<Piece> pieces;
  Bounds bounds;
};

/// Triangles with a corner that is missing or not finite are left out.
[[nodiscard]] CutMesh cut_into_pieces(const DrawnMesh& mesh);

}  // namespace surefoot::game
