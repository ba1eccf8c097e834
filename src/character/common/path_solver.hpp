#pragma once

#include <optional>

#include "character/common/step_output.hpp"
#include "collision/world_data.hpp"

// A tick is solved in two parts: the platform pass, and then the body's own move among the solids at their final poses.
// Sensors need one path on which both happen at once, and which is inside no solid at any instant. The solver follows
// the sum of the two by collide and slide in relative motion. It changes the legs, and never where the body ends.

namespace surefoot {

struct PathHit {
  /// How much of the move is free.
  double share = 0;
  Vec3 normal;
  /// How far along the normal the move's end must go to be clear.
  double depth = 0;
};

/// The sweeps of one shape of body, in its frame. They are virtual so that the solver, which is large and which a step
/// among static solids seldom needs, is compiled once.
class PathSweeper {
 public:
  virtual ~PathSweeper() = default;

  [[nodiscard]] virtual std::optional<PathHit> sweep_static(const Vec3& from, const Vec3& move, double height) = 0;
  /// `view` is the body's frame, moved so that the solid, which the world holds at its final pose, is seen as it is
  /// when the move ends.
  [[nodiscard]] virtual std::optional<PathHit> sweep_moving(const Collider& solid, const Frame& view, const Vec3& from,
                                                            const Vec3& move, double height) = 0;
  /// The way out of a solid, for a body that is in it. `view` is as above.
  [[nodiscard]] virtual std::optional<PathHit> overlap_moving(const Collider& solid, const Frame& view,
                                                              const Vec3& position, double height) = 0;
};

struct PathShape {
  /// How far the body reaches from its axis.
  double outer_radius = 0;
  bool is_round = true;
  /// How far the path may stray from a line that was swept.
  double tolerance = 0;
  double least_move = 0;
};

/// How far a body's surface moves round its centre when it turns by `radians`, a rotation vector in its own frame. A
/// turn about its axis does not move a round body's surface, so pass an `outer_radius` of 0 for one.
inline double swing_of(const Vec3& radians, double height, double outer_radius) {
  return length(horizontal(radians)) * height / 2 + length(radians) * outer_radius;
}

struct PathProblem {
  const WorldData& world;
  const Filter& filter;
  const Frame& frame;
  PathShape shape;
  /// Where the body ends the tick.
  Vec3 end;
  /// The ground that carried the body, or null.
  const RigidMotion* carrier = nullptr;
  /// How many entries of the output, from the first, the platform pass wrote.
  StepOutput::Sizes platform;
  /// The body's heights during the platform pass and during its own move.
  double platform_height = 0;
  double height = 0;
  /// False for a crushed body, which is inside one.
  bool avoids_moving_solids = true;
};

/// Replaces the output's legs by the path, and sorts its contacts and events by time. Returns the body's height along
/// the path, which is `platform_height` if it has room to stand up only at the end.
double solve_path(const PathProblem& problem, PathSweeper& sweeper, StepOutput& output);

}  // namespace surefoot
