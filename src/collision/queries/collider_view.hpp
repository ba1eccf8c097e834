#pragma once

#include "collision/collider.hpp"
#include "collision/facets.hpp"
#include "collision/mesh/mesh_data.hpp"
#include "collision/terrain/near_traversal.hpp"

namespace surefoot {

/// Converts between a query's frame and the space in which a mesh or terrain is stored.
class ColliderView {
 public:
  SUREFOOT_INLINE ColliderView(const Collider& collider, const Frame& query)
      : frame_(query.to_local(collider.frame)),
        scale_(collider.extent),
        stretch_{frame_.axes().x * scale_.x, frame_.axes().y * scale_.y, frame_.axes().z * scale_.z},
        object_(collider.id.index) {}

  [[nodiscard]] SUREFOOT_INLINE Facet facet_of(const Triangle& stored, std::uint32_t index) const {
    const auto placed = [this](const Vec3& p) { return stretch_ * p + frame_.origin(); };
    return {{placed(stored.a), placed(stored.b), placed(stored.c)}, 0, facet_id(object_, index)};
  }

  [[nodiscard]] SUREFOOT_INLINE Facet facet_of(const MeshLeaf& leaf, std::size_t index) const {
    return facet_of(leaf.triangle(index), leaf.source(index));
  }

  /// A box of the query's frame, widened by `margin`, in the space of the stored vertices.
  [[nodiscard]] SUREFOOT_INLINE Bounds to_mesh(const Bounds& box, double margin = 0) const {
    const Bounds turned = grown(frame_.to_local(box), splat(margin));
    return spanning(quotient(turned.low, scale_), quotient(turned.high, scale_));
  }

  [[nodiscard]] Vec3 vector_to_mesh(const Vec3& v) const { return quotient(frame_.vector_to_local(v), scale_); }

  [[nodiscard]] const Matrix& stretch() const { return stretch_; }
  [[nodiscard]] const Vec3& origin() const { return frame_.origin(); }
  [[nodiscard]] std::uint32_t object() const { return object_; }

 private:
  Frame frame_;
  Vec3 scale_;
  Matrix stretch_;
  std::uint32_t object_;
};

/// Emits the facets of a terrain that are within a squared distance of the region's core, roughly from near to far.
/// `emit` may lower `limit`.
template <class Emit>
void for_each_terrain_facet(const Collider& collider, const Frame& frame, const QueryRegion& region,
                            const double& limit, const Emit& emit) {
  const ColliderView view(collider, frame);
  const TerrainNearTest test(*collider.terrain, view.to_mesh(region.core), collider.extent, region.reach);
  for_each_quad_in_order(*collider.terrain, test, limit, [&](const TerrainQuad& quad) {
    if (test.reaches_half(quad, 0)) emit(view.facet_of(quad.half(0), quad.first_triangle));
    if (test.reaches_half(quad, 1)) emit(view.facet_of(quad.half(1), quad.first_triangle + 1));
  });
}

}  // namespace surefoot
