#pragma once

#include <memory>
#include <span>

#include "surefoot/game.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

struct AvatarPose {
  PlayerPose pose;
  /// The body's height when it stands.
  double full_height = 1.8;
  /// Relative to the ground.
  Vec3 velocity;
  bool grounded = true;
  /// How far moving ground is, in the world, beyond where it is drawn.
  Vec3 ground_lead;
};

/// A small animated character. Its stride follows the distance covered, and its feet find the ground under them.
class Avatar {
 public:
  /// A character with no stated look, or one of a level.
  Avatar();
  explicit Avatar(const LevelCharacter& character);
  Avatar(Avatar&& other) noexcept;
  Avatar& operator=(Avatar&& other) noexcept;
  ~Avatar();

  /// Moves the animation on by `seconds`, from 0, and adds the figure.
  void show(const World& world, const AvatarPose& pose, double seconds, const Color& tint, RenderScene& scene);
  /// Has the next `show` be as the first.
  void restart();
  /// The middle of each sole as it was last shown.
  [[nodiscard]] std::span<const Vec3> soles() const;

 private:
  struct Data;

  std::unique_ptr<Data> data_;
};

/// The player at a share of the game's last tick.
[[nodiscard]] AvatarPose avatar_pose(const Game& game, double fraction);

}  // namespace surefoot::viewer
