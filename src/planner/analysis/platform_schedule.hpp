#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navigation/movement_profile.hpp"
#include "navigation/nav_math.hpp"
#include "surefoot/game.hpp"

namespace surefoot::planner {

// The planner is built on navigation, and uses its names throughout.
using namespace navigation;

/// A kinematic object and the space that it sweeps. In the planner, "platform" also covers doors and moving sensors.
struct PlatformSweep {
  ObjectIndex object = 0;
  /// Empty for a sensor.
  std::vector<ObjectId> solids;
  /// The AABB of its whole motion.
  Bounds range;
  /// The radius of its bounding sphere about its own position.
  double radius = 0;
};

/// The state of the platforms near the body. It tells the search when a known place is worth visiting at another time.
struct PlatformTiming {
  /// A hash of their quantized poses, now and a moment ahead. Two times with the same key count as the same.
  std::uint64_t key = 0;
  /// Whether a running platform's sweep comes within a jump of the body, and whether one passes where the body is.
  bool is_near = false;
  bool is_in_path = false;
  /// Whether one is worth waiting for: it is near, and is neither a hazard nor the ground under the body.
  bool may_arrive = false;
};

/// Predicts where the level's platforms go, and when.
class PlatformSchedule {
 public:
  explicit PlatformSchedule(const Game& game);

  [[nodiscard]] std::span<const PlatformSweep> platforms() const { return platforms_; }
  [[nodiscard]] PlatformTiming timing(const Game& game, const MovementProfile& profile) const;
  /// The distance to the AABB of the nearest running platform that is neither a hazard nor the ground.
  [[nodiscard]] double gap_to_nearest(const Game& game) const;

 private:
  std::vector<PlatformSweep> platforms_;
};

/// Where an object will be after so many ticks, if no rule stops or starts it.
[[nodiscard]] Transform pose_after(const Game& game, ObjectIndex object, double ticks);

}  // namespace surefoot::planner
