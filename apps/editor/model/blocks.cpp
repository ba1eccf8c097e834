#include "editor/model/blocks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "editor/model/groups.hpp"
#include "editor/model/references.hpp"

namespace surefoot::editor {
namespace {

/// A riser is at most this share of the step height, so that the stairs survive a small change to the character.
constexpr double riser_share = 0.72;
/// In character heights. The riser for a character that cannot step up at all.
constexpr double fallback_riser = 0.125;
/// Two axes count as parallel if the sine between them is below this.
constexpr double parallel_sine = 1e-6;

std::int64_t steps_for(const Level& level, double height) {
  const CharacterSettings character = settings_of(player_character(level));
  const double riser =
      character.step_height > 0 ? riser_share * character.step_height : fallback_riser * character.height;
  return static_cast<std::int64_t>(std::clamp<double>(std::ceil(height / riser), 1, Mesh::max_steps));
}

Bounds standing_bounds(const Vec3& size) { return {{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}}; }

Bounds scaled_box(const BoxShape& box, const Vec3& scale) {
  return around(product(box.center.value_or(Vec3{}), scale), product(box.size, scale) / 2);
}

BoxShape box_shape_of(const Bounds& box, double unit) {
  const Vec3 center = round_to_unit(center_of(box), unit);
  return {round_to_unit(box.high - box.low, unit), center == Vec3{} ? std::nullopt : std::optional(center)};
}

/// `offset` is from the plan's position to the middle of the block's base, along the plan's axes.
LevelObject place_block(const Level& level, const BlockPlan& plan, const Vec3& offset, const Vec3& exact_size) {
  const double unit = finest_unit(level);
  const Vec3 size = round_to_unit(exact_size, unit);
  LevelObject block{.shape = box_shape_of(standing_bounds(size), unit)};
  Vec3 origin = offset;
  if (plan.kind == BlockKind::stairs) block.shape = StairsShape{size, steps_for(level, size.y)};
  if (plan.kind == BlockKind::ramp) block.shape = RampShape{size};
  if (plan.kind == BlockKind::cylinder) {
    block.shape = CylinderShape{std::min(size.x, size.z) / 2, size.y};
    origin.y += size.y / 2;
  }
  block.position = round_to_unit(plan.position + rotate(Rotation::from_degrees(plan.rotation), origin), unit);
  if (plan.rotation != Vec3{}) block.rotation = plan.rotation;
  return block;
}

/// The walls do not overlap, or their tops would z-fight at the corners.
std::vector<LevelObject> walls_for(const Level& level, const BlockPlan& plan) {
  const Vec3& size = plan.size;
  const double thickness = plan.wall_thickness;
  std::vector<LevelObject> walls;
  for (const double side : {-0.5, 0.5}) {
    walls.push_back(place_block(level, plan, {0, 0, side * (size.z - thickness)}, {size.x, size.y, thickness}));
    walls.push_back(
        place_block(level, plan, {side * (size.x - thickness), 0, 0}, {thickness, size.y, size.z - 2 * thickness}));
  }
  const std::string group = free_group_name(level, "room");
  for (LevelObject& wall : walls) wall.group = group;
  return walls;
}

/// What lies on an outer face follows that face, and the rest is clipped to the new bounds.
std::vector<Bounds> refitted(std::vector<Bounds> boxes, const Bounds& from, const Bounds& to, double tolerance) {
  for (Bounds& box : boxes) {
    for (int axis = 0; axis < 3; ++axis) {
      const double low = component(to.low, axis);
      const double high = component(to.high, axis);
      double& own_low = coordinate(box.low, axis);
      double& own_high = coordinate(box.high, axis);
      own_low = own_low < component(from.low, axis) + tolerance ? low : std::clamp(own_low, low, high);
      own_high = own_high > component(from.high, axis) - tolerance ? high : std::clamp(own_high, low, high);
    }
  }
  std::erase_if(boxes, [&](const Bounds& box) { return smallest(box.high - box.low) < tolerance; });
  return boxes.empty() ? std::vector{to} : boxes;
}

/// The point that is to `to` as the origin is to `from`. On an axis where the origin is outside the box, it stays.
Vec3 moved_origin(const Bounds& from, const Bounds& to) {
  Vec3 origin;
  for (int axis = 0; axis < 3; ++axis) {
    const double share = -component(from.low, axis) / component(from.high - from.low, axis);
    if (share >= 0 && share <= 1)
      coordinate(origin, axis) = std::lerp(component(to.low, axis), component(to.high, axis), share);
  }
  return origin;
}

}  // namespace

std::string_view name_of(BlockKind kind) {
  constexpr std::array<std::string_view, block_kind_count> names{"box", "room", "stairs", "ramp", "cylinder"};
  return names[static_cast<std::size_t>(kind)];
}

std::vector<LevelObject> blocks_for(const Level& level, const BlockPlan& plan) {
  const bool is_room = plan.kind == BlockKind::room;
  std::vector<LevelObject> blocks =
      is_room ? walls_for(level, plan) : std::vector{place_block(level, plan, {}, plan.size)};
  UniqueNames names(level.objects);
  // The first wall has a number too, since objects whose names differ only in their numbers are colored alike.
  for (LevelObject& block : blocks) block.name = names.take(std::string(is_room ? "wall 1" : name_of(plan.kind)));
  return blocks;
}

double contact_tolerance(const Level& level) { return player_height(level) / 1e4; }

int major_axis(const Vec3& a) {
  const Vec3 size = absolute(a);
  if (size.y == largest(size)) return 1;
  return size.x == largest(size) ? 0 : 2;
}

Transform frame_of(const LevelObject& object) {
  const Transform transform = transform_of(object);
  return {transform.position, transform.rotation};
}

Vec3 to_frame(const Transform& frame, const Vec3& point) {
  return rotate(inverse(frame.rotation), point - frame.position);
}

std::optional<Bounds> reframed(const Bounds& box, const Transform& from, const Transform& to) {
  const Matrix turn = matrix_of(inverse(to.rotation) * from.rotation);
  for (const Vec3& axis : {turn.x, turn.y}) {
    if (length(cross(axis, axis_vector(major_axis(axis)))) > parallel_sine) return std::nullopt;
  }
  const Vec3 offset = to_frame(to, from.position);
  return spanning(offset + turn * box.low, offset + turn * box.high);
}

std::vector<Bounds> boxes_of(const LevelObject& object) {
  const Vec3 scale = object.scale.value_or(splat(1));
  if (const auto* box = std::get_if<BoxShape>(&object.shape)) return {scaled_box(*box, scale)};
  std::vector<Bounds> boxes;
  if (const auto* set = std::get_if<BoxesShape>(&object.shape)) {
    for (const BoxShape& box : set->boxes) boxes.push_back(scaled_box(box, scale));
  }
  return boxes;
}

std::optional<Bounds> block_bounds(const LevelObject& object) {
  const Vec3 scale = object.scale.value_or(splat(1));
  if (smallest(scale) <= 0 || (object.look && (object.look->shape || !object.look->parts.empty()))) return std::nullopt;
  if (const auto* stairs = std::get_if<StairsShape>(&object.shape))
    return standing_bounds(product(stairs->size, scale));
  if (const auto* ramp = std::get_if<RampShape>(&object.shape)) return standing_bounds(product(ramp->size, scale));
  if (const auto* cylinder = std::get_if<CylinderShape>(&object.shape); cylinder != nullptr && scale.x == scale.z) {
    return around({}, product({cylinder->radius, cylinder->height / 2, cylinder->radius}, scale));
  }
  Bounds all;
  for (const Bounds& box : boxes_of(object)) all = merged(all, box);
  return all.empty() ? std::nullopt : std::optional(all);
}

void set_boxes(LevelObject& object, std::span<const Bounds> boxes, double unit) {
  BoxesShape set;
  for (const Bounds& box : boxes) set.boxes.push_back(box_shape_of(box, unit));
  object.shape = boxes.size() == 1 ? LevelShape(set.boxes.front()) : LevelShape(std::move(set));
  object.scale.reset();
}

LevelObject resized(const Level& level, const LevelObject& block, const Bounds& bounds) {
  const double unit = finest_unit(level);
  const Bounds old = block_bounds(block).value();
  const Vec3 size = round_to_unit(bounds.high - bounds.low, unit);
  const Vec3 old_size = round_to_unit(old.high - old.low, unit);
  const Vec3 origin = moved_origin(old, bounds);
  LevelObject result = block;
  result.scale.reset();
  if (auto* stairs = std::get_if<StairsShape>(&result.shape)) {
    *stairs = {size, size.y == old_size.y ? stairs->steps : steps_for(level, size.y)};
  } else if (auto* ramp = std::get_if<RampShape>(&result.shape)) {
    ramp->size = size;
  } else if (auto* cylinder = std::get_if<CylinderShape>(&result.shape)) {
    *cylinder = {(size.x != old_size.x ? size.x : size.z) / 2, size.y};
  } else {
    std::vector<Bounds> boxes = refitted(boxes_of(block), old, bounds, contact_tolerance(level));
    for (Bounds& box : boxes) box = {box.low - origin, box.high - origin};
    set_boxes(result, boxes, unit);
  }
  const Vec3 shift = round_to_unit(rotate(frame_of(block).rotation, origin), unit);
  if (shift != Vec3{}) result.position = rounded_sum(block.position.value_or(Vec3{}), shift, unit);
  return result;
}

std::optional<Incline> incline_of(const LevelObject& object) {
  const auto* stairs = std::get_if<StairsShape>(&object.shape);
  const auto* ramp = std::get_if<RampShape>(&object.shape);
  if (stairs == nullptr && ramp == nullptr) return std::nullopt;
  const Vec3 size = absolute(product(stairs != nullptr ? stairs->size : ramp->size, object.scale.value_or(splat(1))));
  Incline incline{atan2_degrees(size.y, size.z)};
  if (stairs != nullptr) {
    incline.steps = stairs->steps;
    incline.riser = size.y / static_cast<double>(stairs->steps);
    incline.tread = size.z / static_cast<double>(stairs->steps);
  }
  return incline;
}

}  // namespace surefoot::editor
