#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "surefoot/math.hpp"

// The avatar's poses for the built-in movement modes, in its model space: it is 1 high, faces +Z and has the
// character's position at the origin.

namespace surefoot::viewer {

/// `none` is walking, jumping, falling and any mode of a game's own.
enum class AvatarMode : std::uint8_t { none, ladder, swim, mantle, wall_slide, dash };
inline constexpr std::size_t avatar_mode_count = 6;

/// From a name that `Game::mode` gives, or that is in a trace's `mode` column.
[[nodiscard]] AvatarMode avatar_mode_of(std::string_view name);

/// What the poses are animated by.
struct ModeMotion {
  /// How much of each mode's pose is shown. They add up to at most 1, and that of `none` stays 0.
  std::array<double, avatar_mode_count> weights{};
  /// The height of the feet above the bottom of the ladder.
  double climbed = 0;
  /// The position in the swimming stroke, from 0 to 1.
  double stroke = 0;
  /// From 0 while treading water to 1 while swimming along.
  double effort = 0;
  /// From -1 while swimming straight up to 1 while swimming straight down.
  double descent = 0;
  /// For how long the body has been in its mode.
  double seconds = 0;
};

/// The limbs are in the order of the -X side and then the +X side.
struct ModePose {
  /// How much of the avatar's pose this is, from 0 to 1. The rest is walking.
  double weight = 0;
  /// Moves the whole figure.
  Vec3 shift;
  /// Degrees forward about the hips, for the torso and for the legs, which then trail behind.
  double lean = 0;
  double trail = 0;
  /// From where each foot stands at rest.
  std::array<Vec3, 2> feet{};
  /// From each shoulder, in arm lengths.
  std::array<Vec3, 2> hands{};
};

/// The blend of the modes' poses. `crouch` is from 0 to 1, and in water it means a dive.
[[nodiscard]] ModePose mode_pose(const ModeMotion& motion, double crouch);

}  // namespace surefoot::viewer
