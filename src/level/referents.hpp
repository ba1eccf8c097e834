#pragma once

#include <optional>

#include "surefoot/level.hpp"

namespace surefoot::level {

/// The objects that a name may refer to.
struct Referent {
  /// As in `"gate" is not a door`.
  const char* words;
  bool (*holds)(const LevelObject&);
};

extern const Referent pickups;
extern const Referent doors;
extern const Referent movers;
/// What scatter can stand on.
extern const Referent grounds;

/// What an event happens with, if anything.
[[nodiscard]] std::optional<Referent> referent_for(GameEventType event);

}  // namespace surefoot::level
