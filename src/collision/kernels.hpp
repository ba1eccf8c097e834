#pragma once

#include "collision/facets.hpp"
#include "surefoot/math.hpp"

// The narrow phase: tests of an upright capsule against a batch of facets, one facet in each SIMD lane. Each kernel
// improves a running best, so any number of facets can be fed through a small batch. No lane depends on another and
// ties go to the lower id, so the answer is deterministic whatever the lane width, the order, or the surplus facets.

namespace surefoot {

/// A capsule along +Y.
struct UprightCapsule {
  /// The centre of the lower end.
  Vec3 base;
  /// From there to the centre of the upper end.
  double length = 0;
  double radius = 0;
};

/// Where a capsule is nearest to a facet.
struct ContactPoint {
  double gap = infinity;
  Vec3 point;
  /// From the facet towards the capsule.
  Vec3 normal;
  /// The facet's own normal, on the capsule's side. For a rounded facet it is `normal`.
  Vec3 face_normal;
  FacetId id = 0;
  /// Whether the point is on a sharp edge or corner rather than on a face or a rounded surface.
  bool on_edge = false;
};

struct Sweep {
  UprightCapsule body;
  Vec3 displacement;
  /// The move is blocked where the gap would fall below this.
  double stop_gap = 0;
  /// The gap along the free part of the move is never less than `stop_gap` by more than this. A face also wins over an
  /// edge that is met less than this sooner, so the seams of a flat surface are never what blocks.
  double accuracy = 0;
  /// How far behind its start a sweep may place the stop, as a share of the displacement.
  double back_limit = 0;
  /// Whether a facet that overlaps at the start blocks even a move away from it.
  bool overlap_blocks = false;
  /// A hint: a unit vector, or zero, that is likely to separate most facets from the body, such as the ground's normal.
  /// A poor one costs only time.
  Vec3 likely_axis;
};

struct SweepHit {
  /// The time of impact, when the gap reaches `stop_gap`. Negative if it starts smaller, and infinite if nothing
  /// blocks.
  double fraction = infinity;
  /// How much the whole displacement closes the gap.
  double closing = 0;
  ContactPoint contact;

  [[nodiscard]] bool blocked() const { return fraction != infinity; }
};

struct SurfaceBelow {
  double depth = infinity;
  Vec3 normal;
  FacetId id = 0;
};

/// Asks for a face that has the point straight over or under it, within `distance`, and much the same normal.
struct FaceSearch {
  Vec3 point;
  Vec3 normal;
  double distance = 0;
  double least_cosine = 1;
};

/// To be called once a batch is filled, before the other kernels.
void prepare(FacetBatch& batch);

void find_nearest(const FacetBatch& batch, const UprightCapsule& body, ContactPoint& best);
/// Whether any gap is under `gap`. It is quicker than `find_nearest`, given a likely axis as for a sweep.
[[nodiscard]] bool is_any_within(const FacetBatch& batch, const UprightCapsule& body, double gap,
                                 const Vec3& likely_axis);
void find_face(const FacetBatch& batch, const FaceSearch& search, FacetId& best);
void find_first_hit(const FacetBatch& batch, const Sweep& sweep, SweepHit& best);
/// Tests only the first `count` facets.
void find_first_hit(const FacetBatch& batch, std::size_t count, const Sweep& sweep, SweepHit& best);
void find_below(const FacetBatch& batch, const Vec3& point, SurfaceBelow& best);

}  // namespace surefoot
