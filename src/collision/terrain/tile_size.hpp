#pragma once

#include <cstdint>

namespace surefoot {

/// A terrain is stored in square tiles of 2^level cells a side. A brush stroke copies each tile that it changes.
inline constexpr std::uint32_t terrain_tile_level = 6;

}  // namespace surefoot
