#pragma once

#include <span>

#include "geometry/boxes.hpp"
#include "geometry/kernels.hpp"
#include "world/selection.hpp"
#include "world/world_data.hpp"

namespace surefoot {

/// The world as one body sees it during one step, in a frame where the body is upright. It gathers the nearby facets
/// once and answers from them, gathering again when a question reaches further. Where there are more facets than its
/// batch holds it streams them instead, so none is ever left out.
class Surroundings {
 public:
  Surroundings(const WorldData& world, const Selection& selection, const Frame& frame, double radius,
               std::span<FacetBlock> blocks);

  [[nodiscard]] const Filter& filter() const { return selection_.filter; }
  /// Leaves the moving solids out, or takes them in again. One-way solids are judged afresh from where the body is.
  void select(bool still_only, const Upright& body);

  /// Gathers for a body whose axis stays in `axis`. Calling it first only saves time.
  void expect(const Bounds& axis);

  [[nodiscard]] SweepHit sweep(const Sweep& sweep);
  /// Exact for gaps up to `touch_gap`. A greater gap means only that nothing is touched.
  [[nodiscard]] Touch nearest(const Upright& body);
  [[nodiscard]] bool is_any_within(const Upright& body, double gap, const Vec3& likely_axis);
  /// For a point near the body.
  [[nodiscard]] FacetId find_face(const Upright& body, const FaceSearch& search);
  /// The first surface under the body's lower centre, no more than `depth` below it.
  [[nodiscard]] Below below(const Upright& body, double depth);
  /// Whether the body's axis starts inside a box or a closed mesh, where it may touch no face. The test of a mesh is
  /// costly, so it is left out for `ground`: a body that stood on a mesh is outside it.
  [[nodiscard]] bool is_inside_a_solid(const Upright& body, ObjectId ground);

  const WorldData& world;
  const Frame frame;

 private:
  template <class Visit>
  void for_each_collider(const Bounds& axis, const Visit& visit) const;
  template <class Kernel>
  void run(const Bounds& axis, const Kernel& kernel);

  Selection selection_;
  double radius_;
  FacetBatch batch_;
  Region gathered_;
  bool overflowed_ = false;
  /// How many gathered solids could hold the axis, and the last of them.
  std::size_t enclosing_count_ = 0;
  ObjectId enclosing_;
};

}  // namespace surefoot
