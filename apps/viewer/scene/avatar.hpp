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
  /// From where a moving platform is drawn, between ticks, to where it is in the collision world.
  Vec3 ground_lead;
};

/// A small procedurally animated character. Its stride follows the distance covered, and IK puts its feet on the
/// ground.
class Avatar {
 public:
  /// The default character, or one of a level's.
  Avatar();
  explicit Avatar(const LevelCharacter& character);
  Avatar(Avatar&& other) noexcept;
  Avatar& operator=(Avatar&& other) noexcept;
  ~Avatar();

  /// Advances the animation by `seconds`, and adds the avatar's meshes to the scene.
  void show(const World& world, const AvatarPose& pose, double seconds, const Color& tint, RenderScene& scene);
  /// Resets the animation, so that the next `show` does not blend from the previous pose.
  void restart();
  /// The world position of each sole's center at the last `show`.
  [[nodiscard]] std::span<const Vec3> soles() const;

 private:
  struct Data;

  std::unique_ptr<Data> data_;
};

/// The player's pose at `fraction` of the way through the game's last tick.
[[nodiscard]] AvatarPose avatar_pose(const Game& game, double fraction);

}  // namespace surefoot::viewer
