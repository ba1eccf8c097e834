#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "editor/scene/scene.hpp"
#include "editor/scene/scene_nodes.hpp"

// Ray picking and box selection against the scene's nodes.

namespace surefoot::editor {

/// The slab test: where a ray enters and leaves a box, in multiples of `delta`. It misses if the first is greater.
[[nodiscard]] std::pair<double, double> ray_box_interval(const Bounds& box, const Vec3& origin, const Vec3& delta);

/// The nearest node that a ray hits and `filter` accepts, ignoring any that the ray starts in. `direction` has length
/// 1. With `includes_looks`, render meshes are tested as well as collision shapes.
[[nodiscard]] std::optional<PickHit> raycast_nodes(const SceneNodes& nodes, const Vec3& origin, const Vec3& direction,
                                                   bool includes_looks,
                                                   const std::function<bool(const SceneNode&)>& filter);

[[nodiscard]] bool is_inside(const Capsule& capsule, const SelectionVolume& volume);
/// `bounds` is the node's AABB in world space.
[[nodiscard]] bool is_inside(const SceneNode& node, const Bounds& bounds, const SelectionVolume& volume);

}  // namespace surefoot::editor
