#include "surefoot/passes.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "sensors/arc_distance.hpp"
#include "sensors/toi_query.hpp"

namespace surefoot {
namespace {

/// The shares of a move during which some conditions hold.
struct FractionInterval {
  double begin = 0;
  double end = 1;

  [[nodiscard]] bool empty() const { return begin >= end; }

  /// The part in which a value that starts at `start`, and changes by `change` over the move, is between two limits.
  [[nodiscard]] FractionInterval where(double start, double change, double low, double high) const {
    if (change == 0) return start > low && start < high ? *this : FractionInterval{0, 0};
    const double at_low = (low - start) / change;
    const double at_high = (high - start) / change;
    return {std::max(begin, std::min(at_low, at_high)), std::min(end, std::max(at_low, at_high))};
  }
};

/// From -180 to 180. The remainder is exact, so it is the same on every platform.
double wrapped(double degrees) { return std::remainder(degrees, 360); }

bool is_usable(const TunnelPoint& point) { return surefoot::is_usable(Vec3{point.depth, point.angle, point.height}); }
bool is_usable(const Sphere& sphere) { return surefoot::is_usable(Capsule{sphere.center, {}, sphere.radius}); }

}  // namespace

Pass pass_by(const Sphere& body, const Vec3& displacement, const Sphere& other) {
  if (!is_usable(body) || !is_usable(displacement) || !is_usable(other)) return {};
  const Vec3 start = body.center - other.center;
  const double radii = body.radius + other.radius;
  if (length(start) < radii) return {0.0, 0};
  const double squared_move = length_squared(displacement);
  const double nearest = squared_move > tolerance::least_divisor ? -dot(start, displacement) / squared_move : 0;
  const double gap = length(start + displacement * std::clamp(nearest, 0.0, 1.0)) - radii;
  if (gap >= 0) return {std::nullopt, gap};
  // Measured back from the closest approach, since the usual quadratic loses the radii in a long move.
  const double squared_half_chord = std::max(square(radii) - length_squared(start + displacement * nearest), 0.0);
  return {std::clamp(nearest - std::sqrt(squared_half_chord / squared_move), 0.0, 1.0), 0};
}

Pass pass_by(const TunnelPoint& from, const TunnelPoint& to, double radius, const Arc& arc) {
  if (!is_usable(from) || !is_usable(to) || !is_usable(Sphere{{}, radius}) || validate(arc)) return {};
  const double half_depth = arc.tube + radius;
  const double half_angle = half_angle_of(arc, radius);
  const double rise = to.height - from.height;
  const FractionInterval level = FractionInterval{}
                                     .where(from.depth, to.depth - from.depth, -half_depth, half_depth)
                                     .where(from.height, rise, (1 - arc_reach) * arc.tunnel_radius, infinity);
  Pass pass;
  for (const double lap : {-360.0, 0.0, 360.0}) {
    const FractionInterval over =
        half_angle >= 180
            ? level
            : level.where(wrapped(from.angle) + lap, wrapped(to.angle - from.angle), -half_angle, half_angle);
    if (over.empty()) continue;
    const double lowest = from.height + rise * (rise < 0 ? over.end : over.begin);
    pass.clearance = std::min(pass.clearance, std::max(lowest - arc.clearance, 0.0));
    const FractionInterval under = over.where(from.height, rise, -infinity, arc.clearance);
    if (!under.empty()) pass = {std::min(pass.hit.value_or(1), under.begin), 0};
  }
  return pass;
}

Pass pass_by(const Capsule& hit_shape, const Vec3& from, const Vec3& to, const SensorShape& shape,
             const Movement& movement) {
  const Result<MovingSensorCollider> moving = make_sensor_collider(shape, movement);
  if (!moving || !is_hit_shape(hit_shape) || !is_usable(from) || !is_usable(to)) return {};
  const ToiQuery query(*moving, {hit_shape}, {from, to, 0, 1});
  if (const auto entry = query.first_within(0, 0)) return {share_of(*entry), 0};
  return {std::nullopt, std::max(query.least_gap(infinity, 0), 0.0)};
}

bool is_near_miss(const Pass& pass, double band) { return !pass.hit && pass.clearance < band; }

TunnelPoint tunnel_point(const Arc& arc, const Vec3& point) {
  return {point.z, atan2_degrees(point.x, -point.y), arc.tunnel_radius - length({point.x, point.y, 0})};
}

}  // namespace surefoot
