#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "character/common/body_table.hpp"
#include "character/common/debug_trace.hpp"
#include "character/settings_table.hpp"
#include "collision/boxes.hpp"
#include "surefoot/character.hpp"

// A step is deterministic. If one has left a body exactly as it was, so will the next with the same arguments and the
// same solids around it, so that one can be skipped. Likewise, a stuck body need not repeat a depenetration that
// failed.

namespace surefoot {

/// The bits of a step's arguments, and of what it reads from the world as a whole.
using StepKey = std::array<std::uint64_t, body_setting_count + 81>;

/// A quick test that rules out nearly every tick which changes something, before a key is built.
[[nodiscard]] inline bool can_sleep(const CharacterState& state, const Input& input) {
  const CharacterState::Memory& memory = state.memory;
  return state.velocity == Vec3{} && input.move == Vec3{} && state.grounded && !state.pushed_by &&
         state.step_rise == 0 && memory.pending_jump == 0 && memory.withheld_rise == 0 && !memory.anchor;
}

/// A filter's list and its callback can change their answers unseen, so no step that has one is cached.
[[nodiscard]] inline bool is_self_contained(const Filter& filter) { return filter.ignored.empty() && !filter.accepts; }

/// For a capsule.
[[nodiscard]] StepKey step_key(const WorldData& world, const CharacterSettings& settings, const CharacterState& state,
                               const Input& input, double dt);

/// The key of a depenetration, for either body. `height` is the body's in this tick. It never equals the key of a step.
[[nodiscard]] StepKey depenetration_key(const CharacterSettings& settings, const CharacterState& state, double height);

/// Holds every solid that a depenetration can touch.
[[nodiscard]] QueryRegion depenetration_region(const CharacterSettings& settings, const CharacterState& state,
                                               double height);

/// Each body's last step that changed nothing, or its last depenetration that failed.
class SleepCache {
 public:
  explicit SleepCache(std::size_t bodies) : ticks_(bodies) {}

  /// The one contact that the tick reports, if it is known to change nothing.
  [[nodiscard]] const Contact* find(const WorldData& world, const Filter& filter, const CharacterState& state,
                                    const StepKey& bits);

  /// `seen` holds all of the world that the tick looked at.
  void keep(const WorldData& world, const Filter& filter, const CharacterState& state, const StepKey& bits,
            const QueryRegion& seen, const Contact& contact);

  /// Returns what `search` does: whether the body is out of any overlap. For a body that has been stuck since the last
  /// tick, it is not called again until something that could change its answer has changed.
  template <class Search>
  [[nodiscard]] bool try_depenetrate(const WorldData& world, const CharacterSettings& settings,
                                     const CharacterState& state, double height, const DebugTrace& trace,
                                     const Search& search) {
    if (!state.stuck || trace.enabled || !is_self_contained(settings.filter)) return search();
    const StepKey bits = depenetration_key(settings, state, height);
    if (find(world, settings.filter, state, bits) != nullptr) return false;
    if (search()) return true;
    keep(world, settings.filter, state, bits, depenetration_region(settings, state, height), {});
    return false;
  }

 private:
  struct SleepingStep {
    std::uint64_t serial = 0;
    std::uint64_t revision = 0;
    StepKey bits;
    Contact contact;
    QueryRegion seen;
    std::size_t solids = 0;
  };

  BodyTable<SleepingStep> ticks_;
};

}  // namespace surefoot
