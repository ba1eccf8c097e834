#pragma once

#include <cstddef>
#include <optional>

#include "editor/scene/scene.hpp"

namespace surefoot::editor {

/// The AABB of an object's shape in its own space, if it stands on another solid or is sunk in one by less than half.
[[nodiscard]] std::optional<Bounds> bounds_if_standing(const EditorScene& scene, const Level& level,
                                                       std::size_t object);

}  // namespace surefoot::editor
