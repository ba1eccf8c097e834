#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "character/box/convex_sweep.hpp"
#include "character/box/crush_faces.hpp"
#include "collision/gather.hpp"

namespace surefoot {

/// A body with probes sorts solids as console games did: boxes are "objects", and all other solids are "the level". To
/// a box without probes, every solid is part of the level.
inline bool is_box_object(const Collider& collider) { return collider.kind == Collider::Kind::box; }

enum class SolidSet : std::uint8_t { static_level, level, all };

/// A piece of a solid that stops a sweep.
struct BoxHit : BoxImpact {
  FacetId id = 0;
  ConvexPiece shape;

  [[nodiscard]] bool is_box_object() const { return std::holds_alternative<Obb>(shape); }
};

/// The box's queries of the world during one step, in its frame. Ties go to the lower facet id, so no answer depends on
/// the order of a traversal or on what else it finds.
class LocalSolids {
 public:
  LocalSolids(const WorldData& in_world, const CharacterSettings& settings, const Frame& in_frame,
              const BoxTolerances& tolerances)
      : world(in_world),
        frame(in_frame),
        filter_(settings.filter),
        has_probes_(settings.probes.has_value()),
        tolerances_(tolerances) {}

  [[nodiscard]] bool is_object(const Collider& collider) const { return has_probes_ && is_box_object(collider); }
  [[nodiscard]] bool is_ignored(const Collider& collider) const { return is_object(collider) && !collider.probed; }

  /// Lists the solids round a region once, so that the queries within it need not walk the broad phase. It changes no
  /// answer.
  void list_solids(const Bounds& region);

  template <class Visit>
  void for_each_solid(const Bounds& region, const Visit& visit) const {
    const Bounds in_world = frame.to_world(region);
    if (!contains(listed_region_, in_world))
      return for_each_collider_near(world, filter_, {in_world, tolerances_.skin}, visit);
    for (const ListedSolid& solid : std::span(listed_).first(listed_count_)) {
      if (solid.is_near(in_world)) visit(*solid.collider);
    }
  }

  /// Whether the AABB that a solid sweeps in this tick reaches the region.
  [[nodiscard]] bool has_moving_solids(const Bounds& region) const;

  /// For a box object.
  [[nodiscard]] Obb box_of(const Collider& collider) const;

  [[nodiscard]] std::optional<BoxHit> sweep(const BoxWithCore& body, const Vec3& move, SolidSet solids) const;
  /// Sweeps by a move relative to one moving solid. The solid, and the hit's gap, are as at the end of the move.
  [[nodiscard]] std::optional<BoxHit> sweep_moving_solid(const Collider& solid, const BoxWithCore& body,
                                                         const Vec3& move) const;

  /// Whether it is a triangle that is flat enough to be a floor or a ceiling.
  [[nodiscard]] bool is_gentle(const ConvexPiece& shape) const;
  /// The deepest overlap with the level. One with a gentle triangle comes after all others.
  [[nodiscard]] std::optional<BoxHit> deepest_overlap(const BoxWithCore& body) const;
  [[nodiscard]] std::optional<BoxHit> overlap_moving_solid(const Collider& solid, const BoxWithCore& body) const;
  /// Whether a point is inside a closed solid of the level. The test is costly, so it is left out for `ground`.
  [[nodiscard]] bool is_enclosed(const Vec3& point, ObjectId ground) const;
  /// Whether a ray meets a solid of the level, other than those that it starts in.
  [[nodiscard]] bool crosses_surface(const Vec3& from, const Vec3& way) const;

  /// The first face of the level along a ray that is too steep to be a floor or a ceiling. The answer is in the world.
  [[nodiscard]] std::optional<WorldHit> first_wall(const Vec3& from, const Vec3& way, ObjectId ignored) const;
  /// For a crushed body. Later sweeps let it go along the faces that overlap it, or away from them.
  void collect_crush_faces(const BoxWithCore& body);
  /// How far it is down to the first solid, or infinity beyond `depth`.
  [[nodiscard]] double depth_below(const Vec3& point, double depth) const;

  const WorldData& world;
  const Frame& frame;
  /// The fraction of the tick at which moving solids are seen.
  double time = 1;

 private:
  struct ListedSolid {
    const Collider* collider;
    /// Its AABB over the whole tick, and a skin more.
    FloatBounds bounds;

    [[nodiscard]] bool is_near(const Bounds& region) const {
      const auto& [low, high] = bounds;
      return low[0] <= region.high.x && high[0] >= region.low.x && low[2] <= region.high.z && high[2] >= region.low.z &&
             low[1] <= region.high.y && high[1] >= region.low.y;
    }
  };

  /// The world holds a solid at its final pose. From this frame, it is seen as it is at `time`.
  [[nodiscard]] Frame view_of(const Collider& collider) const;
  [[nodiscard]] bool is_level(const Collider& collider) const { return !is_object(collider) && !collider.one_way; }
  /// Visits the pieces that a box may touch by the fraction `limit` of a move. `visit` may lower it.
  template <class Visit>
  void for_each_piece(const Collider& collider, const Obb& box, const Vec3& move, const double& limit,
                      const Visit& visit) const;
  [[nodiscard]] bool blocks(const Collider& collider, const ConvexPiece& shape, const BoxImpact& impact) const;
  /// These two replace the best result so far if one solid gives a better.
  void sweep(const Collider& collider, const BoxWithCore& body, const Vec3& move, std::optional<BoxHit>& first) const;
  void find_overlap(const Collider& collider, const BoxWithCore& body, std::optional<BoxHit>& deepest) const;

  const Filter& filter_;
  bool has_probes_;
  CrushFaces crush_faces_;
  Bounds listed_region_;
  std::array<ListedSolid, 12> listed_;
  std::size_t listed_count_ = 0;
  const BoxTolerances& tolerances_;
};

}  // namespace surefoot
