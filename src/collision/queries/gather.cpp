#include "collision/gather.hpp"

#include <bit>

#include "collision/queries/collider_view.hpp"

namespace surefoot {
namespace {

SUREFOOT_INLINE void emit_near(const ColliderView& view, const MeshLeaf& leaf, const NearTest& test, FacetSink emit) {
  for (unsigned near = triangles_near(leaf, test); near != 0; near &= near - 1) {
    emit(view.facet_of(leaf, std::countr_zero(near)));
  }
}

}  // namespace

void for_each_mesh_facet(const Collider& collider, const Frame& frame, const QueryRegion& region, FacetSink emit) {
  const ColliderView view(collider, frame);
  const MeshData& mesh = collider.mesh->data();
  const NearTest test(view.to_mesh(region.core), collider.extent, unit_of(region.reach));
  for_each_leaf_batch(mesh.bvh(), test, [&](std::span<const std::uint32_t> leaves) {
    for (const std::uint32_t leaf_id : leaves) mesh.leaf(leaf_id).prefetch();
    for (const std::uint32_t leaf_id : leaves) emit_near(view, mesh.leaf(leaf_id), test, emit);
  });
}

void for_each_mesh_facet_nearest_first(const Collider& collider, const Frame& frame, const Bounds& core, FacetSink emit,
                                       FunctionRef<double()> reach) {
  const ColliderView view(collider, frame);
  const MeshData& mesh = collider.mesh->data();
  const Bounds box = view.to_mesh(core);
  const double first_reach = reach();
  double present_reach = first_reach;
  double limit = 1;
  for_each_leaf_in_order(mesh.bvh(), NearTest(box, collider.extent, first_reach), limit, [&](std::uint32_t leaf_id) {
    emit_near(view, mesh.leaf(leaf_id), {box, collider.extent, present_reach}, emit);
    present_reach = reach();
    limit = square(present_reach / first_reach);
  });
}

void for_each_terrain_facet(const Collider& collider, const Frame& frame, const QueryRegion& region, FacetSink emit) {
  for_each_terrain_facet(collider, frame, region, square(region.reach), emit);
}

}  // namespace surefoot
