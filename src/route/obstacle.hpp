#pragma once

#include "route/pilot.hpp"

namespace surefoot::route {

/// Walks straight at the next mark, and says what stops the body.
[[nodiscard]] Obstacle find_obstacle(Pilot& pilot);

}  // namespace surefoot::route
