#include "level/checks.hpp"

namespace surefoot::level {
namespace {

Found check_motion_kind(const SteadyMotion& /*steady*/, const JsonPath& /*place*/) { return std::nullopt; }
Found check_motion_kind(const PosedMotion& /*posed*/, const JsonPath& /*place*/) { return std::nullopt; }

Found check_motion_kind(const PathMotion& path, const JsonPath& place) {
  if (path.waypoints.empty()) return ValidationError{place.field("waypoints"), "must hold at least one"};
  for (std::size_t i = 0; i < path.waypoints.size(); ++i) {
    const Waypoint& waypoint = path.waypoints[i];
    const JsonPath at = place.field("waypoints").item(i);
    if (auto found = first_of({check_numbers(waypoint, at), check_from_zero(waypoint.pause, at, "pause")}))
      return found;
  }
  return first_of({check_above_zero(path.speed, place, "speed"), check_from_zero(path.pause, place, "pause")});
}

template <class Door>
Found check_times(const Door& door, const JsonPath& place) {
  return first_of(
      {check_above_zero(door.time, place, "time"), check_from_zero(door.close_after, place, "close_after")});
}

Found check_motion_kind(const SlideMotion& slide, const JsonPath& place) { return check_times(slide, place); }

Found check_motion_kind(const HingeMotion& hinge, const JsonPath& place) {
  if (!in_bounds(hinge.angle)) return ValidationError{place.field("angle"), out_of_bounds};
  if (auto found = hinge.axis ? check_direction(*hinge.axis, place, "axis") : std::nullopt) return found;
  return check_times(hinge, place);
}

}  // namespace

Found check_motion(const LevelMotion& motion, const JsonPath& place) {
  const auto check = [&](const auto& kind) {
    const Found found = check_numbers(kind, place);
    return found ? found : check_motion_kind(kind, place);
  };
  return std::visit(check, motion);
}

}  // namespace surefoot::level
