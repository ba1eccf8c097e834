#pragma once

#include "character/box/box_mover.hpp"

// Turns what the player asks for into a move. All is counted in ticks: a velocity is the way gone in one, so that whole
// figures stay whole. Each tick moves first and then applies gravity.

namespace surefoot::probes {

struct Gait {
  const CharacterSettings& settings;
  const BoxMover& mover;
  CharacterState::Memory& memory;
  /// In the body's frame, and without that of its ground.
  Vec3& velocity;

  void steer(const Input& input, bool on_ground) const;
  /// Starts a jump, cuts one short or remembers a press. If one started, returns how much further than its velocity
  /// the body rises in this tick.
  [[nodiscard]] std::optional<double> handle_jump(bool button, bool on_ground) const;
  void apply_gravity() const;
  void end_rise() const;
  void land() const;
};

}  // namespace surefoot::probes
