#include "editor/tools/drag_selection.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_set>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/select_tool.hpp"
#include "editor/tools/snapping.hpp"
#include "level/shapes.hpp"

namespace surefoot::editor {
namespace {

constexpr int scale_digits = 5;

std::optional<Vec3> position_of(const ToolContext& context, const Item& item) {
  const Level& level = context.level();
  if (item.kind == ItemKind::object) return level.objects[item.index].position.value_or(Vec3{});
  if (item.kind == ItemKind::waypoint) return waypoint_position(level, item);
  if (item.kind == ItemKind::player) return context.scene.spawn();
  return item.kind == ItemKind::intent ? level.intended[item.index].position : std::nullopt;
}

/// An object's position, or the center of its bounds if the position is far off, as at a terrain's corner.
std::optional<Vec3> pivot_of(const ToolContext& context, const Item& item) {
  const auto position = position_of(context, item);
  if (item.kind != ItemKind::object) return position;
  const Bounds bounds = context.scene.bounds_of(item);
  if (bounds.empty()) return position;
  const bool is_near = contains(grown(bounds, splat(largest(half_size_of(bounds)) / 2)), {*position, *position});
  if (is_near && !std::holds_alternative<TerrainShape>(context.level().objects[item.index].shape)) return position;
  return round_to_unit(center_of(bounds), context.fine_unit());
}

/// An unchanged field stays as it was, set or not. One that is changed back to its default is cleared.
template <class Value>
std::optional<Value> updated_field(const std::optional<Value>& old, const Value& value, const Value& default_value) {
  if (value == old.value_or(default_value)) return old;
  return value == default_value ? std::nullopt : std::optional(value);
}

Vec3 scaled_offset(const Vec3& delta, const DragTransform& drag) {
  Vec3 result = delta;
  for (int i = 0; i < 3; ++i) {
    result += drag.axes[i] * (dot(delta, drag.axes[i]) * (component(drag.scaling, i) - 1));
  }
  return result;
}

/// A round shape scales uniformly. A rotated one cannot shear, so each local axis takes the factor that it grows by.
Vec3 new_scale(const Vec3& scale, const Rotation& rotation, bool is_uniform, const DragTransform& drag) {
  const Vec3& scaling = drag.scaling;
  const double uniform_factor = scaling.x != 1 ? scaling.x : (scaling.y != 1 ? scaling.y : scaling.z);
  const auto grown_along = [&](double size, const Vec3& axis) {
    const Vec3 image = scaled_offset(axis, drag);
    const double factor = is_uniform ? uniform_factor : std::copysign(length(image), dot(image, axis));
    return round_to_digits(factor, scale_digits + 1) == 1 ? size : round_to_digits(size * factor, scale_digits);
  };
  const Matrix axes = matrix_of(rotation);
  return {grown_along(scale.x, axes.x), grown_along(scale.y, axes.y), grown_along(scale.z, axes.z)};
}

}  // namespace

std::optional<Vec3> pivot_of_selection(const ToolContext& context) {
  Bounds pivots;
  for (const Item& item : context.document.selection()) {
    if (const auto pivot = pivot_of(context, item)) pivots = merged(pivots, *pivot);
  }
  return pivots.empty() ? std::nullopt : std::optional(center_of(pivots));
}

Transform active_transform(const ToolContext& context) {
  const std::span<const Item> items = context.document.selection();
  for (std::size_t i = items.size(); i-- > 0;) {
    const auto position = position_of(context, items[i]);
    if (!position) continue;
    if (items[i].kind == ItemKind::object) return transform_of(context.level().objects[items[i].index]);
    if (items[i].kind != ItemKind::player) return {*position};
    const Vec3 up = context.up_at(*position);
    const Vec3 forward = forward_for(context.scene.spawn_facing(), up);
    return {*position, rotation_of({cross(up, forward), up, forward})};
  }
  return {};
}

DragSelection::DragSelection(const ToolContext& context, const Vec3& pivot)
    : context_(context), pivot_(pivot), is_dragged_(context.level().objects.size()) {
  const Level& level = context.level();
  std::map<std::size_t, std::vector<std::size_t>, std::greater<>> copied;
  for (const Item& item : context.document.selection()) {
    if (item.kind == ItemKind::waypoint) copied[item.index].push_back(item.waypoint);
    if (item.kind == ItemKind::player) player_ = level.player;
    if (item.kind == ItemKind::intent && level.intended[item.index].position) {
      intents_.emplace_back(item.index, level.intended[item.index]);
    }
    if (item.kind == ItemKind::lane) lanes_.emplace_back(item.index, level.lanes[item.index]);
    if (item.kind != ItemKind::object) continue;
    const LevelObject& object = level.objects[item.index];
    is_dragged_[item.index] = true;
    poses_.push_back({item.index, object.position, object.rotation, object.scale});
    if (object.spawn) copied.try_emplace(item.index);
  }
  for (auto& [index, waypoints] : copied) copied_.push_back({index, level.objects[index], std::move(waypoints)});
}

Vec3 DragSelection::transformed(const Vec3& point, const DragTransform& drag) const {
  Vec3 delta = drag.offset;
  if (drag.rotation != Rotation{} || drag.scaling != splat(1)) {
    const Vec3 arm = point - pivot_;
    delta += round_to_unit(rotate(drag.rotation, scaled_offset(arm, drag)) - arm, context_.fine_unit());
  }
  return rounded_sum(point, delta, context_.fine_unit() / 100);
}

SetPose DragSelection::transformed(const SetPose& pose, const DragTransform& drag) const {
  SetPose result = pose;
  result.position = updated_field(pose.position, transformed(pose.position.value_or(Vec3{}), drag), {});
  const Vec3 degrees = pose.rotation.value_or(Vec3{});
  if (drag.rotation != Rotation{}) {
    result.rotation =
        updated_field(pose.rotation, euler_degrees_of(drag.rotation * Rotation::from_degrees(degrees), degrees), {});
  }
  if (drag.scaling != splat(1)) {
    const bool is_uniform = level::is_round(context_.level().objects[pose.object].shape);
    const Vec3 scale = new_scale(pose.scale.value_or(splat(1)), Rotation::from_degrees(degrees), is_uniform, drag);
    result.scale = updated_field(pose.scale, scale, splat(1));
  }
  return result;
}

LevelObject DragSelection::transformed(const CopiedObject& copied, const DragTransform& drag) const {
  LevelObject object = copied.object;
  const Vec3 position = object.position.value_or(Vec3{});
  const Vec3 object_delta = has_object(copied.index) ? transformed(position, drag) - position : Vec3{};
  const double unit = context_.fine_unit() / 100;
  for (const std::size_t i : copied.waypoints) {
    Vec3& offset = std::get<PathMotion>(*object.motion).waypoints[i].offset;
    const Vec3 place = position + offset;
    offset = rounded_sum(offset, round_to_unit(transformed(place, drag) - place - object_delta, unit), unit);
  }
  if (object.spawn && has_object(copied.index)) object.spawn = transformed(*object.spawn, drag);
  // Keep the current pose, which a separate `SetPose` edit changes.
  const LevelObject& now = context_.level().objects[copied.index];
  set_pose(object, {copied.index, now.position, now.rotation, now.scale});
  return object;
}

LevelLane DragSelection::transformed(LevelLane lane, const DragTransform& drag) const {
  const Vec3 up = context_.up_at(pivot_);
  const double stretching = length(scaled_offset(up, drag));
  const double widening = std::sqrt(std::abs(drag.scaling.x * drag.scaling.y * drag.scaling.z) / stretching);
  const auto scale = [&](double& size, double factor) {
    if (drag.scaling != splat(1)) size = round_to_digits(size * factor, scale_digits);
  };
  for (LanePoint& point : lane.points) {
    point.position = transformed(point.position, drag);
    scale(point.width, widening);
    if (point.ledge) scale(*point.ledge, stretching);
  }
  if (lane.bank_width) scale(*lane.bank_width, widening);
  if (lane.bank_height) scale(*lane.bank_height, stretching);
  for (LevelStroke& stroke : lane.strokes) {
    stroke.position = transformed(stroke.position, drag);
    if (stroke.end) stroke.end = transformed(*stroke.end, drag);
    scale(stroke.radius, widening);
    if (stroke.strength && (stroke.brush == Brush::raise || stroke.brush == Brush::lower))
      scale(*stroke.strength, stretching);
  }
  return lane;
}

LevelPlayer DragSelection::transformed(const LevelPlayer& player, const DragTransform& drag) const {
  LevelPlayer result = player;
  const Vec3 position = transformed(spawn_, drag);
  if (position != spawn_) result.position = player.position ? position : round_to_unit(position, context_.fine_unit());
  // The spawn search chooses a position and a facing together, so once the position is set the facing must be too.
  if (result.position) result.facing = updated_field(player.facing, facing_, 0.0);
  if (drag.rotation == Rotation{}) return result;
  CharacterState body;
  body.up = context_.up_at(position);
  body.forward = across(rotate(drag.rotation, forward_for(facing_, context_.up_at(spawn_))), body.up);
  if (body.forward == Vec3{}) return result;
  const double facing = round_to_unit(facing_of(body), 0.001);
  result.facing = result.position ? updated_field(player.facing, facing, 0.0) : facing;
  return result;
}

std::vector<Edit> DragSelection::edits_for(const DragTransform& drag) const {
  std::vector<Edit> edits;
  edits.reserve(poses_.size() + copied_.size() + intents_.size() + 1);
  for (const CopiedObject& copied : copied_) {
    LevelObject object = transformed(copied, drag);
    if (object == context_.level().objects[copied.index]) continue;
    edits.emplace_back(Splice<LevelObject>{copied.index, 1, {std::move(object)}});
  }
  for (const SetPose& pose : poses_) edits.emplace_back(transformed(pose, drag));
  for (const auto& [index, lane] : lanes_) edits.emplace_back(Splice<LevelLane>{index, 1, {transformed(lane, drag)}});
  if (player_) edits.emplace_back(SetPlayer{transformed(*player_, drag)});
  for (auto [index, intent] : intents_) {
    intent.position = transformed(*intent.position, drag);
    edits.emplace_back(Splice<LevelIntent>{index, 1, {std::move(intent)}});
  }
  return edits;
}

Bounds DragSelection::extent(const Rotation& axes) const {
  const Rotation back = inverse(axes);
  const auto local = [&](const Transform& transform) {
    return Transform{rotate(back, transform.position - pivot_), back * transform.rotation, transform.scale};
  };
  Bounds bounds;
  std::unordered_set<std::uint64_t> others;
  for (const SetPose& pose : poses_) {
    const LevelObject& object = context_.level().objects[pose.object];
    if (const auto shape = level::lower_to<Shape>(object.shape)) {
      bounds = merged(bounds, bounds_of(*shape, local(transform_of(object))));
    } else {
      others.insert(context_.document.object_revisions()[pose.object].uid);
    }
  }
  const World& world = context_.scene.world();
  for (const ObjectId id : others.empty() ? std::vector<ObjectId>{} : world.objects()) {
    const Object& solid = *world.find(id);
    if (others.contains(solid.options.user_data))
      bounds = merged(bounds, bounds_of(solid.shape, local(solid.transform)));
  }
  if (player_) bounds = merged(bounds, local({spawn_}).position);
  return bounds.empty() ? Bounds{{}, {}} : bounds;
}

}  // namespace surefoot::editor
