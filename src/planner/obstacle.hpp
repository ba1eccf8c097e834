#pragma once

#include "planner/pilot.hpp"

namespace surefoot::planner {

/// Walks straight at the next mark, and says what stops the body.
[[nodiscard]] Obstacle find_obstacle(Pilot& pilot);

}  // namespace surefoot::planner
