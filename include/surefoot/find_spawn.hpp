#pragma once

#include <optional>

#include "surefoot/character_settings.hpp"
#include "surefoot/level.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

struct SpawnPoint {
  Vec3 position;
  /// In degrees, as `LevelPlayer::facing` is.
  double facing = 0;
};

/// The spawn point that a game chooses when its level states none: open ground in one of the largest walkable regions,
/// facing the rest of that region. It is as near as possible to the origin, where modellers tend to put the floor, or
/// to the middle of solids that lie away from the origin. `bounds` is the AABB of the solids, and must not be empty.
/// Returns nothing if the body fits nowhere.
[[nodiscard]] std::optional<SpawnPoint> find_spawn(const World& world, const Bounds& bounds,
                                                   const CharacterSettings& settings, const LevelUp& up);

}  // namespace surefoot
