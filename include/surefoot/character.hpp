#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "surefoot/character_settings.hpp"
#include "surefoot/math.hpp"
#include "surefoot/notes.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// What the player asks for during one tick.
struct Input {
  /// In world axes, as a share of the speed. It is laid on the plane across `up` and clamped to length 1.
  Vec3 move;
  /// A jump starts when this goes from false to true, and is cut short when it goes back.
  bool jump = false;
  bool crouch = false;
  /// Moves at `walk_speed`.
  bool walk = false;
  /// Degrees, as for `facing_of`. Without it, the body faces the way that it moves, or else turns with its ground.
  std::optional<double> facing;

  friend constexpr bool operator==(const Input&, const Input&) = default;
};

/// What holds a body up.
struct Ground : Part {
  /// Where the body touches it.
  Vec3 point;
  /// From that point towards the body. On the edge of a stair it leans, though the tread is level.
  Vec3 normal;
  /// The normal of the surface as it is walked: level on stairs, and along the crease in a gully.
  Vec3 surface_normal;
  /// How far below the position to draw the feet so that they stand on the visible ground. It is 0 where the ground
  /// straight below is more than a step down.
  double foot_drop = 0;

  friend constexpr bool operator==(const Ground&, const Ground&) = default;
};

/// All that a character carries from one tick to the next. Copy it to take a snapshot for rollback.
struct CharacterState {
  /// The lowest point of the body's axis. To teleport, use `place`.
  Vec3 position;
  /// In world axes, and with that of moving ground in it. Change it between ticks for a knock-back or a launch.
  Vec3 velocity;
  /// The body's axis, against which gravity pulls. Of length 1. It may be changed before any tick.
  Vec3 up{0, 1, 0};
  /// The way that it faces: across `up`, and of length 1. To turn it, use `Input::facing`.
  Vec3 forward{0, 0, 1};
  /// Where the body goes when it falls below `kill_y`, and the way that it then faces.
  Vec3 spawn;
  Vec3 spawn_forward{0, 0, 1};
  /// The body's height now.
  double height = 0;
  /// True only while the body touches what holds it up.
  bool grounded = false;
  /// True while the body overlaps a solid and there is no short way out. It does not move until there is.
  bool stuck = false;
  /// True while a moving solid has squeezed into the body. The body can still move, but no deeper into anything.
  bool crushed = false;
  /// All zero unless `grounded`.
  Ground ground;

  /// The controller's private state. Copy them with the rest, but do not rely on their fields.
  struct Memory {
    /// The footing from which the height of a step is measured.
    Vec3 step_base;
    /// The steep face that the body is sliding down, or zero.
    Vec3 slide_normal;
    /// The upright wall that the body is pressing on, or zero, and its distance from the body's axis.
    Vec3 wall_normal;
    double wall_distance = 0;
    /// The velocity of the last ground, against which steering is measured.
    Vec3 carrier_velocity;
    /// The normal of a solid that the body is pressing on and that draws back from it, or zero.
    Vec3 followed_normal;
    /// `up` and `velocity` as the last tick left them.
    Vec3 last_up;
    Vec3 last_velocity;
    /// The level part of the velocity that came from a launch, and the time in which the ground would brake it.
    Vec3 momentum;
    double braking_time_left = 0;
    /// The greatest speed that the body has had since it was last within its top speed, or 0.
    double excess_speed = 0;
    /// The part of the upward speed that letting go of the jump button cuts.
    double jump_speed = 0;
    double coyote_left = 0;
    double jump_buffer_left = 0;
    /// The speed at which the running jump that the body is in began, or 0.
    double take_off_speed = 0;
    bool just_placed = false;
    bool perched = false;
    bool jump_held = false;
    PlayedMovements played;

    friend constexpr bool operator==(const Memory&, const Memory&) = default;
  } memory;

  friend constexpr bool operator==(const CharacterState&, const CharacterState&) = default;
};

/// More kinds may be added at the end.
enum class EventType : std::uint8_t { jumped, landed, ceiling, stuck, respawn, crushed };

/// The name that traces use, such as "jumped".
[[nodiscard]] const char* name_of(EventType type);

struct Event {
  EventType type = EventType::jumped;
  /// When it happened, as a share of the tick.
  double fraction = 0;
  /// What was landed on or bumped, or the moving solid that crushes; or nothing.
  ObjectId object;
  /// For `crushed`, what the body is squeezed against. Both surfaces are among the contacts.
  ObjectId other;
};

/// A surface that the body ran into or stands on.
struct Contact : Part {
  Vec3 point;
  /// From the surface towards the body.
  Vec3 normal;
  /// How fast the body was closing on the surface. It is 0 for ground that is only stood on.
  double impact_speed = 0;
  /// When it was met, as a share of the tick.
  double fraction = 0;
};

/// A segment of the path of the body's position. Rising onto a step and settling onto the ground take no time.
struct Leg {
  Vec3 from;
  Vec3 to;
  /// Shares of the tick.
  double begin = 0;
  double end = 0;
  /// From the middle of the straight line to the middle of the path, which is a parabola. It is zero except in a jump
  /// or a fall, and on turning ground.
  Vec3 bulge;
};

enum class StepStatus : std::uint8_t {
  done,
  /// The path had too many turns for one tick. The body stopped early, at a safe place.
  cut_short,
  /// The settings fail `validate`, `dt` is not above 0, or a number is not finite. Nothing was changed.
  bad_argument,
};

/// What happened in a tick, in order of time. The spans point into the scratch, and last until it is used again.
struct StepResult {
  StepStatus status = StepStatus::done;
  std::span<const Event> events;
  std::span<const Contact> contacts;
  /// They join end to end. Being pushed out of an overlap, a large turn of `up` and respawning are teleports, not legs.
  std::span<const Leg> legs;
  /// How far the ground turned the body about its up direction, in degrees.
  double turn = 0;
  /// How much of that a probe body made steadily during the tick. Any other change of facing is made as it begins.
  double facing_turn = 0;
  /// Set if the body had room to stand up only as the tick ended, to the height that it had until then.
  std::optional<double> crouched_height;
};

struct ScratchData;

/// Working memory, so that a step never allocates. Keep one for each thread, and from tick to tick: what it remembers
/// of a character makes the next step quicker. It has no say in any result.
class Scratch {
 public:
  static constexpr std::size_t usual_characters = 2048;

  Scratch();
  /// Reserves 1 kB for each character that it is to remember. More may be stepped with it, only more slowly.
  explicit Scratch(std::size_t characters);
  Scratch(Scratch&& other) noexcept;
  Scratch& operator=(Scratch&& other) noexcept;
  ~Scratch();

  /// Has each step write down its probes and sweeps. While that is on, a step is slower and may allocate.
  void keep_notes(bool on);
  /// Those of the last step and of any `place` since, in order. They last until the scratch is used again.
  [[nodiscard]] std::span<const Note> notes() const;

  /// For the library's own use.
  [[nodiscard]] ScratchData& data() { return *data_; }

 private:
  std::unique_ptr<ScratchData> data_;
};

/// A character at rest with its feet at `position`. In overlap it is pushed out the short way, or else is `stuck`, as
/// it also is if the arguments are bad. On a walkable surface it starts grounded.
[[nodiscard]] CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position,
                                   const Vec3& up = {0, 1, 0});

/// The same without allocating. It leaves alone the last result that the scratch holds.
[[nodiscard]] CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position,
                                   const Vec3& up, Scratch& scratch);

/// These two face so many degrees round, as for `facing_of`. The others face 0.
[[nodiscard]] CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position,
                                   const Vec3& up, double facing);
[[nodiscard]] CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position,
                                   const Vec3& up, double facing, Scratch& scratch);

/// Plays one tick of `dt` seconds: running, jumping, crouching and falling.
StepResult step(const World& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, Scratch& scratch);

/// Moves by `displacement` over `dt` seconds, for games with their own locomotion. It collides and slides, climbs steps
/// and keeps to the ground as `step` does, but adds no gravity. A displacement away from the ground leaves it.
StepResult move(const World& world, const CharacterSettings& settings, CharacterState& state, const Vec3& displacement,
                double dt, Scratch& scratch);

/// The space that the body fills now. For a box body it only stands in for the box.
[[nodiscard]] Capsule body_of(const CharacterSettings& settings, const CharacterState& state);
/// The space that a box body fills now. For a capsule, the box round it.
[[nodiscard]] Box box_of(const CharacterSettings& settings, const CharacterState& state);

/// Degrees about the up direction, from -180 to 180. With +Y up, 0 is +Z and 90 is +X.
[[nodiscard]] double facing_of(const CharacterState& state);

}  // namespace surefoot
