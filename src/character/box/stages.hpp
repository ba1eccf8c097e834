#pragma once

#include "character/common/step_output.hpp"
#include "surefoot/character.hpp"

// The probe mover's part of `place`, `step` and `move`. The arguments have been checked, and `settings.probes` is set.

namespace surefoot::probes {

/// The journal is left as it was.
[[nodiscard]] CharacterState placed(const WorldData& world, const CharacterSettings& settings, const Vec3& position,
                                    const Vec3& up, const Vec3& forward, ScratchData& scratch);

StepResult step(const WorldData& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, ScratchData& scratch);

StepResult move(const WorldData& world, const CharacterSettings& settings, CharacterState& state,
                const Vec3& displacement, double dt, ScratchData& scratch);

}  // namespace surefoot::probes
