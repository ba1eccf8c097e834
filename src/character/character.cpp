#include "surefoot/character.hpp"

#include <cmath>
#include <type_traits>

#include "base/tolerances.hpp"
#include "character/controller/controller.hpp"
#include "character/locomotion/controls.hpp"
#include "character/locomotion/driving.hpp"
#include "character/locomotion/probe_walking.hpp"
#include "character/locomotion/walking.hpp"
#include "character/modes/mode_runner.hpp"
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

/// Clears the last result, and checks the arguments that `step`, `drive` and `move` share.
bool begin_step(const CharacterSettings& settings, const CharacterState& state, const Vec3& move, double dt,
                ScratchData& scratch) {
  scratch.output.clear();
  scratch.trace.notes.clear();
  return is_usable(settings, state) && is_usable(dt) && surefoot::is_usable(move);
}

/// The arguments of one tick, once they have been checked.
struct TickArguments {
  const WorldData& world;
  const CharacterSettings& settings;
  CharacterState& state;
  double dt;
  ScratchData& scratch;
  PlatformRecord* record = nullptr;
  std::optional<EventType> mode_event;
};

template <class Mover>
struct TickOf : CharacterTick<Mover> {
  explicit TickOf(const TickArguments& given)
      : CharacterTick<Mover>(given.world, given.settings, given.state, given.dt, given.scratch, given.record) {
    this->mode_event = given.mode_event;
  }
};

/// A capsule that stands still sleeps: its tick is skipped if the same one is known to have changed nothing.
StepResult walk_capsule(const TickArguments& given, const Input& input) {
  const auto& [world, settings, state, dt, scratch, record, mode_event] = given;
  const bool is_moved_by_crowd = record != nullptr && (!record->is_replayed || record->result);
  const bool may_sleep = can_sleep(state, input) && !scratch.trace.enabled && !is_moved_by_crowd && !mode_event &&
                         is_self_contained(settings.filter);
  StepKey key;
  if (may_sleep) {
    key = step_key(world, settings, state, input, dt);
    if (const Contact* contact = scratch.sleep_cache.find(world, settings.filter, state, key)) {
      scratch.output.contacts.push_back(*contact);
      return {.contacts = scratch.output.contacts};
    }
  }
  TickOf<CapsuleMover> tick(given);
  const StepResult result = run_tick(tick, WalkLocomotion<CapsuleMover>(input), input);
  const bool is_quiet = may_sleep && result.status == StepStatus::done && result.events.empty() && result.legs.empty();
  if (is_quiet && result.contacts.size() == 1 && can_sleep(state, input) &&
      step_key(world, settings, state, input, dt) == key) {
    scratch.sleep_cache.keep(world, settings.filter, state, key, tick.mover.geometry.queried_region(),
                             result.contacts[0]);
  }
  return result;
}

StepResult walk(const TickArguments& given, const Input& input) {
  if (!given.settings.has_box_body()) return walk_capsule(given, input);
  TickOf<BoxMover> tick(given);
  if (given.settings.box) return run_tick(tick, WalkLocomotion<BoxMover>(input), input);
  return run_tick(tick, ProbeWalkLocomotion{{}, input}, input);
}

/// `input` gives only the facing, and the jump button, so that a press is buffered until walking takes over again.
StepResult drive_body(const TickArguments& given, const DrivenMove& move, const Input& input) {
  CharacterState& state = given.state;
  // The request replaces all of the body's own velocity.
  state.velocity = state.memory.last_velocity = state.ground_velocity;
  starts_jump(given.settings, input.jump, given.dt, false, false, state.memory);
  const Input facing{.move = move.request.forward != Vec3{} ? move.request.forward : move.travel,
                     .facing = input.facing};
  if (given.settings.has_box_body()) {
    TickOf<BoxMover> tick(given);
    return run_tick(tick, DriveLocomotion(move), facing);
  }
  TickOf<CapsuleMover> tick(given);
  return run_tick(tick, DriveLocomotion(move), facing);
}

/// Nothing if a mode asked for a number that is out of its range.
std::optional<StepResult> step_with_modes(const World& world, const CharacterSettings& settings, CharacterState& state,
                                          const Input& input, double dt, ScratchData& scratch, PlatformRecord* record) {
  const StepScope scope(world, state.memory.played);
  turn_upright(state);
  const auto outcome = ModeRunner(world, scope.view, settings, state, input, dt).run();
  if (!outcome) return std::nullopt;
  const TickArguments given{scope.view, outcome->walking, state, dt, scratch, record, outcome->event};
  return outcome->driven ? drive_body(given, *outcome->driven, input) : walk(given, input);
}

StepResult drive_by_game(const World& world, const CharacterSettings& settings, CharacterState& state,
                         const DrivenMove& move, double dt, ScratchData& scratch) {
  const StepScope scope(world, state.memory.played);
  turn_upright(state);
  state.memory.mode = 0;
  state.memory.release_time_left = 0;
  state.timed_move = {};
  if (state.grounded && settings.air_jumps > 0) restore_air_jumps(settings, state);
  return drive_body({scope.view, settings, state, dt, scratch}, move, {.jump = state.memory.jump_held});
}

/// It is not finite if `facing` is not.
Vec3 heading_for(double facing, const Vec3& up) {
  return std::isfinite(facing) ? forward_for(facing, unit(up)) : splat(infinity);
}

CharacterState place_checked(const World& world, const CharacterSettings& settings, const Vec3& position,
                             const Vec3& up, const Vec3& forward, ScratchData& scratch) {
  const CharacterState refused{
      .position = position, .up = up, .spawn = position, .height = settings.height, .stuck = true};
  if (!is_usable(settings, refused) || !surefoot::is_usable(forward)) return refused;
  const auto put = settings.has_box_body() ? place_character<BoxMover> : place_character<CapsuleMover>;
  CharacterState state = put(world.data(), settings, position, unit(up), leveled(forward, unit(up)), scratch);
  state.memory.played = world.data().tick_log.note_placement();
  return state;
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
    case EventType::dashed:
      return "dashed";
  }
  return "unknown";
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up) {
  return place(world, settings, position, up, 0);
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                     Scratch& scratch) {
  return place(world, settings, position, up, 0, scratch);
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                     double facing) {
  ScratchData scratch;
  return place_checked(world, settings, position, up, heading_for(facing, up), scratch);
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                     double facing, Scratch& scratch) {
  return place_checked(world, settings, position, up, heading_for(facing, up), scratch.data());
}

CharacterState place_towards(const World& world, const CharacterSettings& settings, const Vec3& position,
                             const Vec3& up, const Vec3& forward, Scratch& scratch) {
  return place_checked(world, settings, position, up, forward, scratch.data());
}

StepResult step_character(const World& world, const CharacterSettings& settings, CharacterState& state,
                          const Input& input, double dt, Scratch& scratch, PlatformRecord* record) {
  if (!begin_step(settings, state, input.move, dt, scratch.data()) || !std::isfinite(input.facing.value_or(0))) {
    return {StepStatus::bad_argument};
  }
  // A crowd's first step of a member finds only how it is carried and pushed, so no mode has a say in it.
  const bool is_only_carried = PlatformRecord::is_saving(record);
  if (!is_only_carried && needs_modes(world, settings, state)) {
    const CharacterState before = state;
    if (const auto result = step_with_modes(world, settings, state, input, dt, scratch.data(), record)) return *result;
    state = before;
    return {StepStatus::bad_argument};
  }
  const StepScope scope(world, state.memory.played);
  turn_upright(state);
  const TickArguments given{scope.view, settings, state, dt, scratch.data(), record};
  if (is_only_carried && state.memory.anchor) return drive_body(given, {{.anchor = state.memory.anchor}}, input);
  return walk(given, input);
}

StepResult step(const World& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, Scratch& scratch) {
  return step_character(world, settings, state, input, dt, scratch, nullptr);
}

StepResult drive(const World& world, const CharacterSettings& settings, CharacterState& state,
                 const DriveRequest& request, double dt, Scratch& scratch) {
  if (!begin_step(settings, state, request.velocity * dt, dt, scratch.data()) || !surefoot::is_usable(request)) {
    return {StepStatus::bad_argument};
  }
  return drive_by_game(world, settings, state, {request, request.velocity * dt}, dt, scratch.data());
}

StepResult move(const World& world, const CharacterSettings& settings, CharacterState& state, const Vec3& displacement,
                double dt, Scratch& scratch) {
  if (!begin_step(settings, state, displacement, dt, scratch.data())) return {StepStatus::bad_argument};
  const DriveRequest request{.relative_to = state.grounded ? RelativeTo::ground : RelativeTo::world};
  return drive_by_game(world, settings, state, {request, displacement}, dt, scratch.data());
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
  const BoxSettings box = settings.box_extents();
  const Vec3 forward = box_heading(settings, state);
  return {{2 * box.half_width, state.height, box.front + box.back},
          state.position + state.up * (state.height / 2) + forward * ((box.front - box.back) / 2),
          rotation_of({cross(state.up, forward), state.up, forward})};
}

}  // namespace surefoot
