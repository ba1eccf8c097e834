#pragma once

#include <optional>

#include "surefoot/character_settings.hpp"
#include "surefoot/level.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

struct SpawnPoint {
  Vec3 position;
  /// In degrees, as a level states it.
  double facing = 0;
};

/// Open ground in one of the level's largest walkable regions, and a facing towards the rest of that region. It is as
/// near as may be to the origin, where modellers tend to put the floor, or to the middle of solids that lie away from
/// the origin. `bounds` holds the solids and is not empty.
[[nodiscard]] std::optional<SpawnPoint> find_spawn(const World& world, const Bounds& bounds,
                                                   const CharacterSettings& settings, const LevelUp& up);

}  // namespace surefoot
