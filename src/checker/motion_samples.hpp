#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "checker/surfaces.hpp"
#include "surefoot/game.hpp"

namespace surefoot::checker {

/// The level's solids with the movers at evenly spaced stages of their motions. A face that a shut door covers, or
/// that a lift brings down to the ground only later, is within the player's reach at some stage.
class MotionSamples {
 public:
  /// `game` is of the same level, and has not been played.
  MotionSamples(const Level& level, const Game& game);

  /// Stage 0 is tick 0, and is the only one if no solid moves.
  [[nodiscard]] std::size_t size() const { return moving_.size(); }

  /// Where a point that is on an object at tick 0 has gone by a stage.
  [[nodiscard]] SurfacePoint moved_point(ObjectIndex object, const SurfacePoint& point, std::size_t stage) const;
  [[nodiscard]] bool ray_hits(std::size_t stage, const Vec3& origin, const Vec3& displacement) const;

 private:
  World still_;
  /// For each stage, the moving solids alone.
  std::vector<World> moving_;
  /// Of each moving solid, at each stage.
  std::map<ObjectIndex, std::vector<Transform>> poses_;
};

}  // namespace surefoot::checker
