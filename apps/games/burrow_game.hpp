#pragma once

#include <cstdint>
#include <memory>

#include "burrow.hpp"
#include "viewer/gameplay/playable.hpp"

namespace surefoot::games {

[[nodiscard]] std::unique_ptr<viewer::Playable> make_burrow(std::uint64_t seed);

/// The input for the next tick that steers into the open lane and jumps the roots.
[[nodiscard]] burrow::Pad autopilot(const burrow::Run& run);

}  // namespace surefoot::games
