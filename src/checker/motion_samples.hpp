#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "surefoot/game.hpp"

namespace surefoot::checker {

struct SurfacePoint {
  Vec3 position;
  /// A unit vector, which may point to either side of the surface.
  Vec3 normal;
};

/// The level's solids, with the kinematic objects posed at evenly spaced stages of their motions. Rules use it to ask
/// whether a face is ever within reach, such as one behind a door or one that a lift brings down.
class MotionSamples {
 public:
  /// `game` must be a game of the same level that has not been ticked.
  MotionSamples(const Level& level, const Game& game);

  /// The number of stages. Stage 0 is tick 0, and is the only one if no solid moves.
  [[nodiscard]] std::size_t size() const { return moving_.size(); }

  /// Moves a point on an object from its pose at tick 0 to its pose at a stage.
  [[nodiscard]] SurfacePoint moved_point(ObjectIndex object, const SurfacePoint& point, std::size_t stage) const;
  [[nodiscard]] bool ray_hits(std::size_t stage, const Vec3& origin, const Vec3& displacement) const;

 private:
  World still_;
  /// For each stage, a world of only the moving solids.
  std::vector<World> moving_;
  /// The pose of each moving solid at each stage.
  std::map<ObjectIndex, std::vector<Transform>> poses_;
};

}  // namespace surefoot::checker
