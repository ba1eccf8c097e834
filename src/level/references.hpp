#pragma once

#include <optional>

#include "surefoot/level.hpp"

namespace surefoot::level {

/// The objects that a name may refer to.
struct ReferenceKind {
  /// As in `"gate" is not a door`.
  const char* words;
  bool (*holds)(const LevelObject&);
};

extern const ReferenceKind pickups;
extern const ReferenceKind doors;
extern const ReferenceKind movers;
/// What scatter can stand on.
extern const ReferenceKind grounds;

/// What an event happens with, if anything.
[[nodiscard]] std::optional<ReferenceKind> referent_for(GameEventType event);

}  // namespace surefoot::level
