#pragma once

#include "character/episode.hpp"

namespace surefoot::tests {

/// A random body in random geometry, with no actions yet.
[[nodiscard]] Script random_script(Random& random, bool on_terrain, bool among_moving_solids);

/// Plays random actions until the episode fails or is long enough, and adds them to its script.
void play_randomly(Random& random, Script& script, Episode& episode);

}  // namespace surefoot::tests
