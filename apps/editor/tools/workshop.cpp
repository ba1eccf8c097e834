#include "editor/tools/workshop.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "editor/tools/tidy.hpp"

namespace surefoot::editor {
namespace {

/// The one of the world's axes, or of their opposites, that is most like a direction.
Vec3 nearest_axis(const Vec3& direction) {
  const Vec3 size = absolute(direction);
  if (size.y == largest(size)) return {0, std::copysign(1.0, direction.y), 0};
  return size.x == largest(size) ? Vec3{std::copysign(1.0, direction.x), 0, 0}
                                 : Vec3{0, 0, std::copysign(1.0, direction.z)};
}

Vec3 rounded_place(const Workshop& shop, const Vec3& point, bool to_grid) {
  if (!to_grid) return tidy(point, shop.hand_unit(point));
  const double step = shop.settings.snapping.grid_step;
  return {snapped(point.x, step), snapped(point.y, step), snapped(point.z, step)};
}

/// Rounds two coordinates, and takes the third from the plane.
Vec3 rounded_on_plane(const Workshop& shop, const Vec3& point, const Vec3& normal, bool to_grid) {
  const Vec3 axis = nearest_axis(normal);
  const Vec3 rounded = rounded_place(shop, point, to_grid);
  const Vec3 on_plane = rounded + axis * (dot(point - rounded, normal) / dot(axis, normal));
  return product(rounded, splat(1) - absolute(axis)) + product(tidy(on_plane, shop.fine_unit()), absolute(axis));
}

}  // namespace

Vec3 Workshop::up_at(const Vec3& place) const {
  const Vec3 up = level().up ? surefoot::up_at(*level().up, place) : unit_y;
  return up != Vec3{} ? up : unit_y;
}

double Workshop::slope_of(const Vec3& normal, const Vec3& place) const {
  const Vec3 up = up_at(place);
  return atan2_degrees(length(cross(normal, up)), dot(normal, up));
}

double Workshop::hand_unit(const Vec3& place) const {
  return std::clamp(4 * view.pixel_size_at(place), fine_unit(), hero.height / 100);
}

std::optional<Pick> Workshop::solid_at(const Pixel& pixel, const Counts& counts) const {
  const Ray ray = view.ray_through(pixel);
  return scene.pick_solid(ray.origin, ray.direction, counts);
}

Pick Workshop::settled(const Pick& pick, bool to_grid, const Counts& counts) const {
  Pick result = pick;
  result.point = rounded_on_plane(*this, pick.point, pick.normal, to_grid);
  // The surface may curve between the two points.
  const double reach = length(result.point - pick.point) + fine_unit();
  const Vec3 axis = nearest_axis(pick.normal);
  const auto again = scene.pick_solid(result.point + axis * reach, -axis, counts);
  if (!again || again->distance == 0 || again->distance > 2 * reach) return result;
  const Vec3 kept = splat(1) - absolute(axis);
  result.point = product(result.point, kept) + product(tidy(again->point, fine_unit()), absolute(axis));
  result.normal = again->normal;
  return result;
}

Vec3 Workshop::place_at(const Pixel& pixel, const Vec3& nearby, bool to_grid) const {
  if (const auto pick = solid_at(pixel)) return settled(*pick, to_grid).point;
  constexpr double most_distances = 4;
  const Ray ray = view.ray_through(pixel);
  const double distance = length(nearby - view.eye);
  const auto level_point = ray.on_plane(nearby, up_at(nearby));
  if (!level_point || length(*level_point - view.eye) > most_distances * distance) {
    return rounded_place(*this, ray.at(distance), to_grid);
  }
  return rounded_on_plane(*this, *level_point, up_at(nearby), to_grid);
}

bool Workshop::apply(const std::string& name, std::vector<Edit> edits) {
  if (const auto error = document.apply(name, std::move(edits))) {
    refuse(error->message);
    return false;
  }
  scene.follow(document);
  return true;
}

void Workshop::refuse(const std::string& reason) {
  if (refusals.empty() || refusals.back() != reason) refusals.push_back(reason);
}

}  // namespace surefoot::editor
