#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// A flat-bottomed body. It walks, jumps and climbs as a capsule does, but stands level on a ledge until it is wholly
/// off.
struct BoxSettings {
  /// From the body's axis to each side, ahead and behind. Lengths from a thousandth of the height to 1,000 times it.
  double half_width = 0.3;
  double front = 0.3;
  double back = 0.3;
  /// Holds the box to one heading, whichever way the body faces. Degrees, as for `facing_of`. Without it, the box turns
  /// with the facing wherever there is room.
  std::optional<double> heading;

  friend constexpr bool operator==(const BoxSettings&, const BoxSettings&) = default;
};

/// A jump from a run, in the figures of the game that is being matched. It cannot be steered.
struct RunningJump {
  /// The rise in the first tick. A length above 0.
  double up = 0;
  /// The way forward in each tick, for each unit of speed at take-off. A length from 0.
  double forward = 0;
  /// Multiplies both, for a game whose figures are not lengths for one tick. Above 0.
  double scale = 1;

  friend constexpr bool operator==(const RunningJump&, const RunningJump&) = default;
};

/// The box body with probes: a box that turns with the facing, about an origin above its feet. Boxes are the objects
/// that it probes, and all other solids are its level. It is kept out of the level only.
struct ProbeSettings {
  /// From the origin to each side, ahead and behind. Lengths from a thousandth of the height to 1,000 times it.
  double half_width = 0.3;
  double front = 0.3;
  double back = 0.3;
  /// Above the feet. A box whose top is higher is not stepped onto. A length from 0 to the height.
  double origin_height = 0.45;
  /// The way gone in one tick at a speed of 1. A length above 0.
  double speed_unit = 10;
  /// How much further the probes reach for each unit of speed. A length from 0.
  double probe_factor = 10;
  /// Above 0, each tick ends on a multiple of it where that is safe. A length from 0 to the least of the three extents.
  double grid = 0;
  /// Without it, and from a standstill, a jump rises by `jump_height`.
  std::optional<RunningJump> running_jump;

  friend constexpr bool operator==(const ProbeSettings&, const ProbeSettings&) = default;
};

struct DashSettings {
  /// A length above 0.
  double distance = 4;
  /// A time above 0.
  double time = 0.2;
  /// From the start of one dash until the next may start. A time from 0.
  double cooldown = 1;

  friend constexpr bool operator==(const DashSettings&, const DashSettings&) = default;
};

struct WallJumpSettings {
  /// Away from the wall. A speed from 0.
  double speed = 5;
  /// The fastest fall of a body that presses on a wall. A speed from 0.
  double slide_speed = 2;

  friend constexpr bool operator==(const WallJumpSettings&, const WallJumpSettings&) = default;
};

class Mode;

/// Limits on a character's own movement modes: how many there are, and the bytes that their states take together.
inline constexpr std::size_t max_modes = 16;
inline constexpr std::size_t max_mode_bytes = 128;

/// A character's body and abilities. Start from `for_height` and change what you need. Lengths are in the world's
/// unit, times in seconds and angles in degrees. The defaults are those of a body 1.8 tall.
struct CharacterSettings {
  /// Lengths, speeds and gravity in proportion to the height; times and angles the same at every size.
  [[nodiscard]] static CharacterSettings for_height(double height);
  /// The same for a box body that is as wide and as long as the capsule.
  [[nodiscard]] static CharacterSettings for_box(double height);
  /// The same for a box body with probes, which reaches its speed at once and does not cut a jump short.
  [[nodiscard]] static CharacterSettings for_probes(double height);

  [[nodiscard]] bool has_box_body() const { return box || probes; }
  /// The extents of either kind of box, or of the box round a capsule.
  [[nodiscard]] BoxSettings box_extents() const;
  /// How far the body reaches from its axis: the radius, or to a box's furthest corner.
  [[nodiscard]] double outer_radius() const;

  /// The whole body. A length above 0.
  double height = 1.8;
  /// A length above 0, up to half the height. For a box body, that of the capsule which stands in for its box.
  double radius = 0.3;
  /// The whole body while crouching. A length from twice the radius to the height.
  double crouch_height = 1.0;
  /// The tallest ledge that is climbed or descended without leaving the ground. A length from 0 to half the height.
  double step_height = 0.35;
  /// The steepest ground that can be stood on. Degrees, from 0 to 89.
  double max_slope = 45;

  /// Speeds along the ground, from 0.
  double run_speed = 5;
  double walk_speed = 2;
  double crouch_speed = 2;
  /// The time to reach `run_speed` from rest, or to stop from it. From 0, which means at once.
  double run_up_time = 0.1;
  /// How hard the body steers in the air, as a share of how it does on the ground. From 0 to 1.
  double air_control = 0.5;

  /// An acceleration against the up direction, from 0.
  double gravity = 20;
  /// A speed above 0.
  double max_fall_speed = infinity;
  /// The apex of a held jump. A length from 0.
  double jump_height = 1;
  /// The share of its upward speed that a jump keeps when the button is let go. From 0 to 1; 1 makes all jumps alike.
  double jump_cut = 0.5;
  /// For how long after running off an edge a jump still works. A time from 0.
  double coyote_time = 0.1;
  /// For how long before landing a press of the button is remembered. A time from 0.
  double jump_buffer_time = 0.1;

  /// A body whose position falls below this goes back to its spawn. It is measured along `CharacterState::kill_axis`.
  double kill_y = -infinity;
  /// The objects that block the body.
  Filter filter;
  /// Chooses the box body with probes. Without it or `box`, the body is a capsule.
  std::optional<ProbeSettings> probes;

  /// The time to stop from `run_speed`. From 0, which means at once. Without it, `run_up_time`.
  std::optional<double> braking_time;
  /// How hard the body brakes in the air when the stick is let go, as a share of how it does on the ground. From 0
  /// to 1. Without it, `air_control`.
  std::optional<double> air_drag;

  /// Speeds from 0, on a ladder and in water.
  double climb_speed = 2;
  double swim_speed = 2;
  /// The speed while `sprint` is held. From 0, which means that there is no sprint.
  double sprint_speed = 0;
  /// How many more jumps there are before the next landing. From 0 to 1,000.
  int air_jumps = 0;
  /// How far above its feet a body in the air can catch a ledge and climb onto it. A length from 0 to 16 times the
  /// height.
  double mantle_height = 0;
  /// Without these, there is no dash, and no wall slide or wall jump.
  std::optional<DashSettings> dash;
  std::optional<WallJumpSettings> wall_jump;
  /// The game's own movement modes, in order of priority, up to the first null. They must outlast the settings' use.
  std::array<const Mode*, max_modes> modes{};
  /// Chooses the box body that moves as a capsule does. It cannot be given with `probes`.
  std::optional<BoxSettings> box;
};

/// The first setting that is out of its range, as in "radius: must be above 0 and at most half the height".
[[nodiscard]] std::optional<Error> validate(const CharacterSettings& settings);

}  // namespace surefoot
