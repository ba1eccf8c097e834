#pragma once

#include <optional>

#include "surefoot/character_settings.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// Walkable ground with room to move about, as near as may be to the origin, where modellers tend to put the floor.
/// For solids that lie away from the origin, as near as may be to their middle. `bounds` holds them and is not empty.
[[nodiscard]] std::optional<Vec3> find_standing_place(const World& world, const Bounds& bounds,
                                                      const CharacterSettings& settings);

}  // namespace surefoot
