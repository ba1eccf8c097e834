#include "editor/model/placement.hpp"

#include <cmath>
#include <map>
#include <string>
#include <variant>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "level/files.hpp"
#include "level/shapes.hpp"
#include "surefoot/model.hpp"

namespace surefoot::editor {
namespace {

/// An origin within this share of a model's size from the middle of its base is where its maker wants it to stand, as
/// on a tree with a lopsided crown and with roots.
constexpr double origin_leeway = 0.25;

struct LocalShapeBounds {
  Bounds operator()(const Box& box) const { return around(box.center, box.size / 2); }
  Bounds operator()(const Sphere& sphere) const { return around(sphere.center, splat(sphere.radius)); }
  Bounds operator()(const Capsule& capsule) const {
    return grown(spanning(capsule.a, capsule.b), splat(capsule.radius));
  }
  Bounds operator()(const ModelShape* /*model*/) const { return {}; }
  Bounds operator()(const Arc& arc) const { return around({}, {arc.tunnel_radius, arc.tunnel_radius, arc.tube}); }

  Bounds operator()(const TerrainShape* terrain) const {
    const Vec3 cells{static_cast<double>(terrain->columns - 1), 0, static_cast<double>(terrain->rows - 1)};
    return spanning({}, cells * terrain->spacing);
  }

  Bounds operator()(const level::MeshRef& mesh) const {
    Bounds bounds;
    for (const Vec3& vertex : mesh->vertices) bounds = merged(bounds, vertex);
    return bounds;
  }

  Bounds operator()(const std::vector<Box>& boxes) const {
    Bounds bounds;
    for (const Box& box : boxes) bounds = merged(bounds, (*this)(box));
    return bounds;
  }
};

/// The point of a model that is set on the ground, in its own space.
Vec3 foot_of(const Bounds& bounds) {
  if (bounds.empty()) return {};
  const Vec3 leeway = (bounds.high - bounds.low) * origin_leeway;
  const Vec3 middle = center_of(bounds);
  const bool is_centered = std::abs(middle.x) <= leeway.x && std::abs(middle.z) <= leeway.z;
  const bool is_rooted = is_centered && bounds.low.y <= 0 && -bounds.low.y <= leeway.y;
  return {is_centered ? 0 : middle.x, is_rooted ? 0 : bounds.low.y, is_centered ? 0 : middle.z};
}

/// The world AABB of a group. A sensor includes its origin, so that a floating pickup still floats. A model counts as
/// its foot.
Bounds group_bounds(const Level& level, std::span<const LevelObject> objects) {
  std::map<std::string, Vec3> feet;
  Bounds all;
  for (const LevelObject& object : objects) {
    Bounds own = shape_bounds(object.shape);
    if (own.empty() || role_of(object) != Role::solid) own = merged(own, Vec3{});
    if (const auto* model = std::get_if<ModelShape>(&object.shape)) {
      const auto [foot, is_new] = feet.try_emplace(model->file);
      if (is_new) foot->second = foot_of(model_bounds(level::file_of(model->file, level)));
      own = around(foot->second, {});
    }
    all = merged(all, bounds_of(Box{own.high - own.low, center_of(own)}, transform_of(object)));
  }
  return all;
}

double nearest_multiple(double number, double step) { return std::round(number / step) * step; }

/// Adjusts an offset across the ground, so that `origin` lands on the grid. If `corner` is on the grid now, it stays on
/// it instead: a box that is three steps wide cannot have both its middle and its faces there.
Vec3 snap_offset(const Level& level, Vec3 offset, const Vec3& origin, const Vec3& corner, const DropTarget& target) {
  const Vec3 up = absolute(up_or_y(level.up, target.point));
  const double step = target.grid_step;
  const double fine = player_height(level) / 1000;
  const auto is_on_grid = [&](double number) { return std::abs(nearest_multiple(number, step) - number) < fine; };
  for (double Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    // On ground that slopes across the axes, a step along any of them would leave it.
    if (up.*axis != 0) continue;
    if (step <= 0) {
      const double from_target = origin.*axis + offset.*axis - target.point.*axis;
      offset.*axis += round_to_unit(from_target, fine) - from_target;
      continue;
    }
    const double from = !is_on_grid(origin.*axis) && is_on_grid(corner.*axis) ? corner.*axis : origin.*axis;
    offset.*axis = nearest_multiple(from + offset.*axis, step) - from;
  }
  return offset;
}

}  // namespace

Bounds shape_bounds(const LevelShape& shape) { return std::visit(LocalShapeBounds{}, level::lower(shape)); }

Bounds model_bounds(const std::filesystem::path& file) {
  Bounds bounds;
  const Result<Model> model = load_model(file);
  if (!model) return bounds;
  for (const Vec3& vertex : model->vertices) bounds = merged(bounds, vertex);
  return bounds;
}

Vec3 model_origin_for(const Level& level, const Bounds& bounds, const DropTarget& target) {
  const Vec3 up = up_or_y(level.up, target.point);
  const Vec3 foot = rotate(Rotation::from_degrees(upright_degrees(up)), foot_of(bounds));
  if (foot == Vec3{}) return target.point;
  return round_to_unit(snap_offset(level, target.point - foot, {}, {}, target), finest_unit(level));
}

Vec3 drop_offset(const Level& level, std::span<const LevelObject> objects, const DropTarget& target) {
  const Bounds bounds = group_bounds(level, objects);
  const Vec3 up = up_or_y(level.up, target.point);
  const Vec3 base = center_of(bounds) - up * dot(half_size_of(bounds), absolute(up));
  return snap_offset(level, target.point - base, transform_of(objects.front()).position, bounds.low, target);
}

}  // namespace surefoot::editor
