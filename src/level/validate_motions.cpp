#include "level/checks.hpp"

namespace surefoot::level {
namespace {

MaybeError check_motion_kind(const SteadyMotion& /*steady*/, const JsonPath& /*path*/) { return std::nullopt; }
MaybeError check_motion_kind(const PosedMotion& /*posed*/, const JsonPath& /*path*/) { return std::nullopt; }

MaybeError check_motion_kind(const PathMotion& motion, const JsonPath& path) {
  if (motion.waypoints.empty()) return ValidationError{path.field("waypoints"), "must hold at least one"};
  const auto check_waypoint = [](const Waypoint& waypoint, const JsonPath& at) {
    return first_of({check_numbers(waypoint, at), check_not_negative(waypoint.pause, at, "pause")});
  };
  if (auto error = check_each(motion.waypoints, path.field("waypoints"), check_waypoint)) return error;
  return first_of({check_positive(motion.speed, path, "speed"), check_not_negative(motion.pause, path, "pause")});
}

template <class Door>
MaybeError check_times(const Door& door, const JsonPath& path) {
  return first_of({check_positive(door.time, path, "time"), check_not_negative(door.close_after, path, "close_after")});
}

MaybeError check_motion_kind(const SlideMotion& slide, const JsonPath& path) { return check_times(slide, path); }

MaybeError check_motion_kind(const HingeMotion& hinge, const JsonPath& path) {
  if (!in_bounds(hinge.angle)) return ValidationError{path.field("angle"), out_of_bounds};
  if (auto error = hinge.axis ? check_direction(*hinge.axis, path, "axis") : std::nullopt) return error;
  return check_times(hinge, path);
}

}  // namespace

MaybeError check_motion(const LevelMotion& motion, const JsonPath& path) {
  const auto check = [&](const auto& kind) {
    const MaybeError error = check_numbers(kind, path);
    return error ? error : check_motion_kind(kind, path);
  };
  return std::visit(check, motion);
}

}  // namespace surefoot::level
