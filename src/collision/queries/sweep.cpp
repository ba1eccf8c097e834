#include <array>
#include <bit>

#include "collision/gather.hpp"
#include "collision/queries.hpp"
#include "collision/queries/collider_view.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/queries/sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/queries/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {
namespace {

constexpr std::size_t group_size = BvhNode::slots;
constexpr unsigned box_triangles = 12;

/// The triangles of a box from -1 to 1, by corner, axis and triangle, in the order of `Obb::face`.
alignas(64) constexpr auto box_corners = [] {
  constexpr std::array<std::array<float, 3>, 2> firsts{{{-1, 1, 1}, {-1, 1, -1}}};
  constexpr std::array<std::array<float, 3>, 2> seconds{{{-1, -1, 1}, {-1, 1, 1}}};
  std::array<std::array<std::array<float, group_size>, 3>, 3> numbers{};
  for (unsigned triangle = 0; triangle < box_triangles; ++triangle) {
    const FaceAxes axes = FaceAxes::of(triangle / 2);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      numbers[corner][axes.outward][triangle] = static_cast<float>(axes.side);
      numbers[corner][axes.first][triangle] = firsts[triangle % 2][corner];
      numbers[corner][axes.second][triangle] = seconds[triangle % 2][corner];
    }
  }
  return numbers;
}();

/// Triangles that wait for the exact test: those of a box, of a leaf, or one half of each cell of a square.
struct CandidateGroup {
  /// The fraction before which each is not touched.
  std::array<float, group_size> free;
  unsigned lanes;
  const Collider* collider;
  MeshLeaf leaf;
  CellSquare square;
  std::uint32_t half;
};

/// The exact test is slow, so it is put off until culling in floats has found roughly where the move ends. It then gets
/// only the triangles that could be touched by there.
class WorldSweeper {
 public:
  HWY_INLINE WorldSweeper(const CharacterFilter& filter, const Frame& frame, const Sweep& sweep, WorldSweep& found)
      : filter_(filter), frame_(frame), sweep_(sweep), found_(found) {}

  /// Returns false if the guess of where the move ends was too early. It must then be run again without guessing.
  HWY_INLINE bool run(const WorldData& world, const Collider* only, bool guesses) {
    guesses_ = guesses;
    guess_ = FloatBounds::far;
    limit_ = float_limit(found_.hit.fraction);
    const auto swept = [&]() HWY_ATTR {
      const Bounds axis = frame_.to_world(swept_axis(sweep_.body, {}));
      return SweptAabb(center_of(axis), half_size_of(axis) + splat(reach_of(sweep_)),
                       frame_.vector_to_world(sweep_.displacement));
    };
    if (only != nullptr) {
      try_collider(*only);
    } else {
      traverse_along(world, swept, limit_, [&](const Collider& collider) HWY_ATTR {
        if (filter_.passes(collider)) try_collider(collider);
      });
    }
    if (group_count_ > 0 || !batch_.empty()) test_candidates();
    return found_.hit.fraction <= guess_;
  }

 private:
  HWY_INLINE void try_collider(const Collider& collider) {
    switch (collider.kind) {
      case Collider::Kind::box:
        return try_box(collider);
      case Collider::Kind::mesh:
        return try_mesh(collider);
      case Collider::Kind::terrain:
        return collider.flat ? try_all_facets(collider) : try_terrain(collider);
      case Collider::Kind::rounded:
        return try_all_facets(collider);
    }
  }

  [[nodiscard]] HWY_INLINE SweepCuller culler_for(const Collider& collider, const Vec3& extent) const {
    return {sweep_, frame_.to_local(collider.frame), collider.extent, extent, guesses_ && !collider.one_way};
  }

  /// `corners` gives those of the triangles from a lane on, as `culler` has placed them.
  template <class CornersFrom>
  HWY_INLINE void try_group(const Collider& collider, const SweepCuller& culler, unsigned lanes,
                            const CornersFrom& corners) {
    groups_[group_count_].collider = &collider;
    groups_[group_count_].lanes = 0;
    const std::size_t before = pool_.size();
    for (std::size_t first = 0; first < group_size; first += width) {
      const TriangleLanes some = corners(first);
      pool_.add(some, hn::And(mask_of(lanes >> first), culler.may_touch(some, limit_)),
                group_count_ * group_size + first);
    }
    group_count_ += pool_.size() > before ? 1 : 0;
  }

  /// Called after each leaf. A long move cannot wait for a full pool, since it must learn where to stop its traversal.
  HWY_INLINE void cull_if_due(const SweepCuller& culler) {
    constexpr std::size_t few = 6;
    if (pool_.size() >= (culler.is_long() ? few : TrianglePool::enough) || are_groups_full()) cull_pool(culler);
  }

  /// A square of cells makes two groups.
  [[nodiscard]] HWY_INLINE bool are_groups_full() const { return group_count_ + 2 > groups_.size(); }

  /// Finds how soon each triangle of the pool could be touched, and tells its group.
  HWY_NOINLINE void cull_pool(const SweepCuller& culler) {
    for (std::size_t first = 0; first < pool_.size(); first += width) {
      std::array<float, width> free;
      unsigned lanes = culler.bound(pool_.corners(first), bits_of(pool_.present(first)), limit_, free.data(), guess_);
      limit_ = std::min(limit_, guess_);
      for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const std::size_t number = pool_.number(first + lane);
        groups_[number / group_size].free[number % group_size] = free[lane];
        groups_[number / group_size].lanes |= 1U << number % group_size;
      }
    }
    pool_.clear();
    while (group_count_ > 0 && groups_[group_count_ - 1].lanes == 0) --group_count_;
    if (are_groups_full()) test_candidates();
  }

  HWY_NOINLINE void try_box(const Collider& collider) {
    const Frame local = frame_.to_local(collider.frame);
    const Vec3 half_axis{0, sweep_.body.length / 2, 0};
    const Vec3 middle = local.to_local(sweep_.body.base + half_axis);
    const Vec3 half_size = absolute(local.vector_to_local(half_axis)) + collider.extent;
    const double reach = reach_of(sweep_);
    if (!SweptAabb(middle, half_size + splat(reach), local.vector_to_local(sweep_.displacement)).meets_zero(limit_))
      return;
    found_.may_start_inside |= largest(absolute(middle) - half_size) <= reach / 2;
    const SweepCuller culler = culler_for(collider, splat(1));
    try_group(collider, culler, (1U << box_triangles) - 1, [&](std::size_t first) HWY_ATTR {
      const auto corner = [&](const auto& numbers) HWY_ATTR {
        return culler.placement().placed(
            {hn::Load(tag, &numbers[0][first]), hn::Load(tag, &numbers[1][first]), hn::Load(tag, &numbers[2][first])});
      };
      return TriangleLanes{corner(box_corners[0]), corner(box_corners[1]), corner(box_corners[2])};
    });
    cull_pool(culler);
  }

  HWY_NOINLINE void try_mesh(const Collider& collider) {
    found_.may_start_inside |= collider.is_solid_to_all_queries();
    const ColliderView view(collider, frame_);
    const MeshData& mesh = collider.mesh->data();
    const SweepCuller culler = culler_for(collider, greater(-mesh.bounds.low, mesh.bounds.high));
    const auto visit = [&](const MeshLeaf& leaf) HWY_ATTR { try_leaf(collider, culler, leaf); };
    if (culler.is_long()) {
      const Bounds box = view.to_mesh(swept_axis(sweep_.body, {}), reach_of(sweep_));
      const SweptAabb swept(center_of(box), half_size_of(box), view.vector_to_mesh(sweep_.displacement));
      traverse_along(mesh, swept, limit_, visit);
    } else {
      // A short move gains more from prefetching all its leaves at once than from visiting them in order.
      const Bounds box = view.to_mesh(swept_axis(sweep_.body, sweep_.displacement));
      const NearLanes test(NearTest(box, collider.extent, unit_of(reach_of(sweep_))));
      std::array<std::uint32_t, leaf_batch_size> leaves;
      for (NearTraversal traversal(mesh.bvh()); !traversal.is_done();) {
        const auto found = std::span(leaves).first(collect_leaves(traversal, test, leaves));
        for (const std::uint32_t leaf_id : found) mesh.leaf(leaf_id).prefetch();
        for (const std::uint32_t leaf_id : found) visit(mesh.leaf(leaf_id));
      }
    }
    cull_pool(culler);
  }

  HWY_INLINE void try_leaf(const Collider& collider, const SweepCuller& culler, const MeshLeaf& leaf) {
    groups_[group_count_].leaf = leaf;
    try_group(collider, culler, leaf.all(), PlacedLeaf(culler.placement(), leaf));
    cull_if_due(culler);
  }

  HWY_NOINLINE void try_terrain(const Collider& collider) {
    const ColliderView view(collider, frame_);
    const Bounds bounds = collider.terrain->bounds();
    const SweepCuller culler = culler_for(collider, greater(-bounds.low, bounds.high));
    const auto try_square = [&](const CellSquare& square) HWY_ATTR {
      for (std::uint32_t half = 0; half < 2; ++half) {
        groups_[group_count_].square = square;
        groups_[group_count_].half = half;
        try_group(collider, culler, square.solid(),
                  [&](std::size_t first) HWY_ATTR { return culler.placement().halves(square, half, first); });
      }
      cull_if_due(culler);
    };
    traverse_along(*collider.terrain, view.to_mesh(swept_axis(sweep_.body, {}), reach_of(sweep_)),
                   view.vector_to_mesh(sweep_.displacement), limit_, try_square);
    cull_pool(culler);
  }

  [[nodiscard]] HWY_INLINE QueryRegion whole_move() const {
    return {swept_axis(sweep_.body, sweep_.displacement), reach_of(sweep_)};
  }

  /// For a collider with too few facets to be worth culling.
  HWY_NOINLINE void try_all_facets(const Collider& collider) {
    for_each_facet_near(collider, frame_, whole_move(), [&](const Facet& facet) HWY_ATTR { add(collider, facet); });
  }

  HWY_INLINE void add(const Collider& collider, const Facet& facet) {
    if (!filter_.admits(collider, facet)) return;
    batch_.add(facet);
    if (batch_.full()) run_exact_test();
  }

  HWY_NOINLINE void run_exact_test() {
    prepare(batch_);
    find_first_hit(batch_, sweep_, found_.hit);
    batch_.clear();
    limit_ = std::min(limit_, float_limit(found_.hit.fraction));
  }

  HWY_NOINLINE void test_candidates() {
    for (const CandidateGroup& group : std::span(groups_).first(std::exchange(group_count_, 0))) {
      unsigned lanes = 0;
      for (std::size_t first = 0; first < group_size; first += width) {
        lanes |= bits_of(hn::LoadU(tag, &group.free[first]) <= all(limit_)) << first;
      }
      if ((lanes &= group.lanes) != 0) add_lanes(group, lanes);
    }
    if (!batch_.empty()) run_exact_test();
  }

  HWY_INLINE void add_lanes(const CandidateGroup& group, unsigned lanes) {
    const Collider& collider = *group.collider;
    const auto emit = [&](const Facet& facet) HWY_ATTR { add(collider, facet); };
    const auto emit_each = [&](const auto& facet_at) HWY_ATTR {
      for (const ColliderView view(collider, frame_); lanes != 0; lanes &= lanes - 1) {
        emit(facet_at(view, std::countr_zero(lanes)));
      }
    };
    switch (collider.kind) {
      case Collider::Kind::box:
        for_each_facet_near(Obb{frame_.to_local(collider.frame), collider.extent}, collider.id.index, whole_move(),
                            emit, lanes);
        return;
      case Collider::Kind::mesh:
        return emit_each([&](const ColliderView& view, int lane) HWY_ATTR { return view.facet_of(group.leaf, lane); });
      case Collider::Kind::terrain:
        return emit_each([&](const ColliderView& view, int lane) HWY_ATTR {
          const TerrainQuad quad = group.square.quad(lane);
          return view.facet_of(quad.half(group.half), quad.first_triangle + group.half);
        });
      case Collider::Kind::rounded:  // It makes no group.
        return;
    }
  }

  const CharacterFilter& filter_;
  const Frame& frame_;
  const Sweep& sweep_;
  WorldSweep& found_;
  bool guesses_ = false;
  float guess_ = FloatBounds::far;
  float limit_ = 1;
  std::size_t group_count_ = 0;
  std::array<CandidateGroup, 24> groups_;
  /// It is empty between colliders.
  TrianglePool pool_;
  std::array<FacetBlock, 1> blocks_;
  FacetBatch batch_{blocks_};
};

WorldSweep sweep_in_world(const WorldData& world, const CharacterFilter& filter, const Frame& frame, const Sweep& sweep,
                          const Collider* only) {
  WorldSweep found;
  WorldSweeper sweeper(filter, frame, sweep, found);
  for (const bool guesses : {true, false}) {
    if (sweeper.run(world, only, guesses)) break;
  }
  return found;
}

}  // namespace
}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(sweep_in_world);

WorldSweep sweep_world_with_inside_check(const WorldData& world, const CharacterFilter& filter, const Frame& frame,
                                         const Sweep& sweep, const Collider* only) {
  return HWY_DYNAMIC_DISPATCH(sweep_in_world)(world, filter, frame, sweep, only);
}

}  // namespace surefoot
#endif
