#pragma once

#include <optional>

#include "surefoot/level.hpp"

namespace surefoot::level {

/// The objects that a name may refer to.
struct ReferenceKind {
  /// As in `"gate" is not a door`.
  const char* description;
  bool (*accepts)(const LevelObject&);
};

extern const ReferenceKind pickups;
extern const ReferenceKind doors;
extern const ReferenceKind moving_platforms;
/// What scatter can stand on.
extern const ReferenceKind static_solids;

/// What an event happens with, if anything.
[[nodiscard]] std::optional<ReferenceKind> event_object_kind(GameEventType event);

}  // namespace surefoot::level
