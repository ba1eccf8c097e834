#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "surefoot/character.hpp"

// Movement modes. A mode reads its own state, the input and what the body touches, and asks for a move. The controller
// makes that move by sweeps, so no mode can put the body inside a solid. The built-in abilities are modes too.

namespace surefoot {

enum class Button : std::uint8_t { jump, crouch, walk, sprint, dash, first_own };

/// The button `Input::buttons[index]`.
[[nodiscard]] constexpr Button own_button(std::size_t index) {
  return static_cast<Button>(static_cast<std::size_t>(Button::first_own) + index);
}

inline constexpr std::size_t button_count = static_cast<std::size_t>(own_button(own_button_count));

/// The field of an input that holds a button, which must be below `button_count`.
[[nodiscard]] bool& button_of(Input& input, Button button);
[[nodiscard]] bool is_down(const Input& input, Button button);

/// A volume where it is as the tick begins.
struct VolumeBox {
  ObjectId object;
  Vec3 center;
  Vec3 half_size;
  /// Its own axes, of length 1.
  Vec3 x;
  Vec3 y;
  Vec3 z;
};

/// What the modes ask for in one tick. They all write to the same one, in order of priority.
struct ModeRequest {
  /// These start as the settings' own, and change how the body walks and falls in this tick.
  double run_speed = 0;
  double gravity = 0;
  double max_fall_speed = infinity;
  double air_control = 0;
  /// Multiplies the speeds of running, walking and crouching. From 0.
  double speed_scale = 1;
  /// Takes the place of walking and falling. `Input::facing` comes before its `forward`.
  std::optional<DriveRequest> drive;

  /// These are as the functions `launch`, `jump` and `start_move`, but leave the active mode as it is.
  std::optional<Vec3> launch;
  std::optional<double> jump_height;
  std::optional<TimedMove> timed_move;
  /// `jumped` or `dashed`, to report as the tick begins.
  std::optional<EventType> event;
};

/// What a mode sees of one tick.
class ModeTick {
 public:
  ModeTick(const ModeTick&) = delete;
  ModeTick& operator=(const ModeTick&) = delete;

  /// Queries see moving solids where they end this tick. See `carried`.
  const World& world;
  const CharacterSettings& settings;
  /// As the last tick left it.
  const CharacterState& body;
  const Input& input;
  /// In seconds.
  const double dt;
  ModeRequest request;

  /// Whether the mode that is being called was the active one in the last tick.
  [[nodiscard]] bool was_active() const { return was_active_; }
  /// The mode that has become active in this tick so far, or null.
  [[nodiscard]] const Mode* active_mode() const { return active_; }

  /// Whether a launch or a jump has just taken the body off an anchor: for a fifth of a second, and until it stops
  /// rising. A mode that takes hold of something should not enter meanwhile, or it would undo the launch.
  [[nodiscard]] bool was_released() const { return body.memory.release_time_left > 0; }

  /// Whether a button has gone down in this tick.
  [[nodiscard]] bool pressed(Button button) const;
  /// Whether jump has gone down in this tick, or within `jump_buffer_time` with nothing come of it.
  [[nodiscard]] bool wants_jump() const;
  /// Whether walking would jump now: the body is on the ground, or within `coyote_time` of it.
  [[nodiscard]] bool can_jump_from_ground() const;
  /// Uses the press up, so that neither walking nor a later mode acts on it.
  void consume_jump() { is_jump_consumed_ = true; }

  /// `Input::move`, laid across the up direction and clamped to length 1.
  [[nodiscard]] Vec3 stick() const;
  /// The way that the input says to face, or else the way that the body does.
  [[nodiscard]] Vec3 forward() const;

  /// Where a point that is fixed to an object as the tick begins will be when it ends.
  [[nodiscard]] Vec3 carried(ObjectId object, const Vec3& point) const;
  /// Writes the volumes of one kind that the body touches, or is within `margin` of, as many as fit. Returns those.
  [[nodiscard]] std::span<const VolumeBox> touched(Volume kind, std::span<VolumeBox> found, double margin = 0) const;

  /// The state of the mode that is being called. `ModeWithState::state` gives it its type.
  [[nodiscard]] std::byte* mode_state() { return state_; }

 private:
  friend class ModeRunner;
  ModeTick(const World& in_world, const WorldData& view, const CharacterSettings& in_settings,
           const CharacterState& in_body, const Input& in_input, double in_dt);

  const WorldData& view_;
  std::byte* state_ = nullptr;
  const Mode* active_ = nullptr;
  bool was_active_ = false;
  bool is_jump_consumed_ = false;
};

/// Tells the planner of a button that is worth pressing during a jump.
struct ButtonHint {
  enum class When : std::uint8_t {
    /// It is held from the run-up until the landing.
    throughout,
    /// It is pressed at the top of the jump or on the way down.
    falling,
    /// The same, while the body touches a wall.
    on_wall,
  };

  Button button = Button::jump;
  When when = When::falling;
  /// How often it can be pressed before the next landing.
  std::uint32_t count = 1;
  /// For how many seconds to hold it. With 0, until the body falls again.
  double hold_time = 0;
  /// For how many seconds to wait after it has been used, before it is counted on again.
  double cooldown = 0;
};

/// A movement mode. One object serves any number of characters and threads, so its functions are const, and all that
/// changes is in its state. They must give the same answers for the same tick, or replays and rollback will differ.
///
/// In each tick the modes are called in order of priority: a game's own first, and then the built-in ones. If one asks
/// for a number that is not finite, the step changes nothing and gives `bad_argument`.
class Mode {
 public:
  /// The name is for traces and levels, and must last as long as the mode. See `holds_body_up`.
  constexpr explicit Mode(std::string_view name, bool holds_up = false, std::size_t state_size = 0)
      : name_(name), state_size_((state_size + 7) / 8 * 8), holds_up_(holds_up) {}
  Mode(const Mode&) = delete;
  Mode& operator=(const Mode&) = delete;
  virtual ~Mode() = default;

  /// Called in every tick, for timers and for what needs no control of the body, such as a second jump.
  virtual void update(ModeTick& /*tick*/) const {}
  /// The test for entering and staying. It is asked after `update`, unless an earlier mode has said yes.
  [[nodiscard]] virtual bool is_active(ModeTick& /*tick*/) const { return false; }
  /// Called if it said yes, to write `tick.request`.
  virtual void move(ModeTick& /*tick*/) const {}

  /// Without any, the planner tries the buttons at random.
  [[nodiscard]] virtual std::vector<ButtonHint> hints(const CharacterSettings& /*settings*/) const { return {}; }
  /// Writes the first state, over bytes that are all zero.
  virtual void reset(std::byte* /*state*/) const {}

  [[nodiscard]] std::string_view name() const { return name_; }
  /// Rounded up to a multiple of 8.
  [[nodiscard]] std::size_t state_size() const { return state_size_; }
  /// Whether the body can stay in it without falling, as on a ladder. Such a mode restores the air jumps, and the
  /// planner explores from it as it does from the ground.
  [[nodiscard]] bool holds_body_up() const { return holds_up_; }

  /// Its state in a character, or null if the settings lack it or no step has run it yet.
  [[nodiscard]] const std::byte* find_state(const CharacterSettings& settings, const CharacterState& body) const;

 private:
  std::string_view name_;
  std::size_t state_size_;
  bool holds_up_;
};

/// A mode that remembers something. The state lies in the `CharacterState`, and so in every snapshot. It starts as
/// `State{}`, and does so again after a respawn or when the character's list of modes changes.
template <class State>
class ModeWithState : public Mode {
  static_assert(std::is_trivially_copyable_v<State> && alignof(State) <= 8 && sizeof(State) <= max_mode_bytes);

 public:
  constexpr explicit ModeWithState(std::string_view name, bool holds_up = false)
      : Mode(name, holds_up, sizeof(State)) {}

  /// For drawing a rope or a fuel gauge.
  [[nodiscard]] State state_in(const CharacterSettings& settings, const CharacterState& body) const {
    const std::byte* bytes = find_state(settings, body);
    return bytes != nullptr ? *std::launder(reinterpret_cast<const State*>(bytes)) : State{};
  }

  void reset(std::byte* bytes) const final { new (bytes) State(); }

 protected:
  [[nodiscard]] static State& state(ModeTick& tick) {
    return *std::launder(reinterpret_cast<State*>(tick.mode_state()));
  }
};

/// The modes that a character has, in order of priority: its own, and then the built-in ones that are on.
[[nodiscard]] std::vector<const Mode*> modes_of(const CharacterSettings& settings);

}  // namespace surefoot
