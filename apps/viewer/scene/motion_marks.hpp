#pragma once

#include <memory>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// Animated arrows that show which way a conveyor belt runs and a launch pad throws. An object whose look has a shape
/// of its own, or is invisible, gets none.
class MotionMarks {
 public:
  MotionMarks(const Level& level, double body_height);

  /// Adds the marks that are near the player, at `fraction` of the way through the last tick.
  void show(const Game& game, double fraction, RenderScene& scene) const;

 private:
  struct Mark {
    ObjectIndex object = 0;
    /// The object's AABB in its local space, with its scale applied.
    Bounds bounds;
    /// In world axes.
    Vec3 velocity;
    /// A pad that is a solid is marked on its top, and one that is a sensor on its bottom.
    bool is_solid = false;
  };

  void show_belt(const Mark& belt, const Transform& pose, double seconds, RenderScene& scene) const;
  void show_pad(const Mark& pad, const Transform& pose, double seconds, RenderScene& scene) const;

  double body_height_;
  std::vector<Mark> belts_;
  std::vector<Mark> pads_;
  std::shared_ptr<const RenderMesh> chevron_;
  std::shared_ptr<const RenderMesh> disc_;
  std::shared_ptr<const RenderMesh> arrowhead_;
};

}  // namespace surefoot::viewer
