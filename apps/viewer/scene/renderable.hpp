#pragma once

#include "viewer/scene/mesh_cache.hpp"

namespace surefoot::viewer {

/// How one of a level's objects is drawn.
struct Renderable {
  /// Empty if the object is invisible.
  MeshSet mesh_set;
  Color tint;
  /// False if it moves, can vanish or is translucent. It is then submitted in each frame, and not batched.
  bool is_static = true;
};

/// `solid` is the last of the object's parts in the world, and may be null unless the object is a solid.
[[nodiscard]] Renderable renderable_of(const LevelObject& object, const Object* solid, MeshCache& mesh_cache);

/// Whether the game draws it.
[[nodiscard]] bool is_visible(const LevelObject& object);
/// Whether it is drawn as a translucent volume: a goal, a checkpoint or a trigger with no look of its own, or
/// water whose look has no shape.
[[nodiscard]] bool is_region(const LevelObject& object);

}  // namespace surefoot::viewer
