#pragma once

#include "character/box/body.hpp"

namespace surefoot::probes {

struct Ride {
  /// What the body stands on, if that moves.
  const RigidMotion* carrier = nullptr;
  bool is_in_air = false;
  bool was_crushed = false;
};

/// Takes the body through a tick of the moving solids, before its own move. It goes with what carries it, and is pushed
/// by the moving parts of the level, but only along sweeps against the still ones. Returns whether it ends crushed.
[[nodiscard]] bool take_ride(Body& body, const Ride& ride);

/// The deepest overlap with one moving solid.
[[nodiscard]] std::optional<Obstacle> overlap_with_mover(const Space& space, const Collider& solid, const Hull& hull,
                                                         const Measures& measures);

/// Sweeps the box by its move relative to one moving solid, which `space` shows as it is when the move ends. The
/// answer's gap is the one at the end of the move.
[[nodiscard]] std::optional<Obstacle> sweep_against_mover(const Space& space, const Collider& solid, const Hull& hull,
                                                          const Vec3& move, const Measures& measures);

}  // namespace surefoot::probes
