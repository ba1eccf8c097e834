#include "editor/properties/resizing.hpp"

#include <cmath>
#include <variant>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "editor/model/placement.hpp"
#include "editor/properties/property.hpp"

namespace surefoot::editor {
namespace {

/// A face within this share of the shape's size from the origin lies on it. Prefabs are rounded to three digits.
constexpr double on_origin_share = 0.005;

bool is_on_origin(double face, double size) { return std::abs(face) <= on_origin_share * size; }

/// Whether its size is given by numbers, and not by points or a file.
bool is_primitive(const LevelShape& shape) {
  const auto has_size = [](const auto& kind) {
    return requires { kind.size; }
    || requires { kind.radius; };
  };
  return std::visit(has_size, shape);
}

/// Null for a kind of shape that has none.
std::optional<Vec3>* center_in(LevelShape& shape) {
  const auto find = [](auto& kind) -> std::optional<Vec3>* {
    if constexpr (requires { kind.center; }) return &kind.center;
    return nullptr;
  };
  return std::visit(find, shape);
}

/// Sets the center of a shape of `size`, so that each face of `before` that lay on the origin still does.
void keep_faces(const Bounds& before, const Vec3& size, std::optional<Vec3>& center) {
  Vec3 moved = center.value_or(Vec3{});
  for (double Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const double old_size = before.high.*axis - before.low.*axis;
    // Both faces of a flat shape are on the origin. It grows upward, and to both sides.
    if (old_size == 0 && axis != &Vec3::y) continue;
    const double side = is_on_origin(before.low.*axis, old_size)    ? 1
                        : is_on_origin(before.high.*axis, old_size) ? -1
                                                                    : 0;
    const double wanted = round_as_typed(side * size.*axis / 2, 14);
    const bool is_unchanged =
        round_as_typed(size.*axis, 14) == round_as_typed(old_size, 14) && is_on_origin(moved.*axis - wanted, old_size);
    if (side != 0 && !is_unchanged) moved.*axis = wanted;
  }
  if (moved != center.value_or(Vec3{})) center = moved;
}

void keep_faces(const LevelShape& before, LevelShape& after) {
  const auto* old_set = std::get_if<BoxesShape>(&before);
  auto* set = std::get_if<BoxesShape>(&after);
  if (old_set != nullptr && set != nullptr && old_set->boxes.size() == set->boxes.size()) {
    for (std::size_t i = 0; i < set->boxes.size(); ++i) {
      keep_faces(shape_bounds(old_set->boxes[i]), set->boxes[i].size, set->boxes[i].center);
    }
  }
  std::optional<Vec3>* center = center_in(after);
  if (center == nullptr || !is_primitive(before)) return;
  const Bounds bounds = shape_bounds(after);
  keep_faces(shape_bounds(before), bounds.high - bounds.low, *center);
}

/// How far along `up` the lowest point of the object is from its origin. `bounds` is in its own space.
double base_height(const LevelObject& object, const Bounds& bounds, const Vec3& up) {
  const Transform pose = transform_of(object);
  const Vec3 own_up = product(rotate(inverse(pose.rotation), up), pose.scale);
  const Vec3 half = half_size_of(bounds);
  const bool is_rounded =
      std::holds_alternative<SphereShape>(object.shape) || std::holds_alternative<CapsuleShape>(object.shape);
  const double rounding = is_rounded ? half.x : 0;
  return dot(center_of(bounds), own_up) - dot(half - splat(rounding), absolute(own_up)) - rounding * length(own_up);
}

}  // namespace

bool is_size_path(std::string_view path) {
  if (path == "scale") return true;
  if (path.starts_with("look.")) path.remove_prefix(path.find('.') + 1);
  const std::string_view key = last_segment_of(path);
  return path == "shape" || (path.starts_with("shape.") && (key == "size" || key == "radius" || key == "height"));
}

void keep_footing(const Level& level, const LevelObject& before, const std::optional<Bounds>& standing,
                  LevelObject& after) {
  if (before.look && before.look->shape && after.look && after.look->shape) {
    keep_faces(*before.look->shape, *after.look->shape);
  }
  const bool is_reshaped = before.shape != after.shape;
  if (is_reshaped) keep_faces(before.shape, after.shape);
  // A terrain is the ground, and its lowest point is not what it stands on.
  if (std::holds_alternative<TerrainShape>(before.shape) || std::holds_alternative<TerrainShape>(after.shape)) return;
  const bool is_model = std::holds_alternative<ModelShape>(before.shape);
  const Bounds old = standing && is_model ? *standing : shape_bounds(before.shape);
  const Bounds now = is_reshaped ? shape_bounds(after.shape) : old;
  if (old.empty() || now.empty() || (!standing && !is_on_origin(old.low.y, old.high.y - old.low.y))) return;

  const Vec3 position = before.position.value_or(Vec3{});
  const Vec3 up = standing ? up_or_y(level.up, position) : rotate(transform_of(before).rotation, unit_y);
  const double rise = round_to_unit(base_height(before, old, up) - base_height(after, now, up), finest_unit(level));
  if (rise != 0) after.position = rounded_sum(position, up * rise, finest_unit(level));
}

}  // namespace surefoot::editor
