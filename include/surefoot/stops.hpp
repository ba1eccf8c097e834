#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "surefoot/character.hpp"

// Says why a body was stopped, for a debug display or a log. It casts a few rays of its own, so a step pays nothing.

namespace surefoot {

/// More kinds may be added at the end.
enum class StopReason : std::uint8_t {
  /// Something upright, with no top within the body's height.
  wall,
  /// These three compare a height, an angle and a headroom with `step_height`, `max_slope` and the body's height.
  high_step,
  steep_slope,
  low_ceiling,
  /// A probe has touched a box.
  probe,
};

/// What is in the way.
struct Stop : Part {
  StopReason reason = StopReason::wall;
  Vec3 point;
  /// What was found, and the most that the body can climb or the least that it needs. Both are 0 for a wall or a probe.
  double measured = 0;
  double limit = 0;
};

/// What blocked the move of the step that left `state` and gave these contacts, if anything did. A body that slides
/// along a wall is blocked by it too.
[[nodiscard]] std::optional<Stop> why_stopped(const World& world, const CharacterSettings& settings,
                                              const CharacterState& state, std::span<const Contact> contacts);

/// Such as "a step of 0.297, and step_height is 0.272".
[[nodiscard]] std::string describe(const Stop& stop);

}  // namespace surefoot
