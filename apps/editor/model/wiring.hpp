#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/model/edit.hpp"

// A wire is a rule by which one object opens, closes, starts or stops another.

namespace surefoot::editor {

/// The switch prefab: a post that the player can `use` once it is wired.
[[nodiscard]] LevelObject switch_object(const Level& level);

/// What an object sets off: `use` for a solid, `enter` for a trigger, and so on. Nothing for a terrain or a volume.
[[nodiscard]] std::optional<GameEventType> wire_event_of(const LevelObject& object);

struct Wiring {
  std::vector<Edit> edits;
  /// The new rule, and all else that the edits change, in words.
  std::string summary;
};

/// Makes `source` open or start `target`, or with `reverses` close or stop it. A door that is wired open loses the
/// plain rule by which it opens by hand, and a platform that is wired to start waits for that.
[[nodiscard]] Result<Wiring> wire(const Level& level, std::size_t source, std::size_t target, bool reverses);

/// Indices of a rule, of the object that sets it off, and of another object that it acts on.
struct Wire {
  std::size_t rule = 0;
  std::size_t source = 0;
  std::size_t target = 0;
};

/// A pickup that a rule needs counts as a source too.
[[nodiscard]] std::vector<Wire> wires_of(const Level& level);

}  // namespace surefoot::editor
