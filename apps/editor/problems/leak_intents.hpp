#pragma once

#include <vector>

#include "surefoot/check.hpp"

namespace surefoot::editor {

/// A chain of spheres that covers a leak's edge and as little ground as it can, since a hole that is later made in
/// that ground would be hidden. `world` holds the level's solids.
[[nodiscard]] std::vector<LevelIntent> intents_along_edge(const Finding& leak, const Level& level, const World& world);

}  // namespace surefoot::editor
