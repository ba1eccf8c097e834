#pragma once

#include <optional>

#include "character/box/box_body.hpp"
#include "character/capsule/capsule_body.hpp"
#include "character/locomotion/locomotion.hpp"

// The locomotion of `drive` and `move`, and of a mode or a timed move that owns the velocity.

namespace surefoot {

/// Vectors are in world axes.
struct DrivenMove {
  /// Its velocity is not read, since `travel` takes its place.
  DriveRequest request;
  Vec3 travel;
  /// The velocity that the tick ends with, if it is not that of `travel`.
  std::optional<Vec3> end_velocity;
};

/// Whether all their numbers are in their ranges.
[[nodiscard]] bool is_usable(const DriveRequest& request);
[[nodiscard]] bool is_usable(const TimedMove& move);

class DriveLocomotion : public LocomotionDefaults {
 public:
  explicit DriveLocomotion(const DrivenMove& move) : move_(move), request_(move.request) {}

  template <class Mover>
  void begin_tick(CharacterTick<Mover>& tick);
  template <class Mover>
  void request_move(CharacterTick<Mover>& tick) const;
  template <class Mover>
  void begin_fall(CharacterTick<Mover>& tick) const;
  template <class Mover>
  void end_move(CharacterTick<Mover>& tick) const;

 private:
  template <class Mover>
  void choose_ground(CharacterTick<Mover>& tick, const Vec3& ground_travel);
  void request_move_with_probes(BoxTick& tick) const;
  /// The height that is asked for, or else `present`.
  [[nodiscard]] double wanted_height(const CharacterSettings& settings, double present) const;
  void hide_repeated_events(const CharacterState& state, StepOutput& output) const;

  const DrivenMove& move_;
  const DriveRequest& request_;
};

}  // namespace surefoot
