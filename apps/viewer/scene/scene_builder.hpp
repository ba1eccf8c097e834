#pragma once

#include <string>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/batches.hpp"
#include "viewer/scene/hit_shapes.hpp"
#include "viewer/scene/mesh_cache.hpp"
#include "viewer/scene/motion_marks.hpp"

namespace surefoot::viewer {

[[nodiscard]] Atmosphere atmosphere_of(const Level& level, double body_height);

/// An object that is submitted in each frame, because it moves, can vanish or is translucent.
struct DynamicRenderable {
  ObjectIndex object = 0;
  MeshSet mesh_set;
  Color tint;
};

struct LevelMeshes {
  BatchList batches;
  std::vector<DynamicRenderable> dynamics;
  /// For each object, as `HitOutline` takes them.
  std::vector<Bounds> visual_bounds;
  std::vector<std::string> warnings;
};

/// Builds a level's meshes, scatter and atmosphere once, and adds them to each frame's scene.
class SceneBuilder {
 public:
  /// `game` must have been started from `level`. No reference to either is kept.
  [[nodiscard]] static Result<SceneBuilder> load(const Level& level, const Game& game);

  /// Sets the atmosphere, and adds the level at `fraction` of the way through the last tick. It does not add the
  /// player. Set the scene's view first, since the atmosphere is different under water.
  void show(const Game& game, double fraction, RenderScene& scene) const;
  /// Adds the outlines of the collision shapes, and of the visual shapes where those differ.
  void show_hit_shapes(const Game& game, double fraction, RenderScene& scene) const;

  /// What could not be shown, such as a missing texture.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return meshes_.warnings; }

 private:
  struct WaterBox {
    ObjectIndex object = 0;
    BoxShape box;
    Color color;
  };

  SceneBuilder(const Level& level, const Game& game, double body_height);
  [[nodiscard]] Atmosphere atmosphere_at(const Vec3& eye, const Game& game, double fraction) const;

  Atmosphere atmosphere_;
  std::vector<WaterBox> waters_;
  MotionMarks motion_marks_;
  LevelMeshes meshes_;
  std::vector<HitOutline> outlines_;
};

}  // namespace surefoot::viewer
