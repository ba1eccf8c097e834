#include "crowd/member.hpp"

#include <algorithm>

#include "character/journal.hpp"
#include "math/tolerances.hpp"
#include "world/gather.hpp"

namespace surefoot {
namespace {

/// The traffic rules need the legs of the ride before those of the body's own move.
StepResult step_in_two_parts(const World& world, const CharacterSettings& settings, CharacterState& state,
                             const Input& input, double dt, Scratch& scratch) {
  scratch.data().keeps_ride_apart = true;
  const StepResult result = step(world, settings, state, input, dt, scratch);
  scratch.data().keeps_ride_apart = false;
  return result;
}

void record(const StepResult& result, std::size_t capacity, Outcome& outcome) {
  outcome.status = result.status;
  outcome.turn = result.turn;
  outcome.ridden = 0;
  outcome.whole = std::max({result.events.size(), result.contacts.size(), result.legs.size()}) <= capacity;
  const StepResult kept = outcome.whole ? result : StepResult{};
  outcome.events.assign(kept.events.begin(), kept.events.end());
  outcome.contacts.assign(kept.contacts.begin(), kept.contacts.end());
  outcome.legs.assign(kept.legs.begin(), kept.legs.end());
}

bool may_be_pushed(const WorldData& world, const Member& member) {
  if (world.moved.empty()) return false;
  bool found = false;
  const Region region{spanning(member.start.a, member.start.b), member.start.radius * (1 + tolerance::touch_gap)};
  for_each_collider_near(world, member.settings.filter, region,
                         [&](const Collider& collider) { found = found || world.is_moving(collider); });
  return found;
}

/// Steps with no wish, weight or speed of its own, which leaves only what moving solids and a new up direction do.
void step_at_rest(const World& world, Member& member, const CharacterState& before, const Input& input, double dt,
                  Scratch& scratch) {
  CharacterSettings settings = member.settings;
  settings.gravity = 0;
  settings.kill_y = -infinity;
  CharacterState& state = member.rest.state;
  state.velocity = before.memory.carrier_velocity;
  state.memory.jump_buffer_left = 0;
  const Input idle{.jump = before.memory.jump_held, .crouch = input.crouch || before.height < settings.height};
  record(step_in_two_parts(world, settings, state, idle, dt, scratch), member.options.capacity, member.rest);
  member.rest.status = StepStatus::cut_short;
  member.rest.ridden = member.rest.legs.size();
  // What was put off is still to come: a fall goes on, and an early press still jumps.
  if (!state.grounded && !state.stuck) state.velocity += before.velocity - before.memory.carrier_velocity;
  state.memory.jump_buffer_left = before.memory.jump_buffer_left;
}

void propose_rest(const World& world, Member& member, const CharacterState& state, const Input& input, double dt,
                  Scratch& scratch) {
  freeze(member, state);
  const WorldData data = world.data().after(state.memory.played);
  const bool is_tipped = state.memory.last_up != Vec3{} && state.memory.last_up != state.up;
  const bool is_carried = data.motion_of(state.ground.object) != nullptr || member.carry != Vec3{};
  if (!member.present || !(is_tipped || is_carried || may_be_pushed(data, member))) return;
  step_at_rest(world, member, state, input, dt, scratch);
  // The search tree's rough bounds must not decide this, or a replay could differ.
  const auto is_moving = [&](const Contact& contact) { return data.motion_of(contact.object) != nullptr; };
  member.displaced =
      member.rest.whole && (is_tipped || is_carried || std::ranges::any_of(member.rest.contacts, is_moving));
  if (!member.displaced) freeze(member, state);
}

}  // namespace

void reserve_outcomes(Member& member) {
  for (Outcome* outcome : {&member.rest, &member.move}) {
    outcome->events.reserve(member.options.capacity);
    outcome->contacts.reserve(member.options.capacity);
    outcome->legs.reserve(member.options.capacity);
  }
}

void freeze(Member& member, const CharacterState& state) {
  member.displaced = false;
  member.rest.state = state;
  record({StepStatus::cut_short}, 0, member.rest);
}

void propose_move(const World& world, Member& member, const CharacterState& state, const Input& input, double dt,
                  Scratch& scratch) {
  Outcome& move = member.move;
  move.state = state;
  record(step_in_two_parts(world, member.settings, move.state, input, dt, scratch), member.options.capacity, move);
  // A step rides first and makes its own move after, so the ride is what the two outcomes have in common.
  const auto is_same = [](const Leg& a, const Leg& b) { return a.from == b.from && a.to == b.to; };
  move.ridden = std::ranges::mismatch(move.legs, member.rest.legs, is_same).in1 - move.legs.begin();
}

void propose(const World& world, Member& member, const CharacterState& state, const Input& input, double dt,
             Scratch& scratch) {
  propose_rest(world, member, state, input, dt, scratch);
  propose_move(world, member, state, input, dt, scratch);
  if (member.move.status != StepStatus::bad_argument) return;
  freeze(member, state);
  member.rest.status = StepStatus::bad_argument;
}

}  // namespace surefoot
