#pragma once

#include <cstdint>
#include <optional>

#include "editor/scene/scene.hpp"

// Rays against what the game draws, whatever collides.

namespace surefoot::editor {

enum class Translucent : std::uint8_t { blocks, passes };

/// The first object or scattered prop within `reach` along a ray, whose direction has length 1. Grass is passed.
[[nodiscard]] std::optional<PickHit> first_drawn_hit(const EditorScene& scene, const Vec3& origin,
                                                     const Vec3& direction, double reach, Translucent translucent);

}  // namespace surefoot::editor
