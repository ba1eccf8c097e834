#pragma once

#include <cstddef>
#include <cstdint>

#include "level/validate.hpp"
#include "surefoot/level.hpp"

// Limits on the work that a level asks for, where that can be far more than the size of its file suggests.
// docs/levels.md states them.

namespace surefoot::level {

inline constexpr std::size_t max_scatter_patches = 4096;
/// The triangles in the models of a level's solids, with each file counted once.
inline constexpr std::uint64_t max_model_triangles = Mesh::max_triangles;
/// The triangles in a level's meshes and models, counted again for each object that uses them.
inline constexpr std::uint64_t max_placed_triangles = std::uint64_t{1} << 32;

/// The limit on how many cells of a solid terrain one body can cover. `body_width` is that of the widest character.
[[nodiscard]] MaybeError check_terrain_detail(const Level& level, std::size_t object, double body_width);

/// The limit on how fast a solid turns.
[[nodiscard]] MaybeError check_turn_rates(const Level& level);

/// The limit on how fast any point of a solid moves. `bounds` are the solid's at tick 0, and `body_height` is that of
/// the shortest character.
[[nodiscard]] MaybeError check_speed(const Level& level, std::size_t object, const Bounds& bounds, double body_height);

}  // namespace surefoot::level
