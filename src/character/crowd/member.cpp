#include "character/crowd/member.hpp"

#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/journal.hpp"
#include "collision/capsule_query.hpp"
#include "collision/gather.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

void step_and_record(const World& world, const CharacterSettings& settings, const Input& input, double dt,
                     Scratch& scratch, RideRecord& ride, Outcome& outcome) {
  ride.own_legs.clear();
  scratch.data().ride_record = &ride;
  const StepResult result = step(world, settings, outcome.state, input, dt, scratch);
  scratch.data().ride_record = nullptr;
  outcome.status = result.status;
  outcome.turn = result.turn;
  outcome.crouched_height = result.crouched_height;
  outcome.events.assign(result.events.begin(), result.events.end());
  outcome.contacts.assign(result.contacts.begin(), result.contacts.end());
  outcome.legs.assign(result.legs.begin(), result.legs.end());
}

void clear_ride(RideRecord& ride) {
  ride.is_replayed = true;
  ride.result.reset();
  ride.legs.clear();
  ride.contacts.clear();
  ride.events.clear();
}

/// Makes `rest` a tick in which nothing happens.
void stay(Member& member, const CharacterState& state) {
  clear_ride(member.ride);
  member.displaced = false;
  Outcome& rest = member.rest;
  rest.state = state;
  rest.status = StepStatus::cut_short;
  rest.turn = 0;
  rest.crouched_height.reset();
  rest.events.clear();
  rest.contacts.clear();
  rest.legs.clear();
}

bool is_tipped(const CharacterState& state) {
  return state.memory.last_up != Vec3{} && state.memory.last_up != state.up;
}

/// The world without the movements that a member has played already.
WorldData view_of(const World& world, const CharacterState& state) { return world.data().after(state.memory.played); }

bool is_carried(const World& world, const Member& member, const CharacterState& state) {
  return view_of(world, state).motion_of(state.ground.object) != nullptr || member.carry != Vec3{};
}

QueryRegion surroundings_of(const Member& member) {
  return {spanning(member.start.a, member.start.b), member.start.radius * (1 + tolerance::touch_gap)};
}

bool may_be_pushed(const WorldData& world, const Member& member) {
  if (world.moved.empty()) return false;
  bool found = false;
  const QueryRegion region = surroundings_of(member);
  for_each_collider_near(world, member.settings.filter, region, [&](const Collider& collider) {
    if (found || !world.is_moving(collider)) return;
    // The search tree's rough bounds must not decide this, or a replay could differ.
    found = length_squared(gaps_between(world.motions[collider.id.index].swept, region.core)) <= square(region.reach);
  });
  return found;
}

/// Steps with no wish, weight or speed of its own, which leaves only what moving solids and a new up direction do.
void step_at_rest(const World& world, Member& member, const CharacterState& before, const Input& input, double dt,
                  Scratch& scratch) {
  CharacterSettings settings = member.settings;
  settings.gravity = 0;
  settings.kill_y = -infinity;
  CharacterState& state = member.rest.state;
  CharacterState::Memory& memory = state.memory;
  state.velocity = memory.last_velocity = before.memory.carrier_velocity;
  memory.momentum = {};
  memory.jump_speed = memory.jump_buffer_left = 0;
  const Input idle{.jump = before.memory.jump_held, .crouch = input.crouch || before.height < settings.height};
  member.ride.is_replayed = false;
  step_and_record(world, settings, idle, dt, scratch, member.ride, member.rest);
  member.ride.is_replayed = true;
  member.rest.status = StepStatus::cut_short;
  // What was put off is still to come: an early press still jumps, and a fall or a launch goes on.
  memory.jump_buffer_left = before.memory.jump_buffer_left;
  if (state.stuck || (state.grounded && before.velocity == before.memory.last_velocity)) return;
  state.velocity += before.velocity - before.memory.carrier_velocity;
  memory.last_velocity += before.memory.last_velocity - before.memory.carrier_velocity;
  memory.momentum = before.memory.momentum;
  memory.jump_speed = before.memory.jump_speed;
}

}  // namespace

void reserve_outcomes(Member& member) {
  const std::size_t capacity = member.options.capacity;
  const auto reserve = [capacity](auto& lists) {
    lists.events.reserve(capacity);
    lists.contacts.reserve(capacity);
    lists.legs.reserve(capacity);
  };
  reserve(member.rest);
  reserve(member.move);
  reserve(member.ride);
  member.ride.own_legs.reserve(capacity);
}

void begin_member_tick(const World& world, Member& member, const CharacterState& state, const Input& input) {
  stay(member, state);
  member.ride.nudge = {};
  member.ride.is_pinned = false;
  member.shove = {};
  // A step that is refused changes nothing, so the others must not count on its ride.
  const bool is_refused = !member.present || !is_usable(state.velocity) || !is_usable(input.move) ||
                          !std::isfinite(input.facing.value_or(0));
  member.restraint = is_refused ? Restraint::frozen : Restraint::none;
  member.rests = false;
  member.may_ride = !is_refused && (is_tipped(state) || is_carried(world, member, state) ||
                                    may_be_pushed(view_of(world, state), member));
}

void propose_ride(const World& world, Member& member, const CharacterState& state, const Input& input, double dt,
                  Scratch& scratch) {
  stay(member, state);
  step_at_rest(world, member, state, input, dt, scratch);
  // One that ducks under a moving solid must rest crouched, though nothing has touched it.
  const bool ducks = member.rest.state.height < state.height;
  const RideRecord& ride = member.ride;
  member.displaced = ducks || is_tipped(state) || is_carried(world, member, state) || !ride.legs.empty() ||
                     !ride.contacts.empty() || (ride.result && ride.result->crushed);
  if (!member.displaced) stay(member, state);
}

void propose_move(const World& world, Member& member, const CharacterState& state, const Input& input, double dt,
                  Scratch& scratch) {
  member.move.state = state;
  step_and_record(world, member.settings, input, dt, scratch, member.ride, member.move);
  if (member.move.status != StepStatus::bad_argument) return;
  stay(member, state);
  member.rest.status = StepStatus::bad_argument;
  member.rests = true;
}

void freeze(const World& world, Member& member, const CharacterState& state) {
  stay(member, state);
  member.restraint = Restraint::frozen;
  member.rests = true;
  std::optional<WorldSeparation> deepest;
  const WorldData view = view_of(world, state);
  for_each_collider_near(view, member.settings.filter, surroundings_of(member), [&](const Collider& solid) {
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
