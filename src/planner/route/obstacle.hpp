#pragma once

#include "planner/rollout/rollout.hpp"

namespace surefoot::planner {

/// Explains why a route ends short of the goal: walks straight at the next subgoal, and reports what stops the body.
[[nodiscard]] Obstacle find_obstacle(Rollout& rollout);

}  // namespace surefoot::planner
