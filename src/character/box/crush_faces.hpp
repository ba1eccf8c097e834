#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "base/tolerances.hpp"
#include "character/box/convex_sweep.hpp"
#include "collision/facets.hpp"

namespace surefoot {

/// The faces that overlap a crushed box. A move that does not go into one of them gets no deeper into any triangle of
/// the same solid that lies behind it. Sweeps skip those triangles, or every seam would hold the box.
class CrushFaces {
 public:
  /// A point is behind the face if its dot product with `normal` is at most `front`. When full it keeps the lowest ids,
  /// so that no result depends on the order of a query.
  void add(FacetId id, const Vec3& normal, double front, bool is_past_middle = false) {
    const CrushFace face{id, normal, front, is_past_middle};
    if (size_ < faces_.size()) {
      faces_[size_++] = face;
    } else if (CrushFace& highest = *std::ranges::max_element(faces_, {}, &CrushFace::id); id < highest.id) {
      highest = face;
    }
  }

  [[nodiscard]] bool let_pass(FacetId id, const ConvexPiece& shape, const Vec3& move) const {
    const auto* corners = std::get_if<Triangle>(&shape);
    return corners != nullptr && std::ranges::any_of(std::span(faces_).first(size_), [&](const CrushFace& face) {
             const auto& [face_id, normal, front, is_past_middle] = face;
             return object_of(face_id) == object_of(id) && dot(move, normal) >= -tolerance::lift_off * length(move) &&
                    std::max({dot(corners->a, normal), dot(corners->b, normal), dot(corners->c, normal)}) <= front;
           });
  }

  /// Blocks a move further into a solid that holds the middle of the box. A sweep would take that for the way out.
  [[nodiscard]] std::optional<BoxImpact> pressed_into(FacetId id, const Vec3& move) const {
    for (const CrushFace& face : std::span(faces_).first(size_)) {
      const bool goes_in = face.is_past_middle && dot(move, face.normal) < -tolerance::lift_off * length(move);
      if (face.id == id && goes_in) return BoxImpact{{face.normal, 0}, 0, 0, true};
    }
    return std::nullopt;
  }

 private:
  struct CrushFace {
    FacetId id = 0;
    Vec3 normal;
    double front = 0;
    /// Whether the middle of the box is inside the solid.
    bool is_past_middle = false;
  };

  std::array<CrushFace, 8> faces_;
  std::size_t size_ = 0;
};

}  // namespace surefoot
