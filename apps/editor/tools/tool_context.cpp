#include "editor/tools/tool_context.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

/// The signed world axis that is closest to a direction.
Vec3 nearest_axis(const Vec3& direction) {
  const Vec3 size = absolute(direction);
  if (size.y == largest(size)) return {0, std::copysign(1.0, direction.y), 0};
  return size.x == largest(size) ? Vec3{std::copysign(1.0, direction.x), 0, 0}
                                 : Vec3{0, 0, std::copysign(1.0, direction.z)};
}

Vec3 rounded_place(const ToolContext& context, const Vec3& point, bool to_grid) {
  if (!to_grid) return round_to_unit(point, context.pointer_unit(point));
  const double step = context.settings.snapping.grid_step;
  return {snapped(point.x, step), snapped(point.y, step), snapped(point.z, step)};
}

/// Rounds two coordinates, and takes the third from the plane.
Vec3 rounded_on_plane(const ToolContext& context, const Vec3& point, const Vec3& normal, bool to_grid) {
  const Vec3 axis = nearest_axis(normal);
  const Vec3 rounded = rounded_place(context, point, to_grid);
  const Vec3 on_plane = rounded + axis * (dot(point - rounded, normal) / dot(axis, normal));
  return product(rounded, splat(1) - absolute(axis)) +
         product(round_to_unit(on_plane, context.fine_unit()), absolute(axis));
}

}  // namespace

double ToolContext::slope_of(const Vec3& normal, const Vec3& place) const {
  const Vec3 up = up_at(place);
  return atan2_degrees(length(cross(normal, up)), dot(normal, up));
}

double ToolContext::pointer_unit(const Vec3& place) const {
  return std::clamp(4 * view.pixel_size_at(place), fine_unit(), character.height / 100);
}

double ToolContext::step_for(const InputState& input, const Vec3& place) const {
  return is_on_grid(input) ? settings.snapping.grid_step : nice_number(pointer_unit(place));
}

std::optional<PickHit> ToolContext::solid_at(const ScreenPoint& pixel, const ObjectFilter& filter) const {
  const PickRay ray = view.ray_through(pixel);
  return scene.pick_solid(ray.origin, ray.direction, filter);
}

PickHit ToolContext::snap_hit(const PickHit& pick, bool to_grid, const ObjectFilter& filter) const {
  PickHit result = pick;
  result.point = rounded_on_plane(*this, pick.point, pick.normal, to_grid);
  // The surface may curve between the two points, so cast again at the rounded one.
  const double reach = length(result.point - pick.point) + fine_unit();
  const Vec3 axis = nearest_axis(pick.normal);
  const auto again = scene.pick_solid(result.point + axis * reach, -axis, filter);
  if (!again || again->distance == 0 || again->distance > 2 * reach) return result;
  const Vec3 kept = splat(1) - absolute(axis);
  result.point = product(result.point, kept) + product(round_to_unit(again->point, fine_unit()), absolute(axis));
  result.normal = again->normal;
  return result;
}

Vec3 ToolContext::place_at(const ScreenPoint& pixel, const Vec3& nearby, bool to_grid) const {
  if (const auto pick = solid_at(pixel)) return snap_hit(*pick, to_grid).point;
  constexpr double max_distances = 4;
  const PickRay ray = view.ray_through(pixel);
  const double distance = view.is_orthographic() ? view.depth_of(nearby) : length(nearby - view.eye);
  const auto level_point = ray.on_plane(nearby, up_at(nearby));
  if (!level_point || length(*level_point - view.eye) > max_distances * distance) {
    return rounded_place(*this, ray.at(distance), to_grid);
  }
  return rounded_on_plane(*this, *level_point, up_at(nearby), to_grid);
}

bool ToolContext::apply(const std::string& name, std::vector<Edit> edits) {
  for (const Edit& edit : edits) {
    const auto* strokes = std::get_if<SpliceStrokes>(&edit);
    if (strokes == nullptr || can_edit({ItemKind::object, strokes->object})) continue;
    reject(name_of(level(), Item{ItemKind::object, strokes->object}) + " is hidden or locked");
    return false;
  }
  if (const auto error = document.apply(name, std::move(edits))) {
    reject(error->message);
    return false;
  }
  scene.sync(document);
  return true;
}

void ToolContext::reject(const std::string& reason) {
  if (rejections.empty() || rejections.back() != reason) rejections.push_back(reason);
}

}  // namespace surefoot::editor
