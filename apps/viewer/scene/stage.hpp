#pragma once

#include <memory>
#include <string>
#include <vector>

#include "viewer/scene/picture.hpp"
#include "surefoot/game.hpp"

namespace surefoot::viewer {

[[nodiscard]] Atmosphere atmosphere_of(const Level& level, double body_height);

/// How a level looks: its objects, scatter and weather.
class Stage {
 public:
  /// `game` was started from `level`. The stage keeps no reference to either.
  [[nodiscard]] static Result<Stage> load(const Level& level, const Game& game);

  Stage(Stage&& other) noexcept;
  Stage& operator=(Stage&& other) noexcept;
  ~Stage();

  /// Sets the atmosphere, and adds the level as it is at a share of the game's last tick, but not the player.
  void show(const Game& game, double fraction, Picture& picture) const;
  /// Adds the outlines of what sensors and solids are hit by, beside those of what is drawn for them.
  void show_hit_shapes(const Game& game, double fraction, Picture& picture) const;

  /// What could not be shown, such as a missing texture.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

 private:
  struct Data;
  explicit Stage(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::viewer
