#pragma once

#include "burrow.hpp"

namespace surefoot::games {

/// The input for the next tick that steers into the open lane and jumps the roots.
[[nodiscard]] burrow::Pad autopilot(const burrow::Run& run);

}  // namespace surefoot::games
