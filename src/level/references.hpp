#pragma once

#include <optional>

#include "surefoot/level.hpp"

namespace surefoot::level {

/// Which objects a name in some field may refer to.
struct ReferenceKind {
  /// Completes an error such as `"gate" is not a door`.
  const char* description;
  bool (*accepts)(const LevelObject&);
};

extern const ReferenceKind all_objects;
extern const ReferenceKind pickups;
extern const ReferenceKind doors;
/// What a rule can start and stop.
extern const ReferenceKind moving_platforms;
/// What scatter can stand on.
extern const ReferenceKind static_solids;

/// Which objects can cause an event. Nothing for an event that has no object.
[[nodiscard]] std::optional<ReferenceKind> event_object_kind(GameEventType event);

}  // namespace surefoot::level
