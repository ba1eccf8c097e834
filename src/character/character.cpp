#include "surefoot/character.hpp"

#include <cmath>
#include <type_traits>

#include "character/settings.hpp"
#include "character/state.hpp"
#include "character/steering.hpp"
#include "character/tick.hpp"
#include "geometry/capsule_query.hpp"
#include "math/tolerances.hpp"

namespace surefoot {
namespace {

static_assert(std::is_trivially_copyable_v<CharacterState>);

bool is_usable(const CharacterSettings& settings, const CharacterState& state) {
  return first_fault(settings) == nullptr && surefoot::is_usable(state.position) &&
         surefoot::is_usable(state.velocity) && surefoot::is_usable(state.spawn) && surefoot::is_usable(state.up) &&
         length_squared(state.up) > tolerance::smallest_size && std::isfinite(state.height);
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

Vec3 wished_velocity(const CharacterSettings& settings, const Input& input, const Body& body) {
  Vec3 move = horizontal(body.surroundings.frame.vector_to_local(input.move));
  if (length_squared(move) > 1) move = normalized(move);
  const bool is_low = input.crouch || body.height() < settings.height;
  return move * (is_low ? settings.crouch_speed : input.walk ? settings.walk_speed : settings.run_speed);
}

}  // namespace

Scratch::Scratch() : data_(new ScratchData) {}
Scratch::Scratch(Scratch&& other) noexcept : Scratch() { data_.swap(other.data_); }
Scratch::~Scratch() = default;

Scratch& Scratch::operator=(Scratch&& other) noexcept {
  data_.swap(other.data_);
  return *this;
}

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
  Scratch scratch;
  return place(world, settings, position, up, scratch);
}

CharacterState place(const World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                     Scratch& scratch) {
  const CharacterState refused{
      .position = position, .up = up, .spawn = position, .height = settings.height, .stuck = true};
  return is_usable(settings, refused) ? placed(world.data(), settings, position, unit(up), scratch.data()) : refused;
}

StepResult step(const World& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, Scratch& scratch) {
  scratch.data().journal.clear();
  if (!is_usable(settings, state) || !is_usable(dt) || !surefoot::is_usable(input.move)) {
    return {StepStatus::bad_argument};
  }
  turn_upright(state);
  Tick tick(world.data(), settings, state, dt, scratch.data());
  if (state.grounded && !tick.motion.support) state.memory.coyote_left = 0;  // It was launched, and did not run off.
  if (input.crouch) tick.body.resize(settings.crouch_height);
  const bool jumped = !state.stuck && handle_jump(settings, input.jump, dt, state.memory, tick.motion);
  steer(settings, wished_velocity(settings, input, tick.body), dt, tick.motion);
  if (tick.begin()) {
    if (jumped) tick.body.report_event(EventType::jumped);
    if (!input.crouch) tick.body.resize(settings.height);
    tick.travel(true);
  }
  return tick.finish();
}

StepResult move(const World& world, const CharacterSettings& settings, CharacterState& state, const Vec3& displacement,
                double dt, Scratch& scratch) {
  scratch.data().journal.clear();
  if (!is_usable(settings, state) || !is_usable(dt) || !surefoot::is_usable(displacement)) {
    return {StepStatus::bad_argument};
  }
  turn_upright(state);
  if (!state.grounded) state.memory.carrier_velocity = {};
  state.velocity = state.memory.carrier_velocity;
  Tick tick(world.data(), settings, state, dt, scratch.data());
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
  return tick.finish();
}

Capsule body_of(const CharacterSettings& settings, const CharacterState& state) {
  return {state.position + state.up * settings.radius, state.position + state.up * (state.height - settings.radius),
          settings.radius};
}

}  // namespace surefoot
