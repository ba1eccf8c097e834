#pragma once

#include <cstdint>

#include "surefoot/level.hpp"

// The jungle's art, made of the level document's own shapes.

namespace surefoot::games::jungle {

constexpr double palm_height = 12;

/// Rounding keeps the level document readable.
[[nodiscard]] double round_to_mm(double length);
[[nodiscard]] Vec3 round_to_mm(const Vec3& point);

/// A prism about the Y axis, with its top at y = 0.
[[nodiscard]] MeshShape disc(double radius, double thickness, std::uint32_t sides);

// These looks are for shapes whose lowest point is at the object's position.
[[nodiscard]] LevelLook crate_look(double size);
[[nodiscard]] LevelLook palm_look();
[[nodiscard]] LevelLook crusher_look(const Vec3& size);
[[nodiscard]] LevelLook flag_look();
[[nodiscard]] LevelLook idol_look();
// The lift and the turntable have their tops at the object's position, and the banana its center.
[[nodiscard]] LevelLook lift_look(double width);
[[nodiscard]] LevelLook turntable_look(double radius);
[[nodiscard]] LevelLook banana_look();

[[nodiscard]] LevelLook ground_look();
[[nodiscard]] LevelLook stone_look();
[[nodiscard]] LevelLook water_look();
[[nodiscard]] LevelLook coconut_look();

/// Sets the light, fog, wind and the player's colors, and adds scatter to the solids "valley" and "forest", and along
/// the first lane.
void decorate(Level& level, std::int64_t seed);

}  // namespace surefoot::games::jungle
