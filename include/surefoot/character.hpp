#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "surefoot/character_settings.hpp"
#include "surefoot/math.hpp"
#include "surefoot/notes.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

inline constexpr std::size_t own_button_count = 8;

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
  /// These two need the ability of the same name. A dash starts when its button goes from false to true.
  bool sprint = false;
  bool dash = false;
  /// These two are only for a game's own modes. `aim` is in world axes, such as the way that the camera looks.
  std::array<bool, own_button_count> buttons{};
  Vec3 aim;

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

/// A surface too steep to stand on, which the body has run into and still touches.
struct Wall : Part {
  Vec3 point;
  /// From the surface towards the body.
  Vec3 normal;

  friend constexpr bool operator==(const Wall&, const Wall&) = default;
};

/// A move that lies on top of the active mode for a time, with no gravity and no steering, such as a dash or a shove.
/// It ends at the velocity that the stick or the mode then asks for.
struct TimedMove {
  /// In world axes, relative to the ground.
  Vec3 velocity;
  /// In seconds, from 0.
  double time = 0;

  friend constexpr bool operator==(const TimedMove&, const TimedMove&) = default;
};

/// All that a character carries from one tick to the next. Copy it to take a snapshot for rollback.
struct CharacterState {
  /// The lowest point of the body's axis. To change it, use `teleport`.
  Vec3 position;
  /// In world axes, and with that of moving ground in it. To change it, use `launch`.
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
  /// The part of `velocity` that comes from a moving platform or a belt. In the air it is that of the last ground, and
  /// on a ladder or in water it is theirs.
  Vec3 ground_velocity;
  /// All zero if there is none.
  Wall wall;
  /// The moving solid that pushed the body in the last tick, or nothing.
  ObjectId pushed_by;
  /// How much of the last tick's rise was a step up, or down if it is negative. Slopes, jumps and lifts add nothing.
  double step_rise = 0;
  /// The sum of `step_rise` since the body was placed. A first-person camera smooths it.
  double stepped = 0;
  /// What is left of the timed move. Its time is 0 if there is none.
  TimedMove timed_move;
  /// The direction along which `kill_y` is measured, of length 1. `place` sets it to `up`, which it does not follow.
  Vec3 kill_axis{0, 1, 0};

  /// The controller's private state. Copy them with the rest, but do not rely on their fields.
  struct Memory {
    /// The footing from which the height of a step is measured.
    Vec3 step_base;
    /// The steep face that the body is sliding down, or zero.
    Vec3 slide_normal;
    /// The upright wall that the body is pressing on, or zero, and its distance from the body's axis.
    Vec3 wall_normal;
    double wall_distance = 0;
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
    /// The height of a jump that the next step is to start, or 0.
    double pending_jump = 0;
    /// The rise that a driven body has asked for while it was kept to the ground.
    double withheld_rise = 0;
    /// What carries the body in place of its ground.
    ObjectId anchor;
    /// Above 0 for a moment after a launch or a jump has taken the body off its anchor.
    double release_time_left = 0;
    /// 0 for walking, or else one more than the active mode's number. The built-in modes are numbered first.
    std::uint8_t mode = 0;
    bool just_placed = false;
    bool perched = false;
    bool jump_held = false;
    PlayedMovements played;
    /// One bit for each `Button` that the modes last saw down.
    std::uint32_t held_buttons = 0;
    /// A hash of the list of the game's own modes whose states are in `mode_states`, after those of the built-in ones.
    std::uint32_t mode_layout = 0;
    alignas(8) std::array<std::byte, 128 + max_mode_bytes> mode_states{};

    friend constexpr bool operator==(const Memory&, const Memory&) = default;
  } memory;

  friend constexpr bool operator==(const CharacterState&, const CharacterState&) = default;
};

/// More kinds may be added at the end.
enum class EventType : std::uint8_t { jumped, landed, ceiling, stuck, respawn, crushed, dashed };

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
  /// For `landed`, how fast the body came down, relative to what it landed on.
  double speed = 0;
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
  /// How much of that a box body made steadily during the tick. Any other change of facing is made as it begins.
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

/// Puts the body at rest somewhere else, as `place` does. It keeps its spawn, its facing, the buttons that are held and
/// what its modes remember. Returns false, and changes nothing, for bad arguments.
bool teleport(const World& world, const CharacterSettings& settings, CharacterState& state, const Vec3& position,
              Scratch& scratch);

// These three take effect in the next `step`. Each returns false, and changes nothing, for a number out of its range.

/// Gives the body a velocity in world axes, which flies its arc. It ends the active mode and the timed move.
bool launch(const CharacterSettings& settings, CharacterState& state, const Vec3& velocity);
/// Jumps by `height`, a length above 0, on the ground or in the air, and ends the active mode and the timed move. If
/// the jump button is down in that step, letting go of it cuts the jump short.
bool jump(CharacterState& state, double height);
/// Replaces the timed move.
bool start_move(CharacterState& state, const TimedMove& move);

/// Plays one tick of `dt` seconds: running, jumping, crouching and falling, and the character's movement modes.
StepResult step(const World& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, Scratch& scratch);

enum class RelativeTo : std::uint8_t {
  /// Moving ground and belts carry the body as well. In the air, the velocity of the last ground is added.
  ground,
  /// Nothing is added, though moving solids still push.
  world,
};

enum class GroundSnap : std::uint8_t {
  /// The body follows the ground down slopes and steps. It leaves it by rising at more than half its height a second,
  /// or
  /// by more than a fifteenth of its radius in all, so a small bob does not lift it.
  automatic,
  /// It follows the ground, and never leaves it by rising.
  always,
  /// It does not follow the ground down, and any rise leaves it.
  never,
};

/// One tick's move, for a game or a mode that owns the velocity.
struct DriveRequest {
  /// In world axes, per second.
  Vec3 velocity;
  RelativeTo relative_to = RelativeTo::ground;
  /// An acceleration from 0, which acts while the body is in the air.
  double gravity = 0;
  GroundSnap snap = GroundSnap::automatic;
  /// It is clamped to the range from `crouch_height` to `height`, and the body grows only where there is room. Without
  /// it, the height stays as it is.
  std::optional<double> height;
  /// The way to face, in world axes. With zero, the body faces the way that it moves.
  Vec3 forward;
  /// An object that carries the body in place of its ground, such as a ladder or a ledge. `velocity` is then relative
  /// to it.
  ObjectId anchor;
};

/// Plays one tick in which the game owns the velocity. It collides and slides, climbs steps and rides platforms as
/// `step` does. It runs no modes, and ends the active one.
StepResult drive(const World& world, const CharacterSettings& settings, CharacterState& state,
                 const DriveRequest& request, double dt, Scratch& scratch);

/// The same by a displacement, with no gravity. It is relative to the ground that the body stands on, and in the air to
/// the world.
StepResult move(const World& world, const CharacterSettings& settings, CharacterState& state, const Vec3& displacement,
                double dt, Scratch& scratch);

/// The space that the body fills now. For a box body it only stands in for the box.
[[nodiscard]] Capsule body_of(const CharacterSettings& settings, const CharacterState& state);
/// The space that a box body fills now. For a capsule, the box round it.
[[nodiscard]] Box box_of(const CharacterSettings& settings, const CharacterState& state);

/// How the ground rises from the body's back to its front, in degrees, for drawing a long body along it. It is 0 in the
/// air. It casts two rays, so call it only for a body that is drawn.
[[nodiscard]] double ground_pitch(const World& world, const CharacterSettings& settings, const CharacterState& state);

/// The active movement mode, or null while the body walks, jumps or falls.
[[nodiscard]] const Mode* mode_of(const CharacterSettings& settings, const CharacterState& state);
/// That mode's name, such as "ladder" or "swim", or else "ground" or "air".
[[nodiscard]] std::string_view mode_name(const CharacterSettings& settings, const CharacterState& state);

/// Whether the body is on the ground, or in a mode that holds it up, as a ladder or water does.
[[nodiscard]] bool is_supported(const CharacterSettings& settings, const CharacterState& state);

/// Degrees about the up direction, from -180 to 180. With +Y up, 0 is +Z and 90 is +X.
[[nodiscard]] double facing_of(const CharacterState& state);

}  // namespace surefoot
