#pragma once

#include <optional>
#include <span>

#include "base/function_ref.hpp"
#include "character/capsule/crushing_solids.hpp"
#include "character/capsule/lowest_indices.hpp"
#include "collision/boxes.hpp"
#include "collision/character_filter.hpp"
#include "collision/gather.hpp"
#include "collision/kernels.hpp"
#include "collision/prefetch_list.hpp"
#include "collision/world_data.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// The triangles near a capsule during one step, in its frame. They are gathered once and queried many times, and
/// gathered again when a query reaches further. Where there are more than the batch holds they are streamed, so none is
/// ever left out.
class LocalGeometry {
 public:
  LocalGeometry(const WorldData& world, const Frame& frame, const CharacterSettings& settings, double slope_cosine,
                std::span<FacetBlock> blocks, PrefetchList& prefetch_list);

  /// Leaves the moving solids out, or takes them in again.
  void exclude_moving_solids(bool left_out);
  /// Excludes one solid, in place of the last, or none. It is for trial moves that are rewound.
  void exclude(ObjectId object);
  /// From now on, a one-way solid blocks only if it is under a capsule at this place.
  void set_one_way_reference(const UprightCapsule& body);
  /// For a crushed body. All later answers are about a world in which what overlaps it has been moved back.
  void move_crushers_back(const UprightCapsule& body);

  /// Gathers for a capsule whose axis stays in `axis`, unless that is done. The moving solids are listed `margin`
  /// further out. It only saves time: any query gathers what it needs.
  void reserve(const Bounds& axis, double margin = 0);

  /// Turn this off for sweeps that start far apart. Each then walks the BVH, since what is gathered for one would be of
  /// no use to the next. It changes no answer.
  void gather_for_sweeps(bool on) { gathers_for_sweeps_ = on; }

  /// These two are about what was gathered last.
  [[nodiscard]] bool has_moving_solids() const { return !moving_.empty(); }
  [[nodiscard]] bool has_one_way() const { return has_one_way_; }
  /// Holds everything that any query has depended on.
  [[nodiscard]] QueryRegion queried_region() const { return {frame_.to_world(queried_), gathered_.reach}; }

  /// Visits the moving solids that may touch a capsule whose axis is in `axis`. They come in order of index, so that no
  /// result depends on the shape of the broad phase's tree.
  template <class Visit>
  void for_each_moving_solid(const Bounds& axis, const Visit& visit);

  [[nodiscard]] SweepHit sweep(const Sweep& sweep);
  /// Exact for gaps up to `touch_gap`. A greater gap means only that nothing is touched.
  [[nodiscard]] ContactPoint nearest(const UprightCapsule& body);
  /// The nearest facet, if its gap is under `gap`, which is at most `touch_gap`. It walks the BVH from near to far and
  /// gathers nothing, so it is quick even for a body that overlaps thousands of facets.
  [[nodiscard]] std::optional<ContactPoint> deepest_within(const UprightCapsule& body, double gap);
  [[nodiscard]] bool is_any_within(const UprightCapsule& body, double gap, const Vec3& likely_axis);
  /// The search's point must be near the capsule.
  [[nodiscard]] FacetId find_face(const UprightCapsule& body, const FaceSearch& search);
  /// The first surface under the body's lower centre, no more than `depth` below it.
  [[nodiscard]] SurfaceBelow below(const UprightCapsule& body, double depth);
  /// Whether the body's axis starts inside a box or a closed mesh, where it may touch no face. The test of a mesh is
  /// costly, so it is left out for `ground`: a body that stood on a mesh is outside it.
  [[nodiscard]] bool is_inside_a_solid(const UprightCapsule& body, ObjectId ground);

 private:
  template <class Visit>
  void for_each_collider(const Bounds& axis, const Visit& visit) const;
  [[nodiscard]] LowestIndices moving_solids_from(std::uint32_t first, const Bounds& axis);
  bool for_each_blocking_facet(const Collider& collider, const QueryRegion& region, FacetSink visit) const;
  void cover(const Bounds& axis);
  void gather(const Bounds& axis, double margin);
  void gather(const Collider& collider);
  /// These two return whether the collider could contain the axis with none of its triangles near.
  bool gather_facets(const Collider& collider);
  bool gather_one_by_one(const Collider& collider);
  template <class Kernel>
  void run(const Bounds& axis, const Kernel& kernel);
  void run_streamed(const Bounds& axis, FunctionRef<void(const FacetBatch&)> kernel);

  const WorldData& world_;
  const Frame& frame_;
  CharacterFilter filter_;
  CrushingSolids crushers_;
  double radius_;
  FacetBatch batch_;
  PrefetchList& prefetch_list_;
  QueryRegion gathered_;
  /// The facets of static solids come first in the batch.
  std::size_t static_count_ = 0;
  bool overflowed_ = false;
  bool has_one_way_ = false;
  bool gathers_for_sweeps_ = true;
  LowestIndices moving_;
  /// The bounds for which the moving solids were listed.
  Bounds listed_;
  Bounds queried_;
  /// How many gathered solids could hold the axis, and the last of them.
  std::size_t enclosing_count_ = 0;
  ObjectId enclosing_;
};

template <class Visit>
void LocalGeometry::for_each_moving_solid(const Bounds& axis, const Visit& visit) {
  const Bounds in_world = frame_.to_world(axis);
  const auto visit_near = [&](const LowestIndices& moving) {
    for (const std::uint32_t index : moving.indices()) {
      const RigidMotion& motion = world_.motions[index];
      if (length_squared(gaps_between(motion.swept, in_world)) > square(gathered_.reach)) continue;
      visit(world_.colliders[index], motion);
    }
  };
  if (contains(listed_, axis) && moving_.is_complete()) return visit_near(moving_);
  for (std::uint32_t first = 0;;) {
    const LowestIndices moving = moving_solids_from(first, axis);
    visit_near(moving);
    if (moving.is_complete()) return;
    first = moving.indices().back() + 1;
  }
}

}  // namespace surefoot
