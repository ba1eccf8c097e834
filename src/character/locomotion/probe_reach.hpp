#pragma once

#include <cstdint>
#include <optional>

#include "surefoot/character.hpp"

namespace surefoot {

/// The probes as `use` casts them: as long as at a run, whatever the body's speed, so that they reach whatever has
/// stopped it. Each answer is a distance along the nearest probe that hits, with no wall before it.
struct ProbeReach {
  const World& world;
  const CharacterSettings& settings;
  const CharacterState& state;
  double dt = 0;
  /// Added to the probes' length.
  double further = 0;
  Scratch& scratch;

  [[nodiscard]] std::optional<double> to_solid(ObjectId id) const;
  /// `shape` is in the world, and its middle would be `center_height` above `position` if it were not turned.
  [[nodiscard]] std::optional<double> to_sensor(const Primitive& shape, const Vec3& position, double center_height,
                                                std::uint64_t user_data) const;
};

/// Whether a surface of the level, which leaves out boxes and one-way solids, lies between two points.
[[nodiscard]] bool is_level_between(const World& world, const Filter& filter, const Vec3& from, const Vec3& to);

}  // namespace surefoot
