#pragma once

#include <memory>
#include <string>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

[[nodiscard]] Atmosphere atmosphere_of(const Level& level, double body_height);

/// How a level looks: its objects, scatter and weather.
class SceneBuilder {
 public:
  /// `game` was started from `level`. The stage keeps no reference to either.
  [[nodiscard]] static Result<SceneBuilder> load(const Level& level, const Game& game);

  SceneBuilder(SceneBuilder&& other) noexcept;
  SceneBuilder& operator=(SceneBuilder&& other) noexcept;
  ~SceneBuilder();

  /// Sets the atmosphere, and adds the level as it is at a share of the game's last tick, but not the player.
  void show(const Game& game, double fraction, RenderScene& scene) const;
  /// Adds the outlines of what sensors and solids are hit by, beside those of what is drawn for them.
  void show_hit_shapes(const Game& game, double fraction, RenderScene& scene) const;

  /// What could not be shown, such as a missing texture.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

 private:
  struct Data;
  explicit SceneBuilder(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::viewer
