#pragma once

#include "probes/body.hpp"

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

}  // namespace surefoot::probes
