#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navigation/movement_profile.hpp"
#include "surefoot/game.hpp"

namespace surefoot::planner {

/// A moving object that can matter to a route, and the space that it moves through.
struct PlatformSweep {
  ObjectIndex object = 0;
  /// Empty for a sensor.
  std::vector<ObjectId> solids;
  Bounds range;
  /// How far it reaches from its own position.
  double radius = 0;
};

/// What the movers round the body are doing.
struct PlatformTiming {
  /// Two moments with the same key are alike, as far as these movers go.
  std::uint64_t key = 0;
  /// Whether a running mover comes within a jump of the body, and whether one comes through where it is.
  bool is_near = false;
  bool is_in_path = false;
  /// Whether one that is not the ground may come to the body if it stays put.
  bool may_arrive = false;
};

/// Where the level's movers go, and when.
class PlatformSchedule {
 public:
  explicit PlatformSchedule(const Game& game);

  [[nodiscard]] std::span<const PlatformSweep> platforms() const { return platforms_; }
  [[nodiscard]] PlatformTiming timing(const Game& game, const MovementProfile& profile) const;
  /// To the nearest mover that is neither the ground nor a hazard, roughly.
  [[nodiscard]] double gap_to_nearest(const Game& game) const;

 private:
  std::vector<PlatformSweep> platforms_;
};

/// Where an object will be after so many ticks, if no rule stops or starts it.
[[nodiscard]] Transform pose_after(const Game& game, ObjectIndex object, double ticks);

}  // namespace surefoot::planner
