#pragma once

#include "character/box/box_mover.hpp"

namespace surefoot::probes {

struct Ride {
  /// What the body stands on, if that moves.
  const RigidMotion* carrier = nullptr;
  bool is_in_air = false;
  bool was_crushed = false;
};

/// Takes the body through a tick of the moving solids, before its own move. It goes with what carries it, and is pushed
/// by the moving parts of the level, but only along sweeps against the still ones. Returns whether it ends crushed.
[[nodiscard]] bool take_ride(BoxMover& mover, const Ride& ride);

/// The deepest overlap with one moving solid.
[[nodiscard]] std::optional<BoxHit> overlap_moving_solid(const LocalSolids& geometry, const Collider& solid,
                                                         const BoxWithCore& body, const BoxTolerances& tolerances);

/// Sweeps the box by its move relative to one moving solid, which `geometry` shows as it is when the move ends. The
/// answer's gap is the one at the end of the move.
[[nodiscard]] std::optional<BoxHit> sweep_moving_solid(const LocalSolids& geometry, const Collider& solid,
                                                       const BoxWithCore& body, const Vec3& move,
                                                       const BoxTolerances& tolerances);

}  // namespace surefoot::probes
