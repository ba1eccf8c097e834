#pragma once

#include <optional>
#include <variant>

#include "surefoot/math.hpp"
#include "surefoot/mesh.hpp"
#include "surefoot/shapes.hpp"

// The tests that sensors make, as pure functions of one straight move. Given a number that is out of its range or not
// finite, they find nothing.

namespace surefoot {

/// An obstacle on part of the wall of a tunnel. The tunnel's axis is Z, and the middle of the arc is on its -Y side.
struct Arc {
  /// A length above 0.
  double tunnel_radius = 0;
  /// The whole angle that it covers. Degrees, from 0 to 360.
  double span = 0;
  /// Half its thickness along the tunnel. A length from 0.
  double tube = 0;
  /// The height above the wall that clears it. A length from 0.
  double clearance = 0;

  friend constexpr bool operator==(const Arc&, const Arc&) = default;
};

/// The size that is hit, whatever is drawn. A mesh must be a hull, a cylinder or a ramp. More kinds may be added, so a
/// visitor should have a default case.
using SensorShape = std::variant<Sphere, Capsule, Box, Arc, Mesh>;

/// A place in a tunnel, measured from the middle of an arc.
struct TunnelPoint {
  /// Along the axis.
  double depth = 0;
  /// Degrees round the axis, from -Y towards +X.
  double angle = 0;
  /// Above the wall.
  double height = 0;
};

/// How a body went by a shape.
struct Pass {
  /// The share of the move at which they first overlap, if they do.
  std::optional<double> hit;
  /// The least gap between them, or 0 for a hit. For an arc it is the least height above the arc's `clearance` while
  /// within its depth and angle, and infinite if the body never was.
  double clearance = infinity;
};

/// A sphere that moves by `displacement` past a still one. If both move, give the difference.
[[nodiscard]] Pass pass_by(const Sphere& body, const Vec3& displacement, const Sphere& other);

/// A body of `radius` whose depth, angle and height change steadily. It goes the short way round.
[[nodiscard]] Pass pass_by(const TunnelPoint& from, const TunnelPoint& to, double radius, const Arc& arc);

/// A body whose position goes from `from` to `to` while the shape makes its movement. `hit_shape` is measured from the
/// position, and its radius must be above 0. An arc tests the position and that radius.
[[nodiscard]] Pass pass_by(const Capsule& hit_shape, const Vec3& from, const Vec3& to, const SensorShape& shape,
                           const Movement& movement = {});

/// Whether a whole pass missed by less than `band`.
[[nodiscard]] bool is_near_miss(const Pass& pass, double band);

/// The tunnel coordinates of a point that is given in the arc's own axes.
[[nodiscard]] TunnelPoint tunnel_point(const Arc& arc, const Vec3& point);

}  // namespace surefoot
