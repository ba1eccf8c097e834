#pragma once

#include <cstdint>
#include <optional>

#include "character/box/crush_faces.hpp"
#include "character/box/hull.hpp"
#include "collision/gather.hpp"

namespace surefoot::probes {

/// Boxes are the objects, and all other solids are the level.
inline bool is_object(const Collider& collider) { return collider.kind == Collider::Kind::box; }

enum class Solids : std::uint8_t { still_level, level, all };

/// A piece of a solid that stops a sweep.
struct Obstacle : Meeting {
  FacetId id = 0;
  Convex shape;

  [[nodiscard]] const Vec3& normal() const { return plane.normal; }
  [[nodiscard]] bool is_object() const { return std::holds_alternative<Obb>(shape); }
};

/// The world as one body sees it during one step, in a frame where the body is upright. Ties go to the lower facet, so
/// no answer depends on the order of a search or on what else it turns up.
class Space {
 public:
  Space(const WorldData& in_world, const Filter& filter, const Frame& in_frame, const Measures& measures)
      : world(in_world), frame(in_frame), filter_(filter), measures_(measures) {}

  template <class Visit>
  void for_each_solid(const Bounds& region, const Visit& visit) const {
    for_each_collider_near(world, filter_, {frame.to_world(region), measures_.skin}, visit);
  }

  /// For an object.
  [[nodiscard]] Obb box_of(const Collider& collider) const;

  [[nodiscard]] std::optional<Obstacle> sweep(const Hull& hull, const Vec3& move, Solids solids) const;
  /// Improves on `first` with one solid.
  void sweep(const Collider& collider, const Hull& hull, const Vec3& move, std::optional<Obstacle>& first) const;

  /// Whether it is a triangle that is level enough to be a floor or a ceiling.
  [[nodiscard]] bool is_gentle(const Convex& shape) const;
  /// The deepest overlap with the level. One with a gentle triangle comes after all others.
  [[nodiscard]] std::optional<Obstacle> deepest_overlap(const Hull& hull) const;
  /// Improves on `deepest` with one solid.
  void find_overlap(const Collider& collider, const Hull& hull, std::optional<Obstacle>& deepest) const;
  /// Whether a point is inside a closed solid of the level. The test is costly, so it is left out for `ground`.
  [[nodiscard]] bool is_enclosed(const Vec3& point, ObjectId ground) const;

  /// The first face of the level along a ray that is too steep to be a floor or a ceiling. The answer is in the world.
  [[nodiscard]] std::optional<WorldHit> first_wall(const Vec3& from, const Vec3& way, ObjectId ignored) const;
  /// For a crushed body. Later sweeps let it go along the faces that overlap it, or away from them.
  void note_crush(const Hull& hull);
  /// How far it is down to the first solid, or infinity beyond `depth`.
  [[nodiscard]] double depth_below(const Vec3& point, double depth) const;

  const WorldData& world;
  const Frame frame;
  /// The share of the tick at which moving solids are seen.
  double time = 1;

 private:
  /// The frame from which a solid, which the world holds where it ends, looks as it does at `time`.
  [[nodiscard]] Frame view_of(const Collider& collider) const;
  template <class Visit>
  void for_each_piece(const Collider& collider, const Bounds& region, const Visit& visit) const;
  [[nodiscard]] bool blocks(const Collider& collider, const Convex& shape, const Meeting& meeting) const;

  Filter filter_;
  CrushFaces crush_faces_;
  const Measures& measures_;
};

}  // namespace surefoot::probes
