#pragma once

#include "viewer/scene/mesh_cache.hpp"

namespace surefoot::viewer {

/// How one of a level's objects is drawn.
struct Renderable {
  /// Empty if the object is not seen.
  MeshSet mesh_set;
  Color tint;
  /// False for what is placed anew in each frame, because it moves, vanishes or is seen through.
  bool is_static = true;
};

/// `solid` is the last of the object's parts in the world, or null for a sensor.
[[nodiscard]] Renderable renderable_of(const LevelObject& object, const Object* solid, MeshCache& mesh_cache);

/// Whether the game draws it.
[[nodiscard]] bool is_visible(const LevelObject& object);
/// Whether it is drawn as a space that is seen through.
[[nodiscard]] bool is_region(const LevelObject& object);

}  // namespace surefoot::viewer
