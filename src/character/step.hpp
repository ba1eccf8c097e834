#pragma once

#include "character/common/platform_motion.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// `step`. Given a crowd member's record, it saves its platform pass there, or replays it if `is_replayed` is set.
StepResult step_character(const World& world, const CharacterSettings& settings, CharacterState& state,
                          const Input& input, double dt, Scratch& scratch, PlatformRecord* record);

}  // namespace surefoot
