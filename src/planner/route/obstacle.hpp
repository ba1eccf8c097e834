#pragma once

#include "planner/rollout/rollout.hpp"

namespace surefoot::planner {

/// Walks straight at the next mark, and says what stops the body.
[[nodiscard]] Obstacle find_obstacle(Rollout& rollout);

}  // namespace surefoot::planner
