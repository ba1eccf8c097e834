#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// How far from the hero shapes are outlined, in body heights.
inline constexpr double outline_range = 40;

[[nodiscard]] Color outline_color(Role role);

/// Shows what one object is hit by, in the color of its role, and in white what is drawn where that differs.
class HitOutline {
 public:
  /// `visual_bounds` holds the object's meshes, in its own space but with its scale applied.
  HitOutline(const LevelObject& object, const Bounds& visual_bounds);

  /// Adds nothing if it is out of range.
  void show(const Transform& pose, const Vec3& focus, double body_height, std::vector<Line>& lines) const;

 private:
  Role role_;
  /// Without one for a sheet.
  std::optional<LevelShape> shape_;
  std::optional<LevelShape> visual_shape_;
  Vec3 visual_scale_{1, 1, 1};
  /// What is within this of a sphere or a capsule is a near miss.
  double near_miss_ = 0;
  /// How far from the object's position it reaches.
  double radius_ = 0;
};

/// Shows the triangles of meshes and terrains close to the hero.
class TriangleOutlines {
 public:
  void show(const World& world, const std::function<Transform(const Object&)>& pose_of, const Vec3& focus,
            double body_height, std::vector<Line>& lines) const;

 private:
  /// A mesh's triangles are unpacked when they are first shown. It is kept, so that no other takes its address.
  mutable std::map<const void*, std::pair<Mesh, std::vector<Triangle>>> triangles_;
};

/// The overlay of both, for a game.
class HitShapes {
 public:
  /// `visual_bounds` is as for `HitOutline`, for each object.
  HitShapes(const Level& level, const std::vector<Bounds>& visual_bounds);

  void show(const Game& game, double fraction, std::vector<Line>& lines) const;

 private:
  std::vector<HitOutline> outlines_;
  TriangleOutlines triangles_;
};

}  // namespace surefoot::viewer
