#pragma once

#include <algorithm>
#include <bit>

#include "base/tolerances.hpp"
#include "collision/boxes.hpp"
#include "collision/capsule_query.hpp"
#include "collision/kernels.hpp"
#include "collision/terrain/near_traversal.hpp"
#include "collision/world_data.hpp"

// Finds the objects and facets that a query could meet. Regions and sweeps are given in the query's own frame, and
// facets come out in it too. There may be more of them than can be met, but never fewer.

namespace surefoot {

/// Goes between a query's frame and the space in which a mesh or terrain is stored.
class StoredView {
 public:
  SUREFOOT_INLINE StoredView(const Collider& collider, const Frame& query)
      : frame_(query.to_local(collider.frame)),
        scale_(collider.extent),
        stretch_{frame_.axes().x * scale_.x, frame_.axes().y * scale_.y, frame_.axes().z * scale_.z},
        object_(collider.id.index) {}

  [[nodiscard]] SUREFOOT_INLINE Facet facet_of(const Triangle& stored, std::uint32_t index) const {
    const auto placed = [this](const Vec3& p) { return stretch_ * p + frame_.origin(); };
    return {{placed(stored.a), placed(stored.b), placed(stored.c)}, 0, facet_id(object_, index)};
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

class MeshView : public StoredView {
 public:
  MeshView(const Collider& collider, const Frame& query) : StoredView(collider, query), mesh(collider.mesh->data()) {}

  [[nodiscard]] Facet facet(const MeshLeaf& leaf, std::size_t index) const {
    return facet_of(leaf.triangle(index), leaf.source(index));
  }

  const MeshData& mesh;
};

/// Emits the facets of a terrain whose measure is within `limit`, roughly from near to far. `emit` may lower the limit.
template <class Emit>
void for_each_terrain_facet(const TerrainData& terrain, const StoredView& view, const TerrainNearTest& test,
                            const double& limit, const Emit& emit) {
  for_each_patch_in_order(terrain, test, limit, [&](const Patch& patch) {
    if (test.reaches_half(patch, 0)) emit(view.facet_of(patch.half(0), patch.first_triangle));
    if (test.reaches_half(patch, 1)) emit(view.facet_of(patch.half(1), patch.first_triangle + 1));
  });
}

/// The reach that a tree test can divide by.
inline double unit_of(double reach) { return std::max(reach, tolerance::least_divisor); }

template <class Visit>
void for_each_collider_near(const WorldData& world, const Filter& filter, const QueryRegion& region, const Visit& visit) {
  for_each_leaf(world.broad_phase.bvh(), NearTest(region.core, splat(1), unit_of(region.reach)), [&](std::uint32_t index) {
    if (world.colliders[index].passes(filter)) visit(world.colliders[index]);
  });
}

/// Returns whether the region's core could be inside the collider without being near any facet.
template <class Emit>
bool for_each_facet_near(const Collider& collider, const Frame& frame, const QueryRegion& region, const Emit& emit) {
  if (collider.kind == Collider::Kind::mesh) {
    const MeshView view(collider, frame);
    const NearTest test(view.to_mesh(region.core), collider.extent, unit_of(region.reach));
    for_each_run_of_leaves(view.mesh.bvh(), test, [&](std::span<const std::uint32_t> leaves) {
      for (const std::uint32_t place : leaves) view.mesh.leaf(place).prefetch();
      for (const std::uint32_t place : leaves) {
        const MeshLeaf leaf = view.mesh.leaf(place);
        for (unsigned near = triangles_near(leaf, test); near != 0; near &= near - 1) {
          emit(view.facet(leaf, std::countr_zero(near)));
        }
      }
    });
    return view.mesh.closed && !collider.hollow;
  }
  if (collider.kind == Collider::Kind::terrain) {
    const StoredView view(collider, frame);
    const TerrainNearTest test(*collider.terrain, view.to_mesh(region.core), collider.extent, region.reach);
    for_each_terrain_facet(*collider.terrain, view, test, square(region.reach), emit);
    return false;
  }
  const Frame local = frame.to_local(collider.frame);
  if (collider.kind == Collider::Kind::box) {
    return for_each_facet_near(Obb{local, collider.extent}, collider.id.index, region, emit);
  }
  const Vec3 end = local.to_world(collider.extent);
  emit(Facet{{local.to_world(-collider.extent), end, end}, collider.rounding, facet_id(collider.id.index, 0)});
  return false;
}

/// Feeds any number of facets to a kernel through a batch of fixed size.
template <class Kernel>
class FacetStream {
 public:
  FacetStream(FacetBatch& batch, const Kernel& kernel) : batch_(batch), kernel_(kernel) { batch_.clear(); }

  void operator()(const Facet& facet) const {
    batch_.add(facet);
    if (batch_.full()) flush();
  }

  void flush() const {
    if (batch_.empty()) return;
    prepare(batch_);
    kernel_(batch_);
    batch_.clear();
  }

 private:
  FacetBatch& batch_;
  Kernel kernel_;
};

}  // namespace surefoot
