#pragma once

#include <optional>
#include <vector>

#include "collision/kernels.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// What moving solids have done to a body in a tick.
struct PlatformResult {
  /// The last surface that pushed the body from below, and how far that surface rises in a tick along its normal.
  std::optional<ContactPoint> lifter;
  double lift = 0;
  /// Whether the body is crushed at the end, and whether it was at any time, counting from before the tick.
  bool crushed = false;
  bool was_crushed = false;
  /// False if the budget ran out first.
  bool finished = true;
};

/// Lets a crowd settle a member's ride before it tries the member's own moves. One step writes the ride down, and later
/// steps from the same state replay it.
struct PlatformRecord {
  /// Added to the ride, in world axes, to keep the body clear of other members.
  Vec3 nudge;
  /// Whether the body only goes with its ground, and is crushed by a solid that would push it.
  bool is_pinned = false;

  bool is_replayed = false;
  /// Nothing if the body took no ride.
  std::optional<PlatformResult> result;
  /// In the body's frame: the drift that is left, and the legs.
  Vec3 drift;
  std::vector<Leg> legs;
  std::vector<Contact> contacts;
  std::vector<Event> events;

  /// The last step's own move, in the world, as it was solved: from the end of the ride, and over the whole tick.
  std::vector<Leg> own_legs;
};

}  // namespace surefoot
