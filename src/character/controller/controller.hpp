#pragma once

#include <optional>
#include <span>

#include "base/heading.hpp"
#include "character/common/keep_controls.hpp"
#include "character/controller/platform_pass.hpp"
#include "character/controller/report.hpp"
#include "character/controller/state.hpp"
#include "character/locomotion/locomotion.hpp"

// The character controller: one tick, for any body and any locomotion. Start at `run_tick`, at the end of this file.

namespace surefoot {

/// How far the ground turns the body about its up direction in this tick, in degrees.
inline double ground_turn(const CharacterState& state, const PlatformMotion& platform) {
  return platform.carrier != nullptr ? dot(platform.carrier->turn, state.up) : 0;
}

/// The body faces as the input says, or else the way that it moves, or else turns with its ground.
inline Vec3 next_forward(const CharacterState& state, const Input& input, double turn) {
  if (input.facing) return forward_for(*input.facing, state.up);
  if (const Vec3 moved = across(input.move, state.up); moved != Vec3{}) return moved;
  return leveled(turn == 0 ? state.forward : rotate(Rotation::about(state.up, turn), state.forward), state.up);
}

template <CharacterBody Mover>
void apply_platform_motion(CharacterTick<Mover>& tick) {
  if (before_platforms(tick) || (tick.record != nullptr && tick.record->moves_body())) run_platform_pass(tick);
}

/// Depenetrates the body, unless it is crushed: then it is left where it is. Returns false if it is stuck.
template <CharacterBody Mover>
bool resolve_overlap(CharacterTick<Mover>& tick) {
  Mover& mover = tick.mover;
  CharacterState& state = tick.state;
  const PlatformMotion& platform = tick.platform;
  const ObjectId outside_of = platform.was_crushed ? ObjectId{} : platform.outside_of;
  const bool is_known_clear = platform.clear_at == mover.position() && outside_of == platform.outside_of;
  const bool overlaps = state.stuck || (!is_known_clear && mover.is_overlapping(outside_of));
  state.crushed = platform.crushed || (platform.was_crushed && overlaps);
  if (!overlaps || state.crushed) return true;
  const auto search = [&] { return depenetrate(mover, tick.motion); };
  state.stuck =
      !tick.scratch.sleep_cache.try_depenetrate(mover.world, tick.settings, state, mover.height(), mover.trace, search);
  if (!state.stuck) return true;
  tick.motion = {};
  mover.report_event(EventType::stuck);
  return false;
}

/// Everything that moves the body before its own move does. Returns false if it is stuck.
template <CharacterBody Mover>
bool resolve_solids(CharacterTick<Mover>& tick, const Input& input) {
  CharacterState& state = tick.state;
  bool is_free = true;
  if constexpr (Mover::is_round) {
    if (!state.stuck) apply_platform_motion(tick);
    is_free = resolve_overlap(tick);
  } else {
    // The body meets the moving solids with its new facing, and can turn only from a free place. So it is depenetrated
    // first, among the solids as they begin the tick.
    tick.mover.see_solids_at(0);
    is_free = resolve_overlap(tick);
    if (is_free && !state.crushed && tick.mover.turns) {
      const bool is_steered = !input.facing && across(input.move, state.up) != Vec3{};
      turn_body(tick, next_forward(state, input, ground_turn(state, tick.platform)), is_steered);
    }
    tick.platform.crushed = tick.platform.was_crushed = state.crushed;
    if (is_free) apply_platform_motion(tick);
    state.crushed = tick.platform.crushed;
    tick.mover.see_solids_at(1);
  }
  if (state.crushed) tick.mover.allow_crush_exit();
  return is_free;
}

/// A belt adds to the body's own move, so that it takes the body up steps and round corners.
template <CharacterBody Mover>
void add_belt_travel(CharacterTick<Mover>& tick) {
  if (tick.belt == Vec3{} || PlatformRecord::is_saving(tick.record)) return;
  const Vec3 travel = tick.mover.frame.vector_to_local(tick.belt * tick.dt);
  const bool is_measured_along_ground = !tick.mover.has_probes && tick.motion.support;
  tick.motion.travel += is_measured_along_ground ? normalized(horizontal(travel)) * length(travel) : horizontal(travel);
}

/// The body's own move: along the ground and through the air by turns, until the tick is spent.
template <CharacterBody Mover, Locomotion<Mover> AnyLocomotion>
void move_body(CharacterTick<Mover>& tick, AnyLocomotion& locomotion) {
  Mover& mover = tick.mover;
  add_belt_travel(tick);
  begin_move(tick);
  move_on_ground(mover, tick.motion);
  double fall_start = -1;
  while (!tick.motion.support && mover.time_left() > 0 && mover.time() > fall_start && mover.has_budget()) {
    fall_start = mover.time();
    locomotion.begin_fall(tick);
    move_in_air(mover, tick.motion);
    if (!tick.motion.support) break;
    move_on_ground(mover, tick.motion);
  }
}

template <CharacterBody Mover>
void legs_to_world(const Mover& mover, std::span<Leg> legs) {
  for (Leg& leg : legs) {
    leg.from = mover.to_world(leg.from);
    leg.to = mover.to_world(leg.to);
    if (leg.bulge != Vec3{}) leg.bulge = mover.frame.vector_to_world(leg.bulge);
  }
}

/// Turns the legs into the tick's path in world space. Returns `StepResult::crouched_height`.
template <CharacterBody Mover>
std::optional<double> publish_path(CharacterTick<Mover>& tick) {
  if (tick.record != nullptr) {
    tick.mover.save_own_move(*tick.record);
    legs_to_world(tick.mover, tick.record->own_legs);
  }
  const double height = tick.mover.resolve_path();
  legs_to_world(tick.mover, tick.scratch.output.legs);
  return height < tick.mover.height() ? std::optional(height) : std::nullopt;
}

/// Whether a body that is not round can be shown to turn steadily during the tick. Its sweeps used its final facing, so
/// that is known to be free only on a turntable, with nothing else touched.
template <CharacterBody Mover>
bool turns_steadily(const CharacterTick<Mover>& tick, const Input& input) {
  const RigidMotion* carrier = tick.platform.carrier;
  const Vec3& up = tick.state.up;
  return carrier != nullptr && tick.mover.has_turned() && !input.facing && across(input.move, up) == Vec3{} &&
         tick.scratch.output.contacts.size() <= 1 &&
         length(cross(carrier->turn, up)) <= tolerance::lift_off * length(carrier->turn);
}

template <CharacterBody Mover>
void respawn(CharacterTick<Mover>& tick) {
  CharacterState& state = tick.state;
  tick.mover.report_event(EventType::respawn);
  const CharacterState old = state;
  state = place_character<Mover>(tick.mover.world, tick.settings, state.spawn, state.up,
                                 leveled(state.spawn_forward, state.up), tick.scratch);
  keep_controls(old, state);
}

template <CharacterBody Mover>
StepResult finish_tick(CharacterTick<Mover>& tick, const Input& input, StepStatus status) {
  store_state(tick);
  const std::optional<double> crouched_height = publish_path(tick);
  const double turn = ground_turn(tick.state, tick.platform);
  double facing_turn = 0;
  if (!tick.mover.turns) tick.state.forward = next_forward(tick.state, input, turn);
  if constexpr (!Mover::is_round) facing_turn = turns_steadily(tick, input) ? turn : 0;
  if (dot(tick.state.position, tick.state.kill_axis) < tick.settings.kill_y) respawn(tick);
  const StepOutput& output = tick.scratch.output;
  return {status, output.events, output.contacts, output.legs, turn, facing_turn, crouched_height};
}

/// Plays one tick. The controller reads only the facing from `input`: the rest is for the locomotion to interpret.
template <CharacterBody Mover, Locomotion<Mover> AnyLocomotion>
StepResult run_tick(CharacterTick<Mover>& tick, AnyLocomotion locomotion, const Input& input) {
  Mover& mover = tick.mover;
  load_state(tick);
  locomotion.begin_tick(tick);
  const bool is_free = resolve_solids(tick, input);
  Vec3 start = mover.position();
  if constexpr (!Mover::is_round) start.y -= mover.turn_rise();
  if (is_free) {
    if (tick.mode_event) mover.report_event(*tick.mode_event);
    locomotion.request_move(tick);
    move_body(tick, locomotion);
  }
  const bool is_cut_short = !tick.platform.finished || (mover.time_left() > 0 && !mover.has_budget());
  mover.wait_until(1);
  locomotion.end_move(tick);
  report_wall(tick);
  report_step(tick, start);
  report_ground(tick);
  change_carrier(tick);
  locomotion.end_tick(tick);
  return finish_tick(tick, input, is_cut_short ? StepStatus::cut_short : StepStatus::done);
}

}  // namespace surefoot
