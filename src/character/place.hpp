#pragma once

#include "surefoot/character.hpp"

namespace surefoot {

/// `place` with the heading as a vector, which keeps its bits. A round trip through degrees would not.
[[nodiscard]] CharacterState place_towards(const World& world, const CharacterSettings& settings, const Vec3& position,
                                           const Vec3& up, const Vec3& forward, Scratch& scratch);

}  // namespace surefoot
