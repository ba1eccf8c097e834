#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "stage/picture.hpp"
#include "surefoot/game.hpp"

namespace surefoot::game {

/// The overlay that shows what is hit, in the color of its role, and in white what is drawn where that differs.
class HitShapes {
 public:
  /// `drawn` holds each object's meshes, in the object's space but with its scale applied.
  HitShapes(const Level& level, const std::vector<Bounds>& drawn);

  void show(const Game& game, double fraction, std::vector<Line>& lines) const;

 private:
  struct Entry {
    Role role = Role::solid;
    /// Without one for a mesh or a terrain, whose triangles the world has.
    std::optional<LevelShape> shape;
    std::optional<LevelShape> drawn;
    Vec3 drawn_scale{1, 1, 1};
    /// What is within this of a sphere or a capsule is a near miss.
    double near_miss = 0;
    /// How far from the object's position it reaches.
    double reach = 0;
  };

  void show_triangles(const Game& game, double fraction, std::vector<Line>& lines) const;

  std::vector<Entry> entries_;
  /// A mesh's triangles are unpacked when they are first shown. It is kept, so that no other takes its address.
  mutable std::map<const void*, std::pair<Mesh, std::vector<Triangle>>> triangles_;
};

}  // namespace surefoot::game
