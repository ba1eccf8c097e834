#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "checker/rule.hpp"

// Measures the distance between an object's collision surface and its visual surface.

namespace surefoot::checker {

/// Either the colliding or the drawn sub-shapes of an object, posed as at tick 0.
class PlacedShape {
 public:
  PlacedShape(std::shared_ptr<const SubShapes> sub_shapes, bool SubShape::*chosen, const Transform& transform,
              bool hollow);

  [[nodiscard]] const std::vector<const SubShape*>& sub_shapes() const { return sub_shapes_; }
  [[nodiscard]] const Transform& transform() const { return transform_; }
  /// A world of only these sub-shapes.
  [[nodiscard]] const World& world() const { return world_; }

  /// Whether the point is inside a closed sub-shape.
  [[nodiscard]] bool contains(const Vec3& point) const;
  /// Also true if rays in nearly every direction hit the surface, since visual meshes are seldom closed.
  [[nodiscard]] bool surrounds(const Vec3& point) const;

 private:
  std::shared_ptr<const SubShapes> source_;
  Transform transform_;
  std::vector<const SubShape*> sub_shapes_;
  World world_;
  Bounds bounds_;
};

struct ObjectShapes {
  /// The collision shape of a solid, or the hit shape of a sensor.
  PlacedShape collision;
  PlacedShape visual;
};

/// Whether an object's look gives it another shape or size.
[[nodiscard]] bool look_changes_shape(const LevelObject& object);

/// Empty if the object is invisible, which is assumed to be deliberate. Also empty, with a finding added, if its look
/// cannot be loaded.
[[nodiscard]] std::optional<ObjectShapes> object_shapes(CheckContext& context, ObjectIndex object, Findings& findings);

/// Whether another static solid lies across the gap at a point of a static object, as the floor does for the sunken
/// half of a rock. The player can never notice such a gap.
[[nodiscard]] bool is_buried(const CheckContext& context, ObjectIndex object, const Vec3& point, const Separation& gap);

/// The sample points at which one surface is too far from the other.
struct SurfaceGaps {
  double widest = 0;
  /// The point with the widest gap comes first.
  std::vector<Vec3> points;

  void add(const Vec3& point, double width);
  /// A finding positioned at the widest gap, with some of the other points as its spots.
  [[nodiscard]] Finding finding(const CheckContext& context, ObjectIndex object) const;
};

/// Finds where a sub-shape of `side` is more than `tolerance` from `other`, inside or outside it. Points that are
/// buried, or that `matters` rejects, are ignored. No gap of 1.5 times the tolerance is missed, unless
/// `CheckContext::queries_left` runs out.
[[nodiscard]] SurfaceGaps find_gaps(CheckContext& context, ObjectIndex object, const PlacedShape& side,
                                    const SubShape& sub_shape, const PlacedShape& other, double tolerance,
                                    const std::function<bool(const SurfacePoint&)>& matters);

/// Finds where `inner` sticks out of `outer` by more than a twentieth of the player's height.
[[nodiscard]] SurfaceGaps find_overhang(CheckContext& context, ObjectIndex object, const PlacedShape& inner,
                                        const PlacedShape& outer);

}  // namespace surefoot::checker
