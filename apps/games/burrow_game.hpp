#pragma once

#include <cstdint>
#include <memory>

#include "viewer/gameplay/playable.hpp"

namespace surefoot::games {

[[nodiscard]] std::unique_ptr<viewer::Playable> make_burrow(std::uint64_t seed);

}  // namespace surefoot::games
