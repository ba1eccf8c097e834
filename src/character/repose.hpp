#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "character/body_table.hpp"
#include "geometry/boxes.hpp"
#include "surefoot/character.hpp"

// A step is a function. If one has left a body exactly as it was, so will the next that has the same arguments and the
// same solids around it, and there is no need to play it.

namespace surefoot {

/// The bits of a step's arguments, and all that it asks of the world as a whole.
using TickBits = std::array<std::uint64_t, 87>;

/// False for nearly every tick that changes something, which is then spared the rest.
[[nodiscard]] inline bool may_repose(const CharacterState& state, const Input& input) {
  return state.velocity == Vec3{} && input.move == Vec3{} && state.grounded;
}

/// For a capsule.
[[nodiscard]] TickBits bits_of(const WorldData& world, const CharacterSettings& settings, const CharacterState& state,
                               const Input& input, double dt);

/// Each body's last tick that changed nothing.
class Reposes {
 public:
  explicit Reposes(std::size_t bodies) : ticks_(bodies) {}

  /// The one contact that the tick reports, if it is known to change nothing.
  [[nodiscard]] const Contact* find(const WorldData& world, const Filter& filter, const CharacterState& state,
                                    const TickBits& bits);

  /// `seen` holds all of the world that the tick looked at.
  void keep(const WorldData& world, const Filter& filter, const CharacterState& state, const TickBits& bits,
            const Region& seen, const Contact& contact);

 private:
  struct StillTick {
    std::uint64_t lineage = 0;
    std::uint64_t revision = 0;
    TickBits bits;
    Contact contact;
    Region seen;
    std::size_t solids = 0;
  };

  BodyTable<StillTick> ticks_;
};

}  // namespace surefoot
