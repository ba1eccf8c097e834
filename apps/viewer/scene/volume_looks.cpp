#include "viewer/scene/volume_looks.hpp"

#include <algorithm>
#include <variant>

#include "base/linear.hpp"
#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::viewer {
namespace {

/// A ladder that would have more gets them further apart.
constexpr int max_rungs = 1024;
/// In body heights.
constexpr double rail_thickness = 0.045;
constexpr double water_overlap = 0.02;
constexpr double underwater_fog_distance = 4;

/// A body height along each of the object's own axes, before its scale is applied.
Vec3 local_body_height(const LevelObject& object, double body_height) {
  return quotient(splat(body_height), absolute(transform_of(object).scale));
}

}  // namespace

BoxesShape ladder_shape(const LevelObject& ladder, double body_height) {
  const auto& box = std::get<BoxShape>(ladder.shape);
  const Vec3& size = box.size;
  const Vec3 unit = local_body_height(ladder, body_height);
  const Vec3 rail{std::min(rail_thickness * unit.x, size.x / 4), size.y, std::min(rail_thickness * unit.z, size.z)};
  const Vec3 back = box.center.value_or(Vec3{}) + Vec3{0, 0, (rail.z - size.z) / 2};
  BoxesShape shape;
  for (const double side : {-0.5, 0.5}) shape.boxes.push_back({rail, back + Vec3{side * (size.x - rail.x), 0, 0}});
  const Vec3 rung{size.x - rail.x, 0.6 * rail_thickness * unit.y, 0.6 * rail.z};
  const double spacing = std::max(rung_spacing * unit.y, size.y / max_rungs);
  for (int count = 1; count * spacing + rung.y < size.y; ++count) {
    shape.boxes.push_back({rung, back + Vec3{0, count * spacing - size.y / 2, 0}});
  }
  return shape;
}

BoxShape water_shape(const LevelObject& water, double body_height) {
  const auto& box = std::get<BoxShape>(water.shape);
  const Vec3 extra = local_body_height(water, body_height) * water_overlap;
  return {box.size + product(extra, {2, 1, 2}), box.center.value_or(Vec3{}) - Vec3{0, extra.y / 2, 0}};
}

Color water_color(const LevelObject& water) {
  return water.look && water.look->color ? color_of(*water.look->color) : srgb(0x2c9cd8);
}

Atmosphere submerged(Atmosphere atmosphere, const Color& water, double body_height) {
  atmosphere.fog = atmosphere.horizon = atmosphere.sky = water * 0.7;
  atmosphere.fog_distance = std::min(atmosphere.fog_distance, underwater_fog_distance * body_height);
  atmosphere.sun = mixed(atmosphere.sun, water, 0.6);
  atmosphere.ambient = mixed(atmosphere.ambient, water, 0.6);
  return atmosphere;
}

}  // namespace surefoot::viewer
