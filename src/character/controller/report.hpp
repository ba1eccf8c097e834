#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "character/common/plane_solver.hpp"
#include "character/controller/character_body.hpp"

// What a tick leaves in the state for animation and cameras. These run after the move, before the state is stored.

namespace surefoot {

template <CharacterBody Mover>
void report_wall(CharacterTick<Mover>& tick) {
  CharacterState& state = tick.state;
  // However low the slope limit is, the edge of a stair is no wall.
  const double least_walkable = std::min(tick.mover.tolerances.slope_cosine, 1 / std::numbers::sqrt2);
  const auto is_wall = [&](const Vec3& normal) {
    const double rise = dot(normal, state.up);
    return rise < least_walkable && !is_ceiling(unit_y * rise);
  };
  const auto& contacts = tick.scratch.output.contacts;
  for (auto contact = contacts.rbegin(); contact != contacts.rend(); ++contact) {
    if (!is_wall(contact->normal)) continue;
    state.wall = {*contact, contact->point, contact->normal};
    return;
  }
  if (!state.wall.object) return;
  // A body that leans lightly on a wall does not run into it in every tick.
  const Wall touched = state.stuck ? Wall{} : tick.mover.wall_towards(-state.wall.normal);
  state.wall = is_wall(touched.normal) ? touched : Wall{};
}

/// `start` is where the body's own move began. Whatever rise the slope under it does not explain is a step.
template <CharacterBody Mover>
void report_step(CharacterTick<Mover>& tick, const Vec3& start) {
  CharacterState& state = tick.state;
  const Mover& mover = tick.mover;
  const Vec3 moved = mover.position() - start;
  state.step_rise = mover.rise_over_steps;
  if (moved.y != 0 && state.grounded && tick.motion.support) {
    const Vec3 first_normal = mover.frame.vector_to_local(state.ground.surface_normal);
    const double last = rise_in_plane(horizontal(moved), walked_normal(*tick.motion.support));
    const double first = first_normal.y > 0 ? rise_in_plane(horizontal(moved), first_normal) : last;
    const double unexplained = moved.y - std::clamp(moved.y, std::min(first, last), std::max(first, last));
    state.step_rise = std::abs(unexplained) > mover.tolerances.least_move ? unexplained : 0;
  }
  state.stepped += state.step_rise;
}

/// The ground that the body ends on is always among its contacts, and restarts the coyote time.
template <CharacterBody Mover>
void report_ground(CharacterTick<Mover>& tick) {
  if (!tick.motion.support) return;
  tick.mover.report_contact(tick.motion.support->contact, {});
  tick.state.memory.coyote_left = tick.settings.coyote_time;
}

}  // namespace surefoot
