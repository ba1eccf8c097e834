#include "surefoot/character.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "character/grounding.hpp"
#include "character/overlap.hpp"
#include "character/settings.hpp"
#include "character/state.hpp"
#include "character/steering.hpp"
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

CharacterState unplaced(const CharacterSettings& settings, const Vec3& position, const Vec3& up) {
  return {.position = position, .up = up, .spawn = position, .height = settings.height, .stuck = true};
}

/// Leaves the journal as it was.
void put_down(const World& world, const CharacterSettings& settings, CharacterState& state, ScratchData& scratch) {
  Body body(world.data(), settings, state, 1, scratch);
  const Body::Mark start = body.mark();
  Motion motion;
  state.stuck = !escape_overlap(body);
  if (!state.stuck) motion.support = touch_down(body);
  write_state(body, motion, state);
  body.rewind(start);
}

/// One tick of one character: what `step` and `move` have in common.
class Tick {
 public:
  Tick(const World& world, const CharacterSettings& settings, CharacterState& state, double dt, ScratchData& scratch)
      : body(world.data(), settings, state, dt, scratch),
        motion(read_motion(body, state)),
        world_(world),
        settings_(settings),
        state_(state),
        scratch_(scratch) {
    if (motion.support && !motion.support->perched) body.likely_axis = normalized(motion.support->touch.normal);
  }

  /// Gathers for the move, and gets out of any overlap. Returns false if the body is stuck.
  bool begin() {
    expect_travel();
    if (!state_.stuck && !is_in_overlap(body, state_.ground.object)) return true;
    state_.stuck = !escape_overlap(body);
    if (state_.stuck) {
      motion = {};
      body.report_event(EventType::stuck);
    } else if (motion.support) {
      motion.support = touch_down(body);
    }
    return !state_.stuck;
  }

  /// Walks and flies by turns until the tick is spent.
  void travel(bool with_gravity) {
    double flight_start = -1;
    walk(body, motion, settings_.gravity);
    while (!motion.support && body.time_left() > 0 && body.time() > flight_start && body.has_budget()) {
      flight_start = body.time();
      if (with_gravity) apply_gravity(settings_, body.dt, body.time_left(), motion);
      fly(body, motion);
      if (!motion.support) break;
      walk(body, motion, settings_.gravity);
    }
  }

  StepResult finish() {
    const bool cut_short = body.time_left() > 0 && !body.has_budget();
    body.advance({}, 1);
    if (motion.support) {
      body.report_contact(motion.support->touch, {});
      state_.memory.coyote_left = settings_.coyote_time;
    }
    write_state(body, motion, state_);
    body.publish_legs();
    if (state_.position.y < settings_.kill_y) respawn();
    return scratch_.journal.result(cut_short ? StepStatus::cut_short : StepStatus::done);
  }

  Body body;
  Motion motion;

 private:
  void expect_travel() {
    const double radius = settings_.radius;
    Vec3 travel = motion.support ? along_surface(motion.travel, motion.support->surface_normal)
                                 : motion.travel + Vec3{0, motion.velocity.y * body.dt, 0};
    if (length_squared(travel) > square(radius)) travel = normalized(travel) * radius;
    Bounds axis = grown(swept_axis(body.upright(), travel), splat(body.limits.touch_gap));
    if (motion.support) axis.low.y -= std::max(short_look * radius, state_.ground.foot_drop);
    body.surroundings.expect(axis);
  }

  void respawn() {
    body.report_event(EventType::respawn);
    const bool jump_held = state_.memory.jump_held;
    state_ = unplaced(settings_, state_.spawn, state_.up);
    state_.memory.jump_held = jump_held;
    put_down(world_, settings_, state_, scratch_);
  }

  const World& world_;
  const CharacterSettings& settings_;
  CharacterState& state_;
  ScratchData& scratch_;
};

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
  CharacterState state = unplaced(settings, position, up);
  if (!is_usable(settings, state)) return state;
  state.up = unit(up);
  Scratch scratch;
  put_down(world, settings, state, scratch.data());
  return state;
}

StepResult step(const World& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, Scratch& scratch) {
  scratch.data().journal.clear();
  if (!is_usable(settings, state) || !is_usable(dt) || !surefoot::is_usable(input.move)) {
    return {StepStatus::bad_argument};
  }
  state.up = unit(state.up);
  Tick tick(world, settings, state, dt, scratch.data());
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
  state.up = unit(state.up);
  state.velocity = {};
  Tick tick(world, settings, state, dt, scratch.data());
  Motion& motion = tick.motion;
  motion.travel = tick.body.surroundings.frame.vector_to_local(displacement);
  if (motion.support && lifts_off(motion.travel, *motion.support)) motion.support.reset();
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
