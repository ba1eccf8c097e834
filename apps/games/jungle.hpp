#pragma once

#include <cstdint>

#include "surefoot/level.hpp"

namespace surefoot::games {

/// A closed valley for a player 0.3 tall: five clearings, joined by stairs, a lift, a turntable and crushers in a
/// random order. The level refers to no other file, and the same seed gives the same level on every machine.
[[nodiscard]] Level generate_jungle(std::uint64_t seed);

}  // namespace surefoot::games
