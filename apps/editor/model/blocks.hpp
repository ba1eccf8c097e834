#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "surefoot/level.hpp"

// Blocks are the shapes that a level is blocked out with: boxes, stairs, ramps and cylinders. Each fills a box, and is
// made and resized by that box.

namespace surefoot::editor {

/// A room is a group of four boxes.
enum class BlockKind : std::uint8_t { box, room, stairs, ramp, cylinder };
inline constexpr int block_kind_count = static_cast<int>(BlockKind::cylinder) + 1;

/// Such as "stairs".
[[nodiscard]] std::string_view name_of(BlockKind kind);

struct BlockPlan {
  BlockKind kind = BlockKind::box;
  /// The middle of the base.
  Vec3 position;
  /// In degrees, as for an object. Stairs and ramps rise towards their own +Z.
  Vec3 rotation;
  /// Along its own axes. For a room, the outside.
  Vec3 size;
  /// Of a room's walls. A length under half its width and depth.
  double wall_thickness = 0;

  friend bool operator==(const BlockPlan&, const BlockPlan&) = default;
};

/// The objects for a plan, with names and a group that the level does not have yet.
[[nodiscard]] std::vector<LevelObject> blocks_for(const Level& level, const BlockPlan& plan);

/// Two faces that are nearer than this count as one plane.
[[nodiscard]] double contact_tolerance(const Level& level);
[[nodiscard]] inline double& coordinate(Vec3& a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
[[nodiscard]] inline Vec3 axis_vector(int axis) { return {axis == 0 ? 1. : 0, axis == 1 ? 1. : 0, axis == 2 ? 1. : 0}; }
/// The axis along which a vector is longest.
[[nodiscard]] int major_axis(const Vec3& a);

/// An object's position and rotation, without its scale. Blocks are measured in this frame.
[[nodiscard]] Transform frame_of(const LevelObject& object);
[[nodiscard]] Vec3 to_frame(const Transform& frame, const Vec3& point);
/// The same box in another frame. Nothing unless the axes of the two are parallel.
[[nodiscard]] std::optional<Bounds> reframed(const Bounds& box, const Transform& from, const Transform& to);

/// Nothing if the object is no block, is mirrored, or is drawn as a shape that would not follow a resize.
[[nodiscard]] std::optional<Bounds> block_bounds(const LevelObject& object);
/// The boxes of a `box` or `boxes` shape, scaled. Empty for any other shape.
[[nodiscard]] std::vector<Bounds> boxes_of(const LevelObject& object);
/// Replaces the shape and the scale with at least one box.
void set_boxes(LevelObject& object, std::span<const Bounds> boxes, double unit);

/// A block that fills `bounds`. Its origin keeps its place in it, so a door's hinge stays on its edge. The openings of
/// a wall stay where they are, and stairs get as many steps as their new height needs.
[[nodiscard]] LevelObject resized(const Level& level, const LevelObject& block, const Bounds& bounds);

/// The slope of stairs or a ramp.
struct Incline {
  double degrees = 0;
  /// All three are 0 for a ramp.
  std::int64_t steps = 0;
  double riser = 0;
  double tread = 0;
};

/// Nothing for any other shape.
[[nodiscard]] std::optional<Incline> incline_of(const LevelObject& object);

}  // namespace surefoot::editor
