#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "character/common/body_table.hpp"
#include "character/common/debug_trace.hpp"
#include "character/settings_table.hpp"
#include "collision/boxes.hpp"
#include "surefoot/character.hpp"

// A step is a function. If one has left a body exactly as it was, so will the next that has the same arguments and the
// same solids around it, and there is no need to play it. Nor does a stuck body search again for a way out that
// was not there.

namespace surefoot {

/// The bits of a step's arguments, and all that it asks of the world as a whole.
using StepKey = std::array<std::uint64_t, body_setting_count + 70>;

/// False for nearly every tick that changes something, which is then spared the rest.
[[nodiscard]] inline bool can_sleep(const CharacterState& state, const Input& input) {
  return state.velocity == Vec3{} && input.move == Vec3{} && state.grounded;
}

/// For a capsule.
[[nodiscard]] StepKey step_key(const WorldData& world, const CharacterSettings& settings, const CharacterState& state,
                               const Input& input, double dt);

/// The bits of all that a search for a way out of an overlap depends on, for either body. The input is not among them.
/// `height` is that of the body in this tick. They are never the bits of a whole step.
[[nodiscard]] StepKey depenetration_key(const CharacterSettings& settings, const CharacterState& state, double height);

/// Holds every solid that such a search can meet.
[[nodiscard]] QueryRegion depenetration_region(const CharacterSettings& settings, const CharacterState& state,
                                               double height);

/// Each body's last tick that changed nothing, or its last search that found no way out.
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
    if (!state.stuck || trace.enabled) return search();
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
