#pragma once

#include <span>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/character_rigs.hpp"
#include "viewer/scene/mode_poses.hpp"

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
  AvatarMode mode = AvatarMode::none;
  /// In degrees, for a box. It is above 0 where the ground rises ahead.
  double ground_pitch = 0;
};

/// What carries over from frame to frame. `moving`, `running` and `airborne` are blend weights from 0 to 1.
struct AnimationState {
  bool is_initialized = false;
  /// The smoothed facing direction, in world space.
  Vec3 forward;
  /// The unit direction of travel, in model space.
  Vec3 heading{0, 0, 1};
  double speed = 0;
  /// The position in the stride cycle, from 0 to 1.
  double phase = 0;
  double moving = 0;
  double running = 0;
  double airborne = 0;
  /// From -1 while rising to 1 while falling.
  double falling = 0;
  double height = 1;
  /// The smoothed ground height under the hips, so that they do not jerk on stairs as the feet do.
  double base = 0;
  double pitch = 0;
  double roll = 0;
  /// How far the knees bend after a landing.
  double squash = 0;
  double seconds = 0;
  AvatarMode mode = AvatarMode::none;
  ModeMotion in_mode;
};

/// A small procedurally animated character. Its stride follows the distance covered, and IK puts its feet on the
/// ground. It blends into a pose for each built-in movement mode.
class Avatar {
 public:
  /// The default character, or one of a level's.
  Avatar() : Avatar(LevelCharacter{}) {}
  explicit Avatar(const LevelCharacter& character)
      : rig_(rig_of(character.look)), filter_{character.collides_with.value_or(all_layers)} {}

  /// Advances the animation by `seconds`, and adds the avatar's meshes to the scene.
  void show(const World& world, const AvatarPose& pose, double seconds, const Color& tint, RenderScene& scene);
  /// Resets the animation, so that the next `show` does not blend from the previous pose.
  void restart() { state_ = {}; }
  /// The world position of each sole's center at the last `show`.
  [[nodiscard]] std::span<const Vec3> soles() const { return soles_; }
  /// The same for each hand. A mount has none.
  [[nodiscard]] std::span<const Vec3> hands() const { return hands_; }

 private:
  CharacterRig rig_;
  Filter filter_;
  AnimationState state_;
  std::vector<Vec3> soles_;
  std::vector<Vec3> hands_;
};

/// The player's pose at `fraction` of the way through the game's last tick.
[[nodiscard]] AvatarPose avatar_pose(const Game& game, double fraction);

}  // namespace surefoot::viewer
