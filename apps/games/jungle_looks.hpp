#pragma once

#include <cstdint>
#include <vector>

#include "surefoot/level.hpp"

// The jungle's art, made of the level document's own shapes.

namespace surefoot::games::jungle {

constexpr double palm_height = 12;

/// To the millimetre, so that the document is easy to read.
[[nodiscard]] double round_to_mm(double length);
[[nodiscard]] Vec3 round_to_mm(const Vec3& point);

/// About Y, with its top at 0.
[[nodiscard]] MeshShape disc(double radius, double thickness, std::uint32_t sides);

// Each of these is for a shape whose lowest point is at the object's position.
[[nodiscard]] LevelLook crate_look(double size);
[[nodiscard]] LevelLook palm_look();
[[nodiscard]] LevelLook crusher_look(const Vec3& size);
[[nodiscard]] LevelLook flag_look();
[[nodiscard]] LevelLook idol_look();
// These two have their tops there, and the banana its middle.
[[nodiscard]] LevelLook lift_look(double width);
[[nodiscard]] LevelLook turntable_look(double radius);
[[nodiscard]] LevelLook banana_look();

[[nodiscard]] LevelLook ground_look();
[[nodiscard]] LevelLook stone_look();
[[nodiscard]] LevelLook water_look();
[[nodiscard]] LevelLook coconut_look();

/// Sets the weather and the hero's clothes, and plants the solids "valley" and "forest". `trail` joins the points of
/// the way through, which is kept clear.
void decorate(Level& level, const std::vector<Vec3>& trail, std::int64_t seed);

}  // namespace surefoot::games::jungle
