#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "surefoot/modes.hpp"

// What the planner knows of a character's abilities. It knows no mode by name: it has only their hints.

namespace surefoot::planner {

/// What a character can do beyond running and jumping.
struct AbilityProfile {
  AbilityProfile(const CharacterSettings& settings, double tick_rate);

  /// Those that are held longest come last.
  std::vector<ButtonHint> hints;
  bool has_any = false;
  bool has_own_modes = false;
  /// Whether one of the game's own modes gives no hint, so that its buttons must be tried at random.
  bool has_unknown_buttons = false;
  bool uses_walls = false;
  /// The highest ledge and the longest flight, measured on a bare floor. Walls and a game's own modes may give more.
  double apex = 0;
  double range = 0;
  /// The longest of the hints' cooldowns.
  double cooldown = 0;
};

/// Chooses among the ways to use the hints in one jump.
struct ButtonPlan {
  /// One bit for each hint that is not used.
  std::uint32_t skipped = 0;
  /// When to jump again: 0 is at the top of the last jump, for height, and 1 is back at its start, for distance.
  double lateness = 0;
  /// Whether to use the last hint first.
  bool is_reversed = false;
};

/// Presses the hinted buttons during one jump, one after another.
class ButtonSequencer {
 public:
  ButtonSequencer(const AbilityProfile& abilities, const ButtonPlan& plan, double dt);

  /// Adds the buttons that are held throughout.
  void hold(Input& input) const;
  /// Sets all the buttons for the next tick. The first is the take-off. With `may_press` false it starts no new press,
  /// apart from one on a wall. Returns true if it has just pressed for a wall.
  bool press(Input& input, const CharacterState& body, bool may_press);

  /// Whether a jump in the air is still to come.
  [[nodiscard]] bool has_jumps_left() const;
  /// How far the body is above its take-off.
  [[nodiscard]] double altitude() const { return altitude_; }

 private:
  [[nodiscard]] ButtonHint* next_hint(const CharacterState& body, bool may_press);

  /// Their counts are what is left.
  std::vector<ButtonHint> hints_;
  double lateness_;
  double dt_;
  /// The press that is being held, and for how long it has been.
  std::optional<ButtonHint> held_ = ButtonHint{};
  double held_time_ = 0;
  std::optional<Vec3> last_position_;
  double altitude_ = 0;
  /// The altitude at the last press, and the highest since.
  double base_ = 0;
  double peak_ = 0;
};

}  // namespace surefoot::planner
