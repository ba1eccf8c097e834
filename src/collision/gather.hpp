#pragma once

#include "base/function_ref.hpp"
#include "collision/boxes.hpp"
#include "collision/capsule_query.hpp"
#include "collision/kernels.hpp"
#include "collision/prefetch_list.hpp"
#include "collision/world_data.hpp"

// The broad phase and the mid phase: they find the colliders and the facets that a query could touch. They may find
// more than it touches, but never fewer. Where a function takes a frame, the region and the facets are in that frame.

namespace surefoot {

using FacetSink = FunctionRef<void(const Facet&)>;

template <class Visit>
void for_each_collider_near(const WorldData& world, const Filter& filter, const QueryRegion& region,
                            const Visit& visit) {
  world.broad_phase.for_each_near(region.core, region.reach, [&](std::uint32_t index) {
    if (world.colliders[index].passes(filter)) visit(world.colliders[index]);
  });
}

void for_each_mesh_facet(const Collider& collider, const Frame& frame, const QueryRegion& region, FacetSink emit);
void for_each_terrain_facet(const Collider& collider, const Frame& frame, const QueryRegion& region, FacetSink emit);

/// Lowers any collider to the facets that the kernels know. Returns whether the region's core could be inside the
/// collider without being near any facet.
template <class Emit>
bool for_each_facet_near(const Collider& collider, const Frame& frame, const QueryRegion& region, const Emit& emit) {
  switch (collider.kind) {
    case Collider::Kind::box:
      return for_each_facet_near(Obb{frame.to_local(collider.frame), collider.extent}, collider.id.index, region, emit);
    case Collider::Kind::rounded: {
      const Frame local = frame.to_local(collider.frame);
      const Vec3 end = local.to_world(collider.extent);
      emit(Facet{{local.to_world(-collider.extent), end, end}, collider.rounding, facet_id(collider.id.index, 0)});
      break;
    }
    case Collider::Kind::mesh:
      for_each_mesh_facet(collider, frame, region, emit);
      break;
    case Collider::Kind::terrain:
      for_each_terrain_facet(collider, frame, region, emit);
      break;
  }
  return collider.is_solid_mesh();
}

/// Emits the facets that a moving box may touch by the fraction `limit`, roughly from near to far. `emit` may lower it.
/// Of a box, it leaves out the faces that are entered by less than `slack`.
void for_each_facet_along(const Collider& collider, const Frame& frame, const Obb& box, const Vec3& move, double slack,
                          const double& limit, FacetSink emit);

/// For a search of the nearest facet in a mesh. It goes through the leaves from near to far. `reach` is called before
/// the first leaf and after each, and says how far from `core` to look from then on. It must be above 0.
void for_each_mesh_facet_nearest_first(const Collider& collider, const Frame& frame, const Bounds& core, FacetSink emit,
                                       FunctionRef<double()> reach);

/// The SIMD form of `for_each_facet_near` for a mesh or a terrain that is not flat. It gives the same bits, and writes
/// them straight into a batch. Returns false, with only some added, if they do not all fit.
[[nodiscard]] bool gather_triangles(const Collider& collider, const Frame& frame, const QueryRegion& region,
                                    FacetBatch& batch, PrefetchList& prefetch_list);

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
