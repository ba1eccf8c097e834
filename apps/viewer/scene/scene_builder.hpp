#pragma once

#include <memory>
#include <string>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

[[nodiscard]] Atmosphere atmosphere_of(const Level& level, double body_height);

/// Builds a level's meshes, scatter and atmosphere once, and adds them to each frame's scene.
class SceneBuilder {
 public:
  /// `game` must have been started from `level`. No reference to either is kept.
  [[nodiscard]] static Result<SceneBuilder> load(const Level& level, const Game& game);

  SceneBuilder(SceneBuilder&& other) noexcept;
  SceneBuilder& operator=(SceneBuilder&& other) noexcept;
  ~SceneBuilder();

  /// Sets the atmosphere, and adds the level at `fraction` of the way through the last tick. It does not add the
  /// player.
  void show(const Game& game, double fraction, RenderScene& scene) const;
  /// Adds the outlines of the collision shapes, and of the visual shapes where those differ.
  void show_hit_shapes(const Game& game, double fraction, RenderScene& scene) const;

  /// What could not be shown, such as a missing texture.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

 private:
  struct Data;
  explicit SceneBuilder(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::viewer
