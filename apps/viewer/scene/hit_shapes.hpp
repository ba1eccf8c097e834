#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// Shapes are outlined within this many body heights of the focus.
inline constexpr double outline_range = 40;

[[nodiscard]] Color outline_color(Role role);

/// Outlines an object's collision shape in the color of its role, and its visual shape in white if that differs.
class HitOutline {
 public:
  /// `visual_bounds` is the AABB of the object's meshes, in its local space but with its scale applied.
  HitOutline(const LevelObject& object, const Bounds& visual_bounds);

  /// Adds nothing if it is out of range.
  void show(const Transform& pose, const Vec3& focus, double body_height, std::vector<Line>& lines) const;

 private:
  Role role_;
  /// Empty for a mesh, a model or a terrain, which `show_triangle_outlines` draws if it is a solid.
  std::optional<LevelShape> shape_;
  /// For a sensor that is a hull, a cylinder or a ramp.
  std::optional<Mesh> hull_;
  std::optional<LevelShape> visual_shape_;
  Vec3 visual_scale_{1, 1, 1};
  /// The width of the near-miss band round a sphere or a capsule.
  double near_miss_ = 0;
  /// The bounding radius about the object's position.
  double radius_ = 0;
};

/// Outlines the triggers of a game's models, at `fraction` of the way through its last tick.
void show_model_triggers(const Level& level, const Game& game, double fraction, std::vector<Line>& lines);

/// Outlines the triangles of meshes and terrains close to the focus.
void show_triangle_outlines(const World& world, const std::function<Transform(const Object&)>& pose_of,
                            const Vec3& focus, double body_height, std::vector<Line>& lines);

}  // namespace surefoot::viewer
