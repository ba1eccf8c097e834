#include "character/box/box_body.hpp"

#include <algorithm>

#include "character/common/plane_solver.hpp"

namespace surefoot {
namespace {

/// How far down the ground under the axis is, if stairs lead there from where the box rests. Past a ledge, infinity.
double depth_down_stairs(const BoxMover& mover, const Vec3& contact) {
  constexpr double max_samples = 64;
  const BoxTolerances& tolerances = mover.tolerances;
  const Vec3 way = horizontal(contact - mover.position());
  const int samples = static_cast<int>(std::min(2 * length(way) / tolerances.size + 1, max_samples));
  const double step = tolerances.step_height + length(way) / samples * std::min(tolerances.steepest_grade(), 1.0);
  double depth = tolerances.skin;
  for (int sample = samples - 1; sample >= 0 && depth < infinity; --sample) {
    const Vec3 from = mover.position() + way * sample / samples + unit_y * tolerances.skin;
    depth = mover.geometry.depth_below(from, depth + step);
  }
  return depth;
}

double box_foot_drop(const BoxMover& mover, const BoxSupport& support, const Vec3& world_contact) {
  const BoxTolerances& tolerances = mover.tolerances;
  if (!mover.has_probes && is_over_level_face(mover.position(), support.contact.shape)) {
    return tolerances.snap(std::max(mover.position().y - std::get<Triangle>(support.contact.shape).a.y, 0.0));
  }
  // On a slope the box stands on its uphill edge, well above the ground under its axis.
  const double depth = tolerances.step_height + 2 * tolerances.skin +
                       tolerances.outer_radius * length(horizontal(support.normal)) / support.normal.y;
  double found = mover.geometry.depth_below(mover.position() + unit_y * tolerances.skin, depth + tolerances.skin);
  if (found == infinity && !mover.has_probes) found = depth_down_stairs(mover, mover.frame.to_local(world_contact));
  return found == infinity ? 0 : std::max(tolerances.snap(found - tolerances.skin), 0.0);
}

/// The body's own move may not take back the room that its turn needs, and counts towards it.
Vec3 with_room(const Vec3& travel, const BoxTurnRoom& room) {
  const Vec3 away = normalized(room.move);
  const double shortfall = length(room.move) - dot(travel, away);
  if (shortfall <= 0) return travel;
  return room.is_tight ? room.move + unit_y * travel.y : travel + away * shortfall;
}

}  // namespace

void load_motion(BoxTick& tick) {
  BoxMover& mover = tick.mover;
  const CharacterState& state = tick.state;
  // Enough for a turn, a step and a tick's move at the present speed.
  const double reach = mover.tolerances.outer_radius +
                       std::min(length(state.velocity) * tick.dt, mover.tolerances.size) + mover.tolerances.size / 8;
  const double rise = mover.tolerances.step_height + mover.tolerances.size;
  mover.geometry.list_solids({{-reach, -rise, -reach}, {reach, mover.height() + rise, reach}});
  tick.motion.slide_normal = mover.frame.vector_to_local(state.memory.slide_normal);
  if (!state.grounded) return;
  const Vec3 stored = mover.frame.vector_to_local(state.ground.surface_normal);
  const Vec3 normal = mover.tolerances.is_walkable(stored) ? stored : unit_y;
  if (mover.tolerances.lifts_off(tick.motion.velocity * mover.tick_length(), normal)) return;
  if (!mover.has_probes) tick.motion.velocity = measured_along(tick.motion.velocity, normal);
  tick.motion.support = BoxSupport{{state.ground.object, normal}};
  if (state.memory.perched) tick.motion.climbed = -mover.frame.to_local(state.memory.step_base).y;
}

void store_motion(BoxTick& tick) {
  const BoxMover& mover = tick.mover;
  CharacterState& state = tick.state;
  const BoxMotion& motion = tick.motion;
  if (mover.turns) state.forward = Vec3{} + mover.frame.vector_to_world(mover.forward());  // The sum turns -0 into 0.
  const bool is_along_ground = motion.support && !mover.has_probes;
  state.velocity = mover.velocity_to_world(is_along_ground ? along_surface(motion.velocity, motion.support->normal)
                                                           : motion.velocity);
  if (!mover.has_probes) {
    state.memory.slide_normal = mover.frame.vector_to_world(motion.slide_normal);
    state.memory.jump_speed = motion.support ? 0 : motion.jump_speed;
  }
  if (!tick.motion.support) return;
  const BoxSupport& support = *tick.motion.support;
  const WorldHit hit = mover.world_hit(support.contact);
  state.ground = {hit, hit.point, hit.normal, Vec3{} + mover.frame.vector_to_world(support.normal),
                  box_foot_drop(mover, support, hit.point)};
  const double feet = mover.position().y;
  state.memory.perched = support.base < feet - std::max(mover.tolerances.lip, mover.box.grid);
  state.memory.step_base = state.memory.perched ? state.position + state.up * (support.base - feet) : Vec3{};
}

bool place_body(BoxTick& tick) {
  BoxMover& mover = tick.mover;
  if (mover.is_overlapping({}) && !mover.move_to_free_place()) return false;
  const double depth = mover.has_probes ? mover.tolerances.lip + mover.box.grid : mover.tolerances.touch_gap;
  auto& support = tick.motion.support;
  support = snap_to_ground(mover, depth, BoxFooting{.base = mover.position().y});
  if (!support) support = snap_to_ground(mover, depth, std::nullopt);
  mover.snap_to_grid();
  return true;
}

void turn_body(BoxTick& tick, const Vec3& heading, bool is_steered) {
  BoxMover& mover = tick.mover;
  if (mover.has_probes) return mover.turn_to(heading);
  const double step_height = tick.state.grounded ? mover.tolerances.step_height - tick.motion.climbed : 0;
  const bool walks = is_steered && dot(mover.frame.vector_to_world(tick.motion.travel), heading) > 0;
  mover.turn_towards({heading, std::max(step_height, 0.0), walks, horizontal(tick.motion.travel)});
  if (mover.turn_rise() > 0) tick.motion.climbed = 0;
}

bool before_platforms(BoxTick& tick) {
  tick.motion.turn_rise = tick.mover.position().y;
  const BoxMover& mover = tick.mover;
  if (mover.has_probes) return !mover.world.moved.empty();
  return tick.platform.carrier != nullptr || tick.platform.drift != Vec3{} || tick.platform.was_crushed ||
         mover.geometry.has_moving_solids(grown(bounds_of(mover.body().box), splat(mover.tolerances.skin)));
}

void after_platforms(BoxTick& tick, const Vec3& old_position, const Vec3& old_drift) {
  if (!tick.mover.has_probes) {
    take_over_blocked_drift(tick, old_drift);
    land_on_lift(tick);
  } else if (!tick.state.grounded && tick.platform.carrier == nullptr) {
    tick.motion.pushed = tick.mover.position() - old_position;
  }
}

void begin_move(BoxTick& tick) {
  const BoxMover& mover = tick.mover;
  BoxMotion& motion = tick.motion;
  begin_relative_move(tick);
  if (motion.support) {
    motion.support->base = mover.position().y - motion.climbed;
    motion.may_be_off_slope = mover.has_turned() || tick.platform.carrier != nullptr || tick.platform.up_is_turning;
  }
  if (const auto& room = mover.turn_room()) motion.travel = with_room(motion.travel, *room);
  if (const auto& way = mover.way_past_edge()) motion.travel = *way + unit_y * motion.travel.y;
  if (motion.support || !mover.has_probes) return;
  // Solids move before the box does, so one can push a box that is already moving away as fast. That push counts
  // towards the box's own move.
  const Vec3 move = motion.travel + tick.platform.drift;
  const Vec3 away = normalized(motion.pushed);
  motion.travel = mover.tolerances.snap(move - away * std::clamp(dot(move, away), 0.0, length(motion.pushed)));
}

}  // namespace surefoot
