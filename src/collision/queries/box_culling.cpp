// Culls, in floats, the triangles that a moving box cannot touch. It tries four of the thirteen separating axes: the
// box's three, and each triangle's normal.

#include <array>
#include <bit>

#include "collision/gather.hpp"
#include "collision/queries/collider_view.hpp"
#include "collision/separating_axes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/queries/box_culling.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/queries/triangle_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {
namespace {

/// A moving box and one collider, in the box's own frame.
class BoxCuller {
 public:
  HWY_INLINE BoxCuller(const Collider& collider, const Frame& frame, const Obb& box, const Vec3& move)
      : placement_(box.frame.to_local(frame.to_local(collider.frame)), collider.extent,
                   greater(-collider.stored_bounds().low, collider.stored_bounds().high),
                   box.frame.vector_to_local(move), 2 * largest(box.half_size)),
        half_size_(axes_of(box.half_size * placement_.unit) + static_cast<float>(tolerance::sweep_cull_error)) {}

  [[nodiscard]] HWY_INLINE const TrianglePlacement& placement() const { return placement_; }

  /// Calls `emit` with each of `lanes` that the box may touch by the limit. `corners` gives the triangles from a lane
  /// on.
  template <class CornersFrom, class Emit>
  HWY_INLINE void for_each_candidate(unsigned lanes, const float& limit, const CornersFrom& corners,
                                     const Emit& emit) const {
    alignas(64) std::array<float, BvhNode::slots> entries;
    unsigned candidates = 0;
    for (std::size_t first = 0; first < BvhNode::slots && lanes >> first != 0; first += width) {
      const TriangleLanes some = corners(first);
      const SlabInterval interval = placement_.slab_interval(some, -half_size_, half_size_, limit);
      const unsigned near = bits_of(interval.entry <= interval.exit);
      if (near == 0) continue;
      hn::Store(interval.entry, tag, &entries[first]);
      candidates |= (near & ~bits_of(keeps_off_plane(some, interval))) << first;
    }
    for (candidates &= lanes; candidates != 0; candidates &= candidates - 1) {
      if (const int lane = std::countr_zero(candidates); entries[lane] <= limit) emit(lane);
    }
  }

 private:
  /// The normal may be far off for a small triangle. All three corners are projected, so any axis is safe.
  [[nodiscard]] HWY_INLINE FloatMask keeps_off_plane(const TriangleLanes& corners, const SlabInterval& during) const {
    const auto& [a, b, c] = corners;
    const Floats3 axis = cross(b - a, c - a);
    const Floats radius = dot({hn::Abs(axis.x), hn::Abs(axis.y), hn::Abs(axis.z)}, all(half_size_)) + all(least_float);
    const Floats speed = dot(axis, all(placement_.move));
    const Floats first = speed * during.entry;
    const Floats last = speed * during.exit;
    return hn::Or(hn::Min(first, last) - radius > hn::Max(hn::Max(dot(axis, a), dot(axis, b)), dot(axis, c)),
                  hn::Max(first, last) + radius < hn::Min(hn::Min(dot(axis, a), dot(axis, b)), dot(axis, c)));
  }

  TrianglePlacement placement_;
  Axes half_size_;
};

void triangles_along(const Collider& collider, const Frame& frame, const Obb& box, const Vec3& move,
                     const double& exact_limit, FacetSink emit) {
  const ColliderView view(collider, frame);
  const BoxCuller culler(collider, frame, box, move);
  const Bounds start = view.to_mesh(bounds_of(box), largest(box.half_size) * tolerance::float_rounding);
  float limit = float_limit(exact_limit);
  const auto hand_over = [&](const Facet& facet) HWY_ATTR {
    emit(facet);
    limit = float_limit(exact_limit);
  };
  if (collider.mesh) {
    const SweptAabb swept(center_of(start), half_size_of(start), view.vector_to_mesh(move));
    traverse_along(collider.mesh->data(), swept, limit, [&](const MeshLeaf& leaf) HWY_ATTR {
      culler.for_each_candidate(leaf.all(), limit, PlacedLeaf(culler.placement(), leaf),
                                [&](int lane) HWY_ATTR { hand_over(view.facet_of(leaf, lane)); });
    });
    return;
  }
  traverse_along(*collider.terrain, start, view.vector_to_mesh(move), limit, [&](const CellSquare& square) HWY_ATTR {
    for (std::uint32_t half = 0; half < 2; ++half) {
      const auto corners = [&](std::size_t first) HWY_ATTR { return culler.placement().halves(square, half, first); };
      culler.for_each_candidate(square.solid(), limit, corners, [&](int lane) HWY_ATTR {
        const TerrainQuad quad = square.quad(lane);
        hand_over(view.facet_of(quad.half(half), quad.first_triangle + half));
      });
    }
  });
}

}  // namespace
}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(triangles_along);

/// In the collider's own frame, which bounds the moving box more tightly than the query's frame does.
static void box_faces_along(const Obb& solid, std::uint32_t object, const Obb& box, const Vec3& move, double slack,
                            FacetSink emit) {
  const Frame seen = solid.frame.to_local(box.frame);
  const Bounds start = around(seen.origin(), absolute(seen.axes()) * box.half_size - splat(slack));
  const Vec3 way = solid.frame.vector_to_local(move);
  const Bounds swept{start.low + lesser(way, {}), start.high + greater(way, {})};
  if (gaps_between(swept, around({}, solid.half_size)) != Vec3{}) return;
  for_each_facet_near(solid, object, grown(swept, splat(slack)), 0, emit);
}

void for_each_facet_along(const Collider& collider, const Frame& frame, const Obb& box, const Vec3& move, double slack,
                          const double& limit, FacetSink emit) {
  if (collider.mesh || collider.is_uneven_terrain()) {
    return HWY_DYNAMIC_DISPATCH(triangles_along)(collider, frame, box, move, limit, emit);
  }
  if (collider.kind == Collider::Kind::box) {
    return box_faces_along({frame.to_local(collider.frame), collider.extent}, collider.id.index, box, move, slack,
                           emit);
  }
  const Bounds start = bounds_of(box);
  const Bounds swept{start.low + lesser(move, {}), start.high + greater(move, {})};
  for_each_facet_near(collider, frame, {swept, largest(half_size_of(swept)) * tolerance::float_rounding}, emit);
}

}  // namespace surefoot
#endif
