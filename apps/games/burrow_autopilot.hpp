#pragma once

#include "burrow.hpp"

namespace surefoot::games {

/// What to press in the next tick to keep to the lanes and jump the roots.
[[nodiscard]] burrow::Pad autopilot(const burrow::Run& run);

}  // namespace surefoot::games
