#pragma once

#include "character/capsule/motion.hpp"
#include "character/capsule/platforms.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// A character with its feet at `position`, as `place` gives it. The journal is left as it was.
[[nodiscard]] CharacterState placed(const WorldData& world, const CharacterSettings& settings, const Vec3& position,
                                    const Vec3& up, const Vec3& forward, ScratchData& scratch);

/// One tick of one character: what `step` and `move` have in common. Call its functions in the order given.
class Tick {
 public:
  Tick(const WorldData& world, const CharacterSettings& settings, CharacterState& state, double dt,
       ScratchData& scratch);

  /// For `step` alone: turns the stick and the jump button into motion. Returns true if a jump started.
  bool steer(const Input& input);
  /// Goes with the moving solids, and gets out of any overlap. Returns false if the body is stuck.
  bool begin();
  /// Walks and flies by turns until the tick is spent.
  void travel(bool with_gravity);
  /// The input gives only the facing.
  StepResult finish(const Input& input);

  CapsuleMover mover;
  /// Relative to the ground that the body last stood on.
  CapsuleMotion motion;

 private:
  [[nodiscard]] Vec3 velocity_of(ObjectId ground, double fraction) const;
  [[nodiscard]] Vec3 own_velocity(const CharacterState& state) const;
  [[nodiscard]] bool has_met_still_solid() const;
  void ride();
  void expect_travel(const Vec3& carried);
  void lose_momentum_since(const Vec3& velocity);
  void change_carrier();
  void respawn();

  const CharacterSettings& settings_;
  CharacterState& state_;
  ScratchData& scratch_;
  Ride ride_;
  /// The level velocity before anything was met.
  Vec3 unhindered_;
};

}  // namespace surefoot
