#include <unordered_set>

#include "level/checks.hpp"

namespace surefoot::level {
namespace {

MaybeError check_lane_point(const LanePoint& point, const JsonPath& path) {
  if (auto error = check_numbers(point, path)) return error;
  return check_positive(point.width, path, "width");
}

MaybeError check_lane_stroke(const LevelStroke& stroke, const JsonPath& path) {
  if (stroke.brush != Brush::cut && stroke.brush != Brush::fill) return check_stroke(stroke, path);
  return ValidationError{path.field("brush"), "a lane cannot cut or fill holes; give this stroke to the terrain"};
}

MaybeError check_lane(const LevelLane& lane, const JsonPath& path) {
  if (auto error = first_of({check_name(lane.name, path.field("name")), check_numbers(lane, path),
                             check_positive(lane.bank_width, path, "bank_width"),
                             check_not_negative(lane.bank_height, path, "bank_height")})) {
    return error;
  }
  if (lane.bare && (*lane.bare < 0 || *lane.bare > 1)) {
    return ValidationError{path.field("bare"), "must be from 0 to 1, but is " + io::format_number(*lane.bare)};
  }
  if (lane.points.size() < 2) return ValidationError{path.field("points"), "a lane needs at least two"};
  if (auto error = check_each(lane.points, path.field("points"), check_lane_point)) return error;
  return check_list(lane.strokes, max_items, path.field("strokes"), check_lane_stroke);
}

}  // namespace

MaybeError check_lanes(const Level& level) {
  const JsonPath path = JsonPath().field("lanes");
  std::unordered_set<std::string_view> names;
  std::size_t points = 0;
  for (std::size_t i = 0; i < level.lanes.size(); ++i) {
    const LevelLane& lane = level.lanes[i];
    points += lane.points.size();
    if (points > max_lane_points) {
      return ValidationError{path.item(i, lane.name).field("points"),
                             "takes the lanes past the limit of " + std::to_string(max_lane_points) + " points in all",
                             ErrorCode::over_limit};
    }
    if (!lane.name.empty() && !names.insert(lane.name).second) {
      return ValidationError{path.item(i, lane.name).field("name"), "another lane has this name already"};
    }
  }
  return check_each(level.lanes, path, check_lane);
}

}  // namespace surefoot::level
