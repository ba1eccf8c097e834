#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checker/rule.hpp"

// Measures how far what acts on the player is from what the player sees.

namespace surefoot::checker {

/// The pieces of a figure that collide, or those that are drawn, where an object has them at first.
class PlacedShape {
 public:
  PlacedShape(std::shared_ptr<const SubShapes> sub_shapes, bool SubShape::*chosen, const Transform& transform,
              bool hollow);

  [[nodiscard]] const std::vector<const SubShape*>& sub_shapes() const { return sub_shapes_; }
  [[nodiscard]] const Transform& transform() const { return transform_; }
  /// Holds the pieces alone.
  [[nodiscard]] const World& world() const { return world_; }

  /// Whether the point is in a closed piece.
  [[nodiscard]] bool holds(const Vec3& point) const;
  /// Whether it is that, or has the surface on nearly every side. Drawn meshes are seldom closed.
  [[nodiscard]] bool surrounds(const Vec3& point) const;

 private:
  std::shared_ptr<const SubShapes> source_;
  Transform transform_;
  std::vector<const SubShape*> sub_shapes_;
  World world_;
  Bounds bounds_;
};

struct ObjectShapes {
  /// The collision of a solid, or the hit shape of a sensor.
  PlacedShape collision;
  PlacedShape visual;
};

/// Whether an object's look gives it another shape or size.
[[nodiscard]] bool look_changes_shape(const LevelObject& object);

/// Nothing if the object is not drawn at all, which is taken to be meant. A look that cannot be opened adds a finding.
[[nodiscard]] std::optional<ObjectShapes> object_shapes(CheckContext& context, ObjectIndex object, Findings& findings);

/// Whether another solid lies between a point of a still object and the far end of its gap, as the floor does for the
/// sunken half of a rock. No player meets such a gap.
[[nodiscard]] bool is_buried(const CheckContext& context, ObjectIndex object, const Vec3& point, const Separation& gap);

/// The points at which one piece has a gap.
struct SurfaceGaps {
  double widest = 0;
  /// The first is that of the widest.
  std::vector<Vec3> points;

  void add(const Vec3& point, double width);
  /// A finding about the object that is placed at the widest, with some of the others as its spots.
  [[nodiscard]] Finding finding(const CheckContext& context, ObjectIndex object) const;
};

/// Where a piece of one side is more than `tolerance` from the other side, inside or out, at a point that `matters`
/// and is not buried. No gap of 1.5 tolerances is missed, unless `CheckContext::queries_left` runs out.
[[nodiscard]] SurfaceGaps find_gaps(CheckContext& context, ObjectIndex object, const PlacedShape& side,
                                    const SubShape& sub_shape, const PlacedShape& other, double tolerance,
                                    const std::function<bool(const SurfacePoint&)>& matters);

/// Where a sensor's one side reaches out of the other by more than a twentieth of the body.
[[nodiscard]] SurfaceGaps find_overhang(CheckContext& context, ObjectIndex object, const PlacedShape& inner,
                                        const PlacedShape& outer);

}  // namespace surefoot::checker
