#pragma once

#include "base/linear.hpp"
#include "surefoot/character.hpp"

// Horizontal velocity, for any body. It has two parts: the body's own, which follows the stick, and the momentum from a
// launch or a knock-back, which only the ground, a wall or a stick held against it takes away. Each change of speed is
// integrated exactly, so that it has the same shape at any tick rate.

namespace surefoot {

/// A velocity over one tick.
struct VelocityRamp {
  Vec3 mean;
  Vec3 end;
};

/// What the body steers on.
struct Traction {
  bool on_ground = false;
  double grip = 1;
};

/// A velocity that changes steadily towards a target, by at most `max_change`, and then holds.
[[nodiscard]] VelocityRamp ramp(const Vec3& start, const Vec3& target, double max_change);

/// Finds out whether the game has launched the body since the last tick, by changing its velocity. `own_velocity` is
/// the state's less that of its ground.
void detect_launch(const CharacterSettings& settings, const Vec3& own_velocity, double dt, CharacterState& state);

/// Makes all of the body's horizontal velocity momentum, as `launch` does.
void make_momentum(const CharacterSettings& settings, CharacterState& state);

/// By how much steering may change the body's own velocity in `dt` seconds.
[[nodiscard]] double max_speed_change(const CharacterSettings& settings, const CharacterState::Memory& memory,
                                      const Traction& traction, double dt);

/// One tick of steering a horizontal velocity towards `wish`. Both are in the frame.
[[nodiscard]] VelocityRamp steer_level(const CharacterSettings& settings, const Frame& frame, const Vec3& velocity,
                                       const Vec3& wish, const Traction& traction, double dt,
                                       CharacterState::Memory& memory);

/// The same on a surface, which may be slow or slippery. `normal` is the ground's, in the frame.
[[nodiscard]] VelocityRamp steer_on(const Surface& surface, const Vec3& normal, const CharacterSettings& settings,
                                    const Frame& frame, const Vec3& velocity, Vec3 wish, double dt,
                                    CharacterState::Memory& memory);

/// Reduces the momentum by its part of the horizontal velocity that was lost, as to a wall. All are in world axes.
void lose_momentum(const Vec3& velocity_before, const Vec3& velocity_after, Vec3& momentum);

}  // namespace surefoot
