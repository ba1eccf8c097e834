#pragma once

#include <functional>
#include <optional>

#include "character/crushers.hpp"
#include "character/lowest_indices.hpp"
#include "collision/boxes.hpp"
#include "collision/character_filter.hpp"
#include "collision/kernels.hpp"
#include "collision/prefetch_list.hpp"
#include "collision/world_data.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// The world as one body sees it during one step, in a frame where the body is upright. It gathers the nearby facets
/// once and answers from them, gathering again when a question reaches further. Where there are more facets than its
/// batch holds it streams them instead, so none is ever left out.
class Surroundings {
 public:
  Surroundings(const WorldData& world, const CharacterSettings& settings, const CharacterState& state,
               double slope_cosine, ScratchData& scratch);

  [[nodiscard]] const Filter& filter() const { return selection_.filter; }
  /// Leaves the moving solids out, or takes them in again.
  void leave_out_movers(bool left_out);
  /// Leaves one solid out in place of the last, or none. It is for trials that are taken back.
  void leave_out(ObjectId object);
  /// Judges one-way solids afresh, from where the body is.
  void judge_one_way_from(const UprightCapsule& body);
  /// For a crushed body. All later answers are about a world in which what overlaps it has been moved back.
  void move_crushers_back(const UprightCapsule& body);

  /// Gathers for a body whose axis stays in `axis`, unless that is done. The moving solids are listed `margin` further
  /// out. Calling it first only saves time.
  void expect(const Bounds& axis, double margin = 0);

  /// Turn this off for sweeps that start far apart. Each then walks the BVH, since what is gathered for one would be of
  /// no use to the next. It changes no answer.
  void gather_for_sweeps(bool on) { gathers_for_sweeps_ = on; }

  /// These two are about what was gathered last.
  [[nodiscard]] bool has_movers() const { return !movers_.empty(); }
  [[nodiscard]] bool has_one_way() const { return has_one_way_; }
  /// All of the world that any answer has depended on.
  [[nodiscard]] QueryRegion seen() const { return {frame.to_world(seen_), gathered_.reach}; }

  /// Visits the moving solids that may touch a body whose axis is in `axis`. They come in order of index, so that no
  /// result depends on the shape of the tree.
  template <class Visit>
  void for_each_mover(const Bounds& axis, const Visit& visit);

  [[nodiscard]] SweepHit sweep(const Sweep& sweep);
  /// Exact for gaps up to `touch_gap`. A greater gap means only that nothing is touched.
  [[nodiscard]] ContactPoint nearest(const UprightCapsule& body);
  /// The nearest facet, if its gap is under `gap`, which is at most `touch_gap`. It walks the BVH from near to far and
  /// gathers nothing, so it is quick even for a body that overlaps thousands of facets.
  [[nodiscard]] std::optional<ContactPoint> deepest_within(const UprightCapsule& body, double gap);
  [[nodiscard]] bool is_any_within(const UprightCapsule& body, double gap, const Vec3& likely_axis);
  /// For a point near the body.
  [[nodiscard]] FacetId find_face(const UprightCapsule& body, const FaceSearch& search);
  /// The first surface under the body's lower centre, no more than `depth` below it.
  [[nodiscard]] SurfaceBelow below(const UprightCapsule& body, double depth);
  /// Whether the body's axis starts inside a box or a closed mesh, where it may touch no face. The test of a mesh is
  /// costly, so it is left out for `ground`: a body that stood on a mesh is outside it.
  [[nodiscard]] bool is_inside_a_solid(const UprightCapsule& body, ObjectId ground);

  const WorldData& world;
  const Frame frame;

 private:
  template <class Visit>
  void for_each_collider(const Bounds& axis, const Visit& visit) const;
  [[nodiscard]] LowestIndices movers_from(std::uint32_t first, const Bounds& axis);
  template <class Visit>
  bool for_each_blocking_facet(const Collider& collider, const QueryRegion& region, const Visit& visit) const;
  void cover(const Bounds& axis);
  void gather(const Bounds& axis, double margin);
  void gather(const Collider& collider);
  /// These two return whether the collider could hold the axis without being near it.
  bool gather_facets(const Collider& collider);
  bool gather_one_by_one(const Collider& collider);
  template <class Kernel>
  void run(const Bounds& axis, const Kernel& kernel);
  void run_streamed(const Bounds& axis, const std::function<void(const FacetBatch&)>& kernel);

  CharacterFilter selection_;
  Crushers crushers_;
  double radius_;
  FacetBatch batch_;
  PrefetchList& prefetch_list_;
  QueryRegion gathered_;
  /// The facets of still solids come first in the batch.
  std::size_t still_count_ = 0;
  bool overflowed_ = false;
  bool has_one_way_ = false;
  bool gathers_for_sweeps_ = true;
  LowestIndices movers_;
  /// The core for which they were listed.
  Bounds listed_;
  Bounds seen_;
  /// How many gathered solids could hold the axis, and the last of them.
  std::size_t enclosing_count_ = 0;
  ObjectId enclosing_;
};

template <class Visit>
void Surroundings::for_each_mover(const Bounds& axis, const Visit& visit) {
  const Bounds in_world = frame.to_world(axis);
  const auto visit_near = [&](const LowestIndices& movers) {
    for (const std::uint32_t index : movers.indices()) {
      const RigidMotion& motion = world.motions[index];
      if (length_squared(gaps_between(motion.swept, in_world)) > square(gathered_.reach)) continue;
      visit(world.colliders[index], motion);
    }
  };
  if (contains(listed_, axis) && movers_.is_whole()) return visit_near(movers_);
  for (std::uint32_t first = 0;;) {
    const LowestIndices movers = movers_from(first, axis);
    visit_near(movers);
    if (movers.is_whole()) return;
    first = movers.indices().back() + 1;
  }
}

}  // namespace surefoot
