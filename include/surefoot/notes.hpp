#pragma once

#include <cstdint>
#include <optional>

#include "surefoot/math.hpp"
#include "surefoot/world.hpp"

// A debug trace of what the controller tried in a tick, for people and debug overlays. See `Scratch::keep_notes`. Which
// notes a tick gives may change from one version to the next, so no rule of a game should depend on them.

namespace surefoot {

/// Why a probe was cast or the body was swept. More kinds may be added at the end.
enum class Purpose : std::uint8_t {
  /// A probe before a move, and one for `use`. All the others are the body's own.
  probe,
  use,
  /// Making room for a new facing.
  turn,
  /// Depenetration: getting out of an overlap.
  escape,
  /// Going with moving ground.
  ride,
  /// Giving way to a moving solid.
  push,
  stand_up,
  walk,
  /// Trying a ledge.
  step,
  /// Looking for what holds the body up.
  ground,
  fly,
  /// Going round a tiny lip, such as one between two misaligned tiles.
  sidestep,
  /// Going to a point of `ProbeSettings::grid`.
  grid,
  /// Checking that the reported path is free: a jump's curve, or a platform's motion and the body's own together.
  join,
};

/// What came of it. More kinds may be added at the end.
enum class Decision : std::uint8_t {
  /// Nothing was met.
  clear,
  /// The way ends at what was met.
  stopped,
  /// The whole move or turn is not made.
  refused,
  /// A wall is nearer along the probe.
  cancelled,
  /// These three boxes are not probed: one whose `probed` is false, one that is underfoot, and a one-way one.
  ignored,
  underfoot,
  one_way,
  /// These three are not floor: a box whose top is above the origin, a steep face, and ground too far down.
  too_high,
  too_steep,
  too_far,
  slid,
  climbed,
  stood,
  bumped,
  pushed,
  crushed,
  reached,
};

/// Seen from behind the body. Facing +Z with +Y up, left is +X.
enum class ProbeSide : std::uint8_t { middle, left, right };

/// One probe against one box, or against one thing that can be used.
struct ProbeNote {
  ProbeSide side = ProbeSide::middle;
  /// What it was tested against, which is nothing for a sensor, and that object's or sensor's `user_data`.
  ObjectId object;
  std::uint64_t user_data = 0;
  /// The height above the feet of that thing's middle as it would be unturned, and the same kept within the body.
  double middle_height = 0;
  double height = 0;
  /// How far ahead of the origin the probe ends.
  double reach = 0;
  /// After a miss, the least gap to the thing. It is 0 for a mesh or terrain.
  double clearance = 0;
  /// What cancelled the hit.
  std::optional<WorldHit> wall;
};

struct Note {
  Purpose purpose = Purpose::walk;
  Decision decision = Decision::clear;
  /// The ends of a probe, or of the way that the body's position was to go.
  Vec3 from;
  Vec3 to;
  std::optional<WorldHit> hit;
  std::optional<ProbeNote> probe;
  /// Whether it was part of a trial that the body went back on.
  bool undone = false;
};

}  // namespace surefoot
