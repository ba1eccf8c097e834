#pragma once

#include <memory>

#include "stage/picture.hpp"
#include "surefoot/game.hpp"

namespace surefoot::game {

struct FigurePose {
  PlayerPose pose;
  /// The body's height when it stands.
  double full_height = 1.8;
  /// Relative to the ground.
  Vec3 velocity;
  bool grounded = true;
};

/// A small animated character. Its stride follows the distance covered, and its feet find the ground under them.
class Figure {
 public:
  /// A character with no stated look, or one of a level.
  Figure();
  explicit Figure(const LevelCharacter& character);
  Figure(Figure&& other) noexcept;
  Figure& operator=(Figure&& other) noexcept;
  ~Figure();

  /// Moves the animation on by `seconds`, from 0, and adds the figure.
  void show(const World& world, const FigurePose& pose, double seconds, const Color& tint, Picture& picture);

 private:
  struct Data;

  std::unique_ptr<Data> data_;
};

/// The player at a share of the game's last tick.
[[nodiscard]] FigurePose figure_pose(const Game& game, double fraction);

}  // namespace surefoot::game
