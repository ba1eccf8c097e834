#pragma once

#include <functional>
#include <optional>

#include "editor/scene/scene.hpp"
#include "editor/scene/scene_nodes.hpp"

namespace surefoot::editor {

/// The first of the things that count along a ray whose direction is of length 1, leaving out those that it starts in.
/// With `includes_looks`, what is drawn for a thing is met as well as what it is hit by.
[[nodiscard]] std::optional<PickHit> raycast_nodes(const SceneNodes& nodes, const Vec3& origin, const Vec3& direction,
                                                   bool includes_looks,
                                                   const std::function<bool(const SceneNode&)>& filter);

[[nodiscard]] bool is_inside(const Capsule& capsule, const SelectionVolume& region);
/// `bounds` are the thing's.
[[nodiscard]] bool is_inside(const SceneNode& node, const Bounds& bounds, const SelectionVolume& region);

}  // namespace surefoot::editor
