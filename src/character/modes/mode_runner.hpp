#pragma once

#include <optional>

#include "character/locomotion/driving.hpp"
#include "surefoot/modes.hpp"

namespace surefoot {

/// What a tick is to do, once the modes and the timed move have had their say.
struct ModeOutcome {
  /// The settings to walk with, unless the body is driven.
  CharacterSettings walking;
  std::optional<DrivenMove> driven;
  std::optional<EventType> event;
};

[[nodiscard]] bool touches_volume(const World& world, const CharacterSettings& settings, const CharacterState& state);

/// False if no mode can change the tick, which then skips them all.
[[nodiscard]] inline bool needs_modes(const World& world, const CharacterSettings& settings,
                                      const CharacterState& state) {
  return settings.sprint_speed > 0 || settings.air_jumps > 0 || settings.mantle_height > 0 || settings.dash ||
         settings.wall_jump || settings.modes[0] != nullptr || state.memory.mode != 0 || state.timed_move.time != 0 ||
         state.memory.release_time_left > 0 || (world.data().has_volumes() && touches_volume(world, settings, state));
}

/// For a body that stands on the ground in a tick that runs no modes.
void restore_air_jumps(const CharacterSettings& settings, CharacterState& state);

/// Calls a character's modes for one tick.
class ModeRunner {
 public:
  ModeRunner(const World& world, const WorldData& view, const CharacterSettings& settings, CharacterState& state,
             const Input& input, double dt)
      : state_(state), tick_(world, view, settings, state, input, dt) {}

  /// Nothing if a mode asked for a number that is out of its range. The state must then be restored.
  [[nodiscard]] std::optional<ModeOutcome> run();

 private:
  void reset_changed_modes();
  void count_down_release();
  void call(const Mode& mode, std::size_t number, std::size_t offset);
  [[nodiscard]] bool apply_actions();
  [[nodiscard]] std::optional<DrivenMove> driven_move(const CharacterSettings& walking);

  CharacterState& state_;
  ModeTick tick_;
  /// As `CharacterState::Memory::mode`.
  std::uint8_t active_ = 0;
};

}  // namespace surefoot
