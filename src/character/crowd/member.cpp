#include "character/crowd/member.hpp"

#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/common/scratch_data.hpp"
#include "character/step.hpp"
#include "collision/capsule_query.hpp"
#include "collision/gather.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

void step_and_record(const World& world, const CharacterSettings& settings, const Input& input, double dt,
                     Scratch& scratch, PlatformRecord& platform, MemberOutcome& outcome) {
  platform.own_legs.clear();
  const StepResult result = step_character(world, settings, outcome.state, input, dt, scratch, &platform);
  outcome.status = result.status;
  outcome.turn = result.turn;
  outcome.crouched_height = result.crouched_height;
  static_cast<StepLists&>(outcome) = scratch.data().output;
}

/// Makes `rest` a tick in which nothing happens, but leaves its state alone.
void clear_rest(CrowdMember& member) {
  member.platform.is_replayed = true;
  member.platform.result.reset();
  member.platform.saved.clear();
  member.displaced = false;
  MemberOutcome& rest = member.rest;
  rest.status = StepStatus::cut_short;
  rest.turn = 0;
  rest.crouched_height.reset();
  rest.clear();
}

void reset_rest(CrowdMember& member, const CharacterState& state) {
  clear_rest(member);
  member.rest.state = state;
}

bool has_new_up(const CharacterState& state) {
  return state.memory.last_up != Vec3{} && state.memory.last_up != state.up;
}

/// The world without the movements that a member has played already.
WorldData unplayed_world(const World& world, const CharacterState& state) {
  return world.data().after(state.memory.played);
}

bool is_carried(const World& world, const CrowdMember& member, const CharacterState& state) {
  return unplayed_world(world, state).motion_of(carrier_of(state)) != nullptr || member.carry != Vec3{};
}

QueryRegion region_around(const CrowdMember& member) {
  return {spanning(member.start.a, member.start.b), member.start.radius * (1 + tolerance::touch_gap)};
}

bool may_be_pushed(const WorldData& world, const CrowdMember& member) {
  bool found = false;
  for_each_moving_solid_near(world, member.settings.filter, region_around(member),
                             [&](const Collider&, const RigidMotion&) { found = true; });
  return found;
}

/// Steps with no input, gravity or velocity of its own, which leaves only what moving solids and a new up direction do.
void step_at_rest(const World& world, CrowdMember& member, const CharacterState& before, const Input& input, double dt,
                  Scratch& scratch) {
  CharacterSettings settings = member.settings;
  settings.gravity = 0;
  settings.kill_y = -infinity;
  CharacterState& state = member.rest.state;
  CharacterState::Memory& memory = state.memory;
  state.velocity = memory.last_velocity = before.ground_velocity;
  memory.momentum = {};
  memory.jump_speed = memory.jump_buffer_left = memory.pending_jump = 0;
  const Input idle{.jump = before.memory.jump_held, .crouch = input.crouch || before.height < settings.height};
  member.platform.is_replayed = false;
  step_and_record(world, settings, idle, dt, scratch, member.platform, member.rest);
  member.platform.is_replayed = true;
  member.rest.status = StepStatus::cut_short;
  // Restores what this step left out, so that a buffered press still jumps, and a fall or a launch goes on.
  memory.jump_buffer_left = before.memory.jump_buffer_left;
  memory.pending_jump = before.memory.pending_jump;
  if (state.stuck || (state.grounded && before.velocity == before.memory.last_velocity)) return;
  state.velocity += before.velocity - before.ground_velocity;
  memory.last_velocity += before.memory.last_velocity - before.ground_velocity;
  memory.momentum = before.memory.momentum;
  memory.jump_speed = before.memory.jump_speed;
}

}  // namespace

void reserve_outcomes(CrowdMember& member) {
  const std::size_t capacity = member.options.capacity;
  member.rest.reserve(capacity);
  member.move.reserve(capacity);
  member.platform.saved.reserve(capacity);
  member.platform.own_legs.reserve(capacity);
}

void begin_member_tick(const World& world, CrowdMember& member, const CharacterState& state, const Input& input) {
  clear_rest(member);
  member.rest.state.position = state.position;
  member.platform.nudge = {};
  member.platform.is_pinned = false;
  member.shove = {};
  // A step with bad arguments changes nothing, so the others must not count on this member being carried.
  const bool is_refused = !member.present || !is_usable(state.velocity) || !is_usable(input.move) ||
                          !std::isfinite(input.facing.value_or(0));
  member.motion_limit = is_refused ? MotionLimit::frozen : MotionLimit::none;
  member.rests = false;
  member.may_be_displaced = !is_refused && (has_new_up(state) || is_carried(world, member, state) ||
                                            may_be_pushed(unplayed_world(world, state), member));
}

void propose_platform_motion(const World& world, CrowdMember& member, const CharacterState& state, const Input& input,
                             double dt, Scratch& scratch) {
  reset_rest(member, state);
  step_at_rest(world, member, state, input, dt, scratch);
  // One that ducks under a moving solid must rest crouched, though nothing has touched it.
  const bool ducks = member.rest.state.height < state.height;
  const PlatformRecord& platform = member.platform;
  member.displaced = ducks || has_new_up(state) || is_carried(world, member, state) || !platform.saved.legs.empty() ||
                     !platform.saved.contacts.empty() || (platform.result && platform.result->crushed);
  if (!member.displaced) reset_rest(member, state);
}

void propose_move(const World& world, CrowdMember& member, const CharacterState& state, const Input& input, double dt,
                  Scratch& scratch) {
  member.move.state = state;
  step_and_record(world, member.settings, input, dt, scratch, member.platform, member.move);
  if (member.move.status != StepStatus::bad_argument) return;
  reset_rest(member, state);
  member.rest.status = StepStatus::bad_argument;
  member.rests = true;
}

void freeze(const World& world, CrowdMember& member, const CharacterState& state) {
  reset_rest(member, state);
  member.motion_limit = MotionLimit::frozen;
  member.rests = true;
  std::optional<WorldSeparation> deepest;
  const WorldData view = unplayed_world(world, state);
  for_each_collider_near(view, member.settings.filter, region_around(member), [&](const Collider& solid) {
    if (!view.is_moving(solid) || solid.one_way) return;
    const auto found = separation(solid, member.start, member.start.radius * tolerance::overlap_gap);
    const auto order = [](const WorldSeparation& each) { return std::pair(each.distance, each.object.index); };
    if (found && (!deepest || order(*found) < order(*deepest))) deepest = found;
  });
  if (!deepest || std::exchange(member.rest.state.crushed, true)) return;
  member.rest.contacts.push_back({*deepest, deepest->point, deepest->normal, 0, 1});
  member.rest.events.push_back({EventType::crushed, 1, deepest->object, deepest->object});
}

}  // namespace surefoot
