#include "surefoot/character.hpp"

#include <cmath>
#include <type_traits>

#include "base/tolerances.hpp"
#include "character/controller/controller.hpp"
#include "character/locomotion/displacement.hpp"
#include "character/locomotion/probe_walking.hpp"
#include "character/locomotion/walking.hpp"
#include "character/place.hpp"
#include "character/settings.hpp"
#include "character/step.hpp"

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

/// A large change of the up direction pivots about the body's centre. About the feet, turning upside down would put the
/// body through its floor.
void turn_upright(CharacterState& state) {
  state.up = unit(state.up);
  const Vec3& before = state.memory.last_up;
  if (before != Vec3{} && dot(before, state.up) < tolerance::gentle_bend) {
    state.position += (before - state.up) * (state.height / 2);
  }
}

/// Clears the last result, and checks the arguments that `step` and `move` share.
bool begin_step(const CharacterSettings& settings, const CharacterState& state, const Vec3& move, double dt,
                ScratchData& scratch) {
  scratch.output.clear();
  scratch.trace.notes.clear();
  return is_usable(settings, state) && is_usable(dt) && surefoot::is_usable(move);
}

/// A capsule that stands still sleeps: its tick is skipped if the same one is known to have changed nothing.
StepResult step_capsule(const WorldData& world, const CharacterSettings& settings, CharacterState& state,
                        const Input& input, double dt, ScratchData& scratch, PlatformRecord* record) {
  const bool is_moved_by_crowd = record != nullptr && (!record->is_replayed || record->result);
  const bool may_sleep = can_sleep(state, input) && !scratch.trace.enabled && !is_moved_by_crowd;
  StepKey key;
  if (may_sleep) {
    key = step_key(world, settings, state, input, dt);
    if (const Contact* contact = scratch.sleep_cache.find(world, settings.filter, state, key)) {
      scratch.output.contacts.push_back(*contact);
      return {.contacts = scratch.output.contacts};
    }
  }
  CapsuleTick tick(world, settings, state, dt, scratch, record);
  const StepResult result = run_tick(tick, WalkLocomotion(input), input);
  const bool is_quiet = may_sleep && result.status == StepStatus::done && result.events.empty() && result.legs.empty();
  if (is_quiet && result.contacts.size() == 1 && step_key(world, settings, state, input, dt) == key) {
    scratch.sleep_cache.keep(world, settings.filter, state, key, tick.mover.geometry.queried_region(),
                             result.contacts[0]);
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
  const auto put = settings.probes ? place_character<BoxMover> : place_character<CapsuleMover>;
  CharacterState state = put(world.data(), settings, position, unit(up), leveled(forward, unit(up)), scratch.data());
  state.memory.played = world.data().tick_log.note_placement();
  return state;
}

StepResult step_character(const World& world, const CharacterSettings& settings, CharacterState& state,
                          const Input& input, double dt, Scratch& scratch, PlatformRecord* record) {
  if (!begin_step(settings, state, input.move, dt, scratch.data()) || !std::isfinite(input.facing.value_or(0))) {
    return {StepStatus::bad_argument};
  }
  const StepScope scope(world, state.memory.played);
  turn_upright(state);
  if (!settings.probes) return step_capsule(scope.view, settings, state, input, dt, scratch.data(), record);
  BoxTick tick(scope.view, settings, state, dt, scratch.data(), record);
  return run_tick(tick, ProbeWalkLocomotion{{}, input}, input);
}

StepResult step(const World& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, Scratch& scratch) {
  return step_character(world, settings, state, input, dt, scratch, nullptr);
}

StepResult move(const World& world, const CharacterSettings& settings, CharacterState& state, const Vec3& displacement,
                double dt, Scratch& scratch) {
  if (!begin_step(settings, state, displacement, dt, scratch.data())) return {StepStatus::bad_argument};
  const StepScope scope(world, state.memory.played);
  turn_upright(state);
  // The displacement replaces all of the body's own velocity.
  if (!state.grounded) state.memory.carrier_velocity = {};
  state.velocity = state.memory.last_velocity = state.memory.carrier_velocity;
  state.memory.momentum = {};
  state.memory.jump_speed = 0;
  const Input input{.move = displacement};
  if (settings.probes) {
    BoxTick tick(scope.view, settings, state, dt, scratch.data());
    return run_tick(tick, ProbeDisplacementLocomotion{{}, displacement}, input);
  }
  CapsuleTick tick(scope.view, settings, state, dt, scratch.data());
  return run_tick(tick, DisplacementLocomotion{{}, displacement}, input);
}

double facing_of(const CharacterState& state) {
  const Vec3 local = upright_frame({}, state.up).vector_to_local(state.forward);
  return atan2_degrees(local.x, local.z);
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
