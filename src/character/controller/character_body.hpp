#pragma once

#include <concepts>

#include "character/common/character_tick.hpp"

namespace surefoot {

/// All that the controller asks of a body. capsule/capsule_body.hpp and box/box_body.hpp each supply it.
template <class Mover>
concept CharacterBody = std::derived_from<Mover, MoverBase> &&
    requires(Mover& mover, typename Mover::Motion& motion, CharacterTick<Mover>& tick, const Vec3& vector,
             const RigidMotion& ground, ObjectId object, double number) {
  // A round body fills the same space whichever way it faces. Any other also has `turn_body`, `turn_rise`,
  // `has_turned` and `see_solids_at`.
  { Mover::is_round } -> std::convertible_to<bool>;
  // Whether its shape turns with its facing.
  { mover.turns } -> std::convertible_to<bool>;
  // A body with probes measures its speed on the level, and adds its drift in the air to its own move. Any other
  // measures it along the ground, and drifts in the platform pass.
  { mover.has_probes } -> std::convertible_to<bool>;
  // The body's contacts with moving solids. controller/platform_pass.cpp says what it must answer.
  typename Mover::PlatformQuery;

  // The displacement asked for in this tick, the velocity at its end, and the ground, which is empty in the air.
  { motion.travel } -> std::same_as<Vec3&>;
  { motion.velocity } -> std::same_as<Vec3&>;
  mover.report_contact(motion.support->contact, vector);
  { walked_normal(*motion.support) } -> std::convertible_to<Vec3>;
  // What it touches in a direction that is given in world axes, with no move made.
  { mover.wall_towards(vector) } -> std::same_as<Wall>;

  // Units. A body may count time in seconds or in ticks, and may round what it converts.
  { mover.tick_length() } -> std::same_as<double>;
  { mover.to_world(vector) } -> std::same_as<Vec3>;
  { mover.velocity_to_local(vector) } -> std::same_as<Vec3>;
  { mover.velocity_to_world(vector) } -> std::same_as<Vec3>;
  { mover.ground_velocity(ground, number) } -> std::same_as<Vec3>;

  // The fields of the state whose meaning depends on the shape: the ground contact, steps and remembered walls.
  load_motion(tick);
  store_motion(tick);
  // For `place`: depenetrates and snaps to the ground. Returns false if the body is stuck.
  { place_body(tick) } -> std::same_as<bool>;

  // The first returns whether anything may carry or push the body. The second gets its position and drift from
  // before the pass.
  { before_platforms(tick) } -> std::same_as<bool>;
  after_platforms(tick, vector, vector);

  // `object` is a mesh that the body is known to be outside. `depenetrate` returns false if it finds no way out.
  { mover.is_overlapping(object) } -> std::same_as<bool>;
  { depenetrate(mover, motion) } -> std::same_as<bool>;
  // Lets a crushed body move along or out of what overlaps it, but no deeper.
  mover.allow_crush_exit();

  // The body's own move, with its steps and ground snapping. Each ends with the tick, or on leaving the ground or
  // landing. `move_on_ground` does nothing in the air.
  begin_move(tick);
  move_on_ground(mover, motion);
  move_in_air(mover, motion);
  { mover.advance(Purpose::walk, vector, number).share } -> std::convertible_to<double>;

  // Turns the legs into one path through the tick, and returns the body's height along it.
  { mover.resolve_path() } -> std::same_as<double>;
};

}  // namespace surefoot
