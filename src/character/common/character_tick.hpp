#pragma once

#include <optional>

#include "character/common/mover_base.hpp"

namespace surefoot {

/// One character during one tick. The controller passes it to the body's functions and to the locomotion.
template <class Mover>
struct CharacterTick {
  CharacterTick(const WorldData& world, const CharacterSettings& in_settings, CharacterState& in_state, double in_dt,
                ScratchData& in_scratch, PlatformRecord* in_record = nullptr)
      : settings(in_settings),
        state(in_state),
        dt(in_dt),
        scratch(in_scratch),
        record(in_record),
        mover(world, settings, state, dt, scratch) {}

  const CharacterSettings& settings;
  /// Its position, velocity and ground are those of the last tick until the controller stores the new ones.
  CharacterState& state;
  /// In seconds.
  const double dt;
  ScratchData& scratch;
  /// Null except for a member of a crowd.
  PlatformRecord* const record;

  Mover mover;
  /// Locomotion writes what it asks for here, and the move leaves what came of it. It is relative to the last ground.
  typename Mover::Motion motion;
  PlatformMotion platform;
  /// The velocity that the tick began with, less that of the ground. In world axes, per second.
  Vec3 own_velocity;
  /// What carries the body: the ground that it began on, unless it has an anchor.
  ObjectId carrier;
  ObjectId anchor;
  /// The velocity of the belt that it began on, in world axes.
  Vec3 belt;
  /// What a mode has asked to report.
  std::optional<EventType> mode_event;
};

}  // namespace surefoot
