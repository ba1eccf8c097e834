#include "surefoot/character.hpp"

#include <cmath>
#include <type_traits>

#include "base/tolerances.hpp"
#include "character/box/stages.hpp"
#include "character/capsule/stages.hpp"
#include "character/controller/controller.hpp"
#include "character/facing.hpp"
#include "character/place.hpp"
#include "character/settings.hpp"
#include "collision/capsule_query.hpp"

namespace surefoot {
namespace {

static_assert(std::is_trivially_copyable_v<CharacterState>);

bool is_usable(const CharacterSettings& settings, const CharacterState& state) {
  return first_setting_error(settings) == nullptr && surefoot::is_usable(state.position) &&
         surefoot::is_usable(state.velocity) && surefoot::is_usable(state.spawn) && surefoot::is_usable(state.up) &&
         length_squared(state.up) > tolerance::smallest_size && std::isfinite(state.height) &&
         surefoot::is_usable(state.forward);
}

bool is_usable(double dt) { return dt >= tolerance::smallest_size && dt <= tolerance::largest_coordinate; }

Vec3 unit(const Vec3& v) { return std::abs(length_squared(v) - 1) <= tolerance::unit_length ? v : normalized(v); }

/// A large turn of the up direction is made about the body's middle, or turning over would put it through its floor.
void turn_upright(CharacterState& state) {
  state.up = unit(state.up);
  const Vec3& before = state.memory.last_up;
  if (before != Vec3{} && dot(before, state.up) < tolerance::gentle_bend) {
    state.position += (before - state.up) * (state.height / 2);
  }
}

StepResult play(Tick& tick, const CharacterSettings& settings, const Input& input) {
  if (input.crouch) tick.body.resize(settings.crouch_height);
  const bool jumped = tick.steer(input);
  if (tick.begin()) {
    if (jumped) tick.body.report_event(EventType::jumped);
    if (!input.crouch) tick.body.resize(settings.height);
    tick.travel(true);
  }
  return tick.finish(input);
}

/// Plays a tick only if it is not known to change nothing.
StepResult stand(const WorldData& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                 double dt, ScratchData& scratch) {
  const StepKey before = step_key(world, settings, state, input, dt);
  if (const Contact* contact = scratch.sleep_cache.find(world, settings.filter, state, before)) {
    scratch.output.contacts.push_back(*contact);
    return {.contacts = scratch.output.contacts};
  }
  Tick tick(world, settings, state, dt, scratch);
  const StepResult result = play(tick, settings, input);
  const bool is_quiet = result.status == StepStatus::done && result.events.empty() && result.legs.empty();
  if (is_quiet && result.contacts.size() == 1 && step_key(world, settings, state, input, dt) == before) {
    scratch.sleep_cache.keep(world, settings.filter, state, before, tick.body.surroundings.seen(), result.contacts[0]);
  }
  return result;
}

}  // namespace

Scratch::Scratch() : Scratch(usual_characters) {}
Scratch::Scratch(std::size_t characters) : data_(std::make_unique<ScratchData>(characters)) {}
Scratch::Scratch(Scratch&& other) noexcept : Scratch(1) { data_.swap(other.data_); }
Scratch::~Scratch() = default;

Scratch& Scratch::operator=(Scratch&& other) noexcept {
  data_.swap(other.data_);
  return *this;
}

void Scratch::keep_notes(bool on) {
  data_->trace.enabled = on;
  data_->trace.notes.clear();
}

std::span<const Note> Scratch::notes() const { return data_->trace.notes; }

const char* name_of(EventType type) {
  switch (type) {
    case EventType::jumped:
      return "jumped";
    case EventType::landed:
      return "landed";
    case EventType::ceiling:
      return "ceiling";
    case EventType::stuck:
      return "stuck";
    case EventType::respawn:
      return "respawn";
    case EventType::crushed:
      return "crushed";
  }
  return "unknown";
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up) {
  Scratch scratch(1);
  return place(world, settings, position, up, scratch);
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                     Scratch& scratch) {
  return place(world, settings, position, up, 0, scratch);
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                     double facing) {
  Scratch scratch(1);
  return place(world, settings, position, up, facing, scratch);
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                     double facing, Scratch& scratch) {
  const Vec3 forward = std::isfinite(facing) ? forward_for(facing, unit(up)) : splat(infinity);
  return place_towards(world, settings, position, up, forward, scratch);
}

CharacterState place_towards(const World& world, const CharacterSettings& settings, const Vec3& position,
                             const Vec3& up, const Vec3& forward, Scratch& scratch) {
  const CharacterState refused{
      .position = position, .up = up, .spawn = position, .height = settings.height, .stuck = true};
  if (!is_usable(settings, refused) || !surefoot::is_usable(forward)) return refused;
  const auto put = settings.probes ? probes::placed : placed;
  CharacterState state = put(world.data(), settings, position, unit(up), leveled(forward, unit(up)), scratch.data());
  state.memory.played = world.data().tick_log.note_placement();
  return state;
}

StepResult step(const World& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, Scratch& scratch) {
  scratch.data().output.clear();
  scratch.data().trace.notes.clear();
  if (!is_usable(settings, state) || !is_usable(dt) || !surefoot::is_usable(input.move) ||
      !std::isfinite(input.facing.value_or(0))) {
    return {StepStatus::bad_argument};
  }
  const StepScope scope(world, state.memory.played);
  turn_upright(state);
  if (settings.probes) return probes::step(scope.view, settings, state, input, dt, scratch.data());
  const PlatformRecord* record = scratch.data().platform_record;
  const bool rides_in_crowd = record != nullptr && (!record->is_replayed || record->result);
  if (can_sleep(state, input) && !scratch.data().trace.enabled && !rides_in_crowd) {
    return stand(scope.view, settings, state, input, dt, scratch.data());
  }
  Tick tick(scope.view, settings, state, dt, scratch.data());
  return play(tick, settings, input);
}

StepResult move(const World& world, const CharacterSettings& settings, CharacterState& state, const Vec3& displacement,
                double dt, Scratch& scratch) {
  scratch.data().output.clear();
  scratch.data().trace.notes.clear();
  if (!is_usable(settings, state) || !is_usable(dt) || !surefoot::is_usable(displacement)) {
    return {StepStatus::bad_argument};
  }
  const StepScope scope(world, state.memory.played);
  turn_upright(state);
  // The displacement is all of the body's own motion.
  if (!state.grounded) state.memory.carrier_velocity = {};
  state.velocity = state.memory.last_velocity = state.memory.carrier_velocity;
  state.memory.momentum = {};
  state.memory.jump_speed = 0;
  if (settings.probes) return probes::move(scope.view, settings, state, displacement, dt, scratch.data());
  Tick tick(scope.view, settings, state, dt, scratch.data());
  Motion& motion = tick.motion;
  motion.travel = tick.body.surroundings.frame.vector_to_local(displacement);
  if (motion.support && lifts_off(tick.body.limits, motion.travel, *motion.support)) motion.support.reset();
  if (tick.begin()) {
    const Vec3 asked = motion.travel;
    if (motion.support) {
      // A displacement up a slope keeps its whole length; the ground takes up one that points into it.
      motion.travel = asked.y > 0 ? normalized(horizontal(asked)) * length(asked) : horizontal(asked);
    }
    motion.velocity = motion.travel / dt;
    tick.travel(false);
  }
  return tick.finish({.move = displacement});
}

Capsule body_of(const CharacterSettings& settings, const CharacterState& state) {
  return {state.position + state.up * settings.radius, state.position + state.up * (state.height - settings.radius),
          settings.radius};
}

Box box_of(const CharacterSettings& settings, const CharacterState& state) {
  const ProbeSettings box = settings.probes.value_or(ProbeSettings{settings.radius, settings.radius, settings.radius});
  const Vec3 forward = leveled(state.forward, state.up);
  return {{2 * box.half_width, state.height, box.front + box.back},
          state.position + state.up * (state.height / 2) + forward * ((box.front - box.back) / 2),
          rotation_of({cross(state.up, forward), state.up, forward})};
}

}  // namespace surefoot
