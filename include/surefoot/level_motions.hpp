#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "surefoot/math.hpp"

// How the objects of a level move. See level.hpp. Vectors are in world axes, and every turn is about the object's own
// position. An object whose `wait` is true stands still until a rule or the game starts or opens it.

namespace surefoot {

struct SteadyMotion {
  std::optional<Vec3> velocity;
  /// Degrees a second, along the axis.
  std::optional<Vec3> spin;
  std::optional<bool> wait;

  friend bool operator==(const SteadyMotion&, const SteadyMotion&) = default;
};

struct Waypoint {
  /// From the object's position.
  Vec3 offset;
  /// How long the object stays here. A time from 0.
  std::optional<double> pause;

  friend bool operator==(const Waypoint&, const Waypoint&) = default;
};

enum class Repeat : std::uint8_t { there_and_back, loop, once };

/// From the object's position through each waypoint, in straight lines.
struct PathMotion {
  std::vector<Waypoint> waypoints;
  /// Above 0.
  double speed = 0;
  /// How long the object stays at its own position, at first and each time that it is back.
  std::optional<double> pause;
  std::optional<Repeat> repeat;
  std::optional<Vec3> spin;
  std::optional<bool> wait;

  friend bool operator==(const PathMotion&, const PathMotion&) = default;
};

/// A door whose hinge is at the object's position. Doors wait unless `wait` is false.
struct HingeMotion {
  /// Degrees from shut to open, right-handed about the axis.
  double angle = 0;
  /// +Y if it is left out.
  std::optional<Vec3> axis;
  /// How long it takes to open or to close. A time above 0.
  double time = 0;
  /// How long it stays open. Without it, until it is closed.
  std::optional<double> close_after;
  std::optional<bool> wait;

  friend bool operator==(const HingeMotion&, const HingeMotion&) = default;
};

/// A sliding door. Its other fields are as for a hinged one.
struct SlideMotion {
  /// From shut to open.
  Vec3 offset;
  double time = 0;
  std::optional<double> close_after;
  std::optional<bool> wait;

  friend bool operator==(const SlideMotion&, const SlideMotion&) = default;
};

/// The game's own code poses the object, with `MoverPhase::move_to`.
struct PosedMotion {
  friend bool operator==(const PosedMotion&, const PosedMotion&) = default;
};

using LevelMotion = std::variant<SteadyMotion, PathMotion, HingeMotion, SlideMotion, PosedMotion>;

[[nodiscard]] bool is_door(const LevelMotion& motion);

}  // namespace surefoot
