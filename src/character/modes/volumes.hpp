#pragma once

#include "base/function_ref.hpp"
#include "collision/world_data.hpp"
#include "surefoot/modes.hpp"

namespace surefoot {

/// Visits, in no set order, the volumes that are within `margin` of touching the body as the tick begins.
void for_each_touched_volume(const WorldData& world, const CharacterSettings& settings, const CharacterState& body,
                             double margin, FunctionRef<void(Volume, const VolumeBox&)> visit);

}  // namespace surefoot
