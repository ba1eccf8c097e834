#pragma once

#include "viewer/scene/wardrobe.hpp"

namespace surefoot::viewer {

/// How one of a level's objects is drawn.
struct Costume {
  /// Empty if the object is not seen.
  Drawing drawing;
  Color tint;
  /// False for what is placed anew in each frame, because it moves, vanishes or is seen through.
  bool is_still = true;
};

/// `solid` is the last of the object's parts in the world, or null for a sensor.
[[nodiscard]] Costume costume_of(const LevelObject& object, const Object* solid, Wardrobe& wardrobe);

/// Whether the game draws it.
[[nodiscard]] bool is_seen(const LevelObject& object);
/// Whether it is drawn as a space that is seen through.
[[nodiscard]] bool is_region(const LevelObject& object);

}  // namespace surefoot::viewer
