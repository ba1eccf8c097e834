#include "character/box/mover.hpp"

#include <algorithm>
#include <utility>

#include "character/box/fan.hpp"
#include "character/box/gait.hpp"
#include "character/box/ride.hpp"
#include "character/box/travel.hpp"
#include "character/facing.hpp"
#include "character/momentum.hpp"

namespace surefoot::probes {
namespace {

double foot_drop(const Body& body, const Support& support) {
  const Measures& measures = body.measures;
  // On a slope the box stands on its uphill edge, well above the ground under its axis.
  const double depth =
      measures.step_height + 2 * measures.skin + measures.girth * length(horizontal(support.normal)) / support.normal.y;
  const double found = body.space.depth_below(body.position() + unit_y * measures.skin, depth + measures.skin);
  return found == infinity ? 0 : std::max(measures.tidy(found - measures.skin), 0.0);
}

void write_place(const Body& body, const std::optional<Support>& support, CharacterState& state) {
  const Frame& frame = body.space.frame;
  state.position = body.in_world(body.position());
  state.forward = Vec3{} + frame.vector_to_world(body.forward());
  state.height = body.height();
  state.grounded = support.has_value();
  state.ground = {};
  state.memory.step_base = {};
  state.memory.perched = support && support->base < body.position().y - std::max(body.measures.lip, body.box.grid);
  state.memory.last_up = state.up;
  if (!support) return;
  const WorldHit hit = body.hit_of(support->touch);
  state.ground = {hit, hit.point, hit.normal, Vec3{} + frame.vector_to_world(support->normal),
                  foot_drop(body, *support)};
  if (state.memory.perched) state.memory.step_base = state.position + state.up * (support->base - body.position().y);
}

/// One tick of one character: what `step` and `move` have in common. Call its functions in the order given.
class Tick {
 public:
  Tick(const WorldData& world, const CharacterSettings& settings, CharacterState& state, double dt,
       ScratchData& scratch)
      : body(world, settings, state, rate_of(dt), scratch),
        gait{settings, body, state.memory, velocity},
        settings_(settings),
        state_(state),
        scratch_(scratch),
        carrier_(world.motion_of(state.ground.object)) {
    const Frame& frame = body.space.frame;
    CharacterState::Memory& memory = state.memory;
    // When the body was placed, it was not known how its ground would move. One given no velocity is at rest on it.
    if (memory.just_placed && state.velocity != Vec3{}) memory.carrier_velocity = velocity_of(state.ground.object, 0);
    velocity = per_tick(state.velocity - memory.carrier_velocity);
    notice_launch(settings, state.velocity - memory.carrier_velocity, dt, state);
    if (!state.grounded) {
      drift_ = per_tick(memory.carrier_velocity);
      return;
    }
    memory.take_off_speed = 0;
    const Vec3 normal = frame.vector_to_local(state.ground.surface_normal);
    footing = {state.ground.object, body.measures.is_walkable(normal) ? normal : unit_y};
    if (memory.perched) climbed_ = -frame.to_local(memory.step_base).y;
    if (lifts_off(velocity)) {
      footing.reset();
      memory.coyote_left = 0;
    }
  }

  [[nodiscard]] bool lifts_off(const Vec3& move) const {
    const double away = footing ? std::min(move.y, dot(move, footing->normal)) : 0;
    return away > std::max(body.measures.least_move, tolerance::lift_off * length(move));
  }

  /// Turns, gets out of any overlap and goes with the moving solids. Returns false if the body is stuck.
  bool begin(const Input& input) {
    const Frame& frame = body.space.frame;
    const Vec3 before = body.forward();
    body.space.time = 0;
    const auto search = [&] { return face(horizontal(frame.vector_to_local(next_forward(state_, input, turn())))); };
    state_.stuck = !scratch_.sleep_cache.try_depenetrate(body.space.world, settings_, state_, body.height(),
                                                         body.notebook, search);
    turn_rise_ = body.position().y;
    if (state_.stuck) {
      body.report_event(EventType::stuck);
      velocity = state_.memory.momentum = {};
      footing.reset();
    } else if (!body.space.world.moved.empty()) {
      const Vec3 start = body.position();
      state_.crushed = take_ride(body, {carrier_, !footing, state_.crushed});
      if (!state_.grounded) pushed_ = body.position() - start;
    }
    body.space.time = 1;
    if (state_.crushed) body.space.note_crush(body.hull());
    turns_with_ground_ = body.forward() != before && !input.facing && across(input.move, state_.up) == Vec3{};
    has_turned_ = body.forward() != before || carrier_ != nullptr || state_.up != state_.memory.last_up;
    if (footing) footing->base = body.position().y - climbed_;
    return !state_.stuck;
  }

  /// `extra` is added to the rise of this tick alone.
  void travel(double extra) {
    Vec3 move = velocity + drift_ + unit_y * extra;
    // A solid is where it ends the tick before the body moves, so it can seem to catch up with one that keeps ahead.
    const Vec3 away = normalized(pushed_);
    move = body.measures.tidy(move - away * std::clamp(dot(move, away), 0.0, length(pushed_)));
    if (footing) {
      velocity.y = 0;
      move = is_refused() ? Vec3{} : velocity;
      support_ = walk(body, move, *footing, has_turned_ ? std::optional(turn_rise_) : std::nullopt);
      if (support_ || move == Vec3{}) return;
    }
    const Flight flight = fly(body, move);
    support_ = flight.landing;
    if (flight.met_ceiling) gait.end_rise();
    if (support_) gait.land();
  }

  StepResult finish(bool with_gravity) {
    const bool cut_short = !body.has_budget();
    body.wait_until(1);
    if (!state_.stuck) body.go_to_grid();
    if (support_) {
      body.report_contact(support_->touch, {});
      state_.memory.coyote_left = settings_.coyote_time;
    }
    change_carrier();
    if (with_gravity && !support_ && !state_.stuck) gait.apply_gravity();
    write_place(body, support_, state_);
    state_.velocity = Vec3{} + body.space.frame.vector_to_world(velocity * body.rate) + state_.memory.carrier_velocity;
    state_.memory.last_velocity = state_.velocity;
    state_.memory.just_placed = false;
    const std::optional<double> crouched_height = body.publish_legs();
    if (state_.position.y < settings_.kill_y) respawn();
    const Journal& journal = scratch_.journal;
    // The solids were met with the last facing. Only on a turntable, with nothing else met, is a steady turn free too.
    const bool turns_steadily =
        turns_with_ground_ && journal.contacts.size() <= 1 && carrier_ != nullptr &&
        length(cross(carrier_->turn, state_.up)) <= tolerance::lift_off * length(carrier_->turn);
    return {cut_short ? StepStatus::cut_short : StepStatus::done,
            journal.events,
            journal.contacts,
            journal.legs,
            turn(),
            turns_steadily ? turn() : 0,
            crouched_height};
  }

  Body body;
  /// The way gone in a tick, relative to the ground that the body last stood on. Walls take nothing from it.
  Vec3 velocity;
  /// Nothing while in the air.
  std::optional<Footing> footing;
  const Gait gait;

 private:
  [[nodiscard]] double turn() const { return carrier_ != nullptr ? dot(carrier_->turn, state_.up) : 0; }

  [[nodiscard]] Vec3 per_tick(const Vec3& world_velocity) const {
    return body.measures.tidy(body.space.frame.vector_to_local(world_velocity) / body.rate);
  }

  [[nodiscard]] Vec3 velocity_of(ObjectId ground, double fraction) const {
    const RigidMotion* moving = body.space.world.motion_of(ground);
    if (moving == nullptr) return {};
    return body.measures.tidy(moving->velocity_at(body.in_world(body.position()), fraction)) * body.rate;
  }

  bool face(const Vec3& forward) {
    // A crush can leave the body inside a closed mesh, even standing in it.
    const ObjectId ground = state_.crushed ? ObjectId{} : state_.ground.object;
    if (!body.is_in_overlap(ground)) {
      state_.crushed = false;
    } else if (state_.crushed) {
      return true;  // It is left where it is.
    } else if (!body.escape()) {
      return false;
    }
    if (forward != body.forward() && !body.turn_in_place(forward)) body.turn_to(forward);
    return true;
  }

  /// Casts the probes.
  bool is_refused() {
    if (velocity == Vec3{}) return false;
    const auto strike = Fan(body, length(velocity), 0, Purpose::probe).cast_at_objects(footing->object);
    if (!strike) return false;
    const WorldHit& hit = strike->hit;
    const double closing = -dot(body.space.frame.vector_to_world(velocity), hit.normal) * body.rate;
    scratch_.journal.add({hit, hit.point, hit.normal, std::max(closing, 0.0), body.time()});
    return true;
  }

  /// The body's velocity in the world stays the same when it leaves one ground or comes onto another.
  void change_carrier() {
    const Vec3 before = drift_ + per_tick(velocity_of(state_.ground.object, 1));
    const Vec3 after = state_.stuck ? Vec3{}
                       : support_   ? per_tick(velocity_of(support_->object, 1))
                                    : horizontal(before);
    if (!state_.stuck) velocity += support_ ? horizontal(before - after) : before - after;
    state_.memory.carrier_velocity = Vec3{} + body.space.frame.vector_to_world(after * body.rate);
  }

  void respawn() {
    body.report_event(EventType::respawn);
    const bool jump_held = state_.memory.jump_held;
    const Vec3 forward = leveled(state_.spawn_forward, state_.up);
    state_ = probes::placed(body.space.world, settings_, state_.spawn, state_.up, forward, scratch_);
    state_.memory.jump_held = jump_held;
  }

  const CharacterSettings& settings_;
  CharacterState& state_;
  ScratchData& scratch_;
  const RigidMotion* carrier_;
  /// In the air, the level velocity of the last ground.
  Vec3 drift_;
  /// How far moving solids have pushed a body that is in the air.
  Vec3 pushed_;
  /// How far the body is up the steep side of a step.
  double climbed_ = 0;
  bool has_turned_ = false;
  /// How far the body was pushed up to make room for its turn.
  double turn_rise_ = 0;
  bool turns_with_ground_ = false;
  std::optional<Support> support_;
};

}  // namespace

CharacterState placed(const WorldData& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                      const Vec3& forward, ScratchData& scratch) {
  CharacterState state{.position = position,
                       .up = up,
                       .forward = forward,
                       .spawn = position,
                       .spawn_forward = forward,
                       .height = settings.height};
  Body body(world, settings, state, 1, scratch);
  Body::Mark start = body.mark();
  state.stuck = body.is_in_overlap({}) && !body.escape();
  std::optional<Support> support;
  if (!state.stuck) {
    const double depth = body.measures.lip + body.box.grid;
    support = touch_down(body, depth, Footing{.base = body.position().y});
    if (!support) support = touch_down(body, depth, std::nullopt);
    body.go_to_grid();
  }
  write_place(body, support, state);
  state.memory.just_placed = true;
  start.notes = body.notebook.count();
  body.rewind(start);
  return state;
}

StepResult step(const WorldData& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, ScratchData& scratch) {
  Tick tick(world, settings, state, dt, scratch);
  if (input.crouch) tick.body.resize(settings.crouch_height);
  if (tick.begin(input)) {
    if (!input.crouch) tick.body.resize(settings.height);
    tick.gait.steer(input, tick.footing.has_value());
    const auto jump = tick.gait.handle_jump(input.jump, tick.footing.has_value());
    if (jump) {
      tick.footing.reset();
      tick.body.report_event(EventType::jumped);
    }
    if (tick.velocity.y > -settings.max_fall_speed * dt) tick.body.set_gravity(settings.gravity * dt * dt);
    tick.travel(jump.value_or(0));
  }
  return tick.finish(true);
}

StepResult move(const WorldData& world, const CharacterSettings& settings, CharacterState& state,
                const Vec3& displacement, double dt, ScratchData& scratch) {
  state.memory.take_off_speed = 0;
  Tick tick(world, settings, state, dt, scratch);
  const Vec3 asked = tick.body.space.frame.vector_to_local(displacement);
  if (tick.lifts_off(asked)) tick.footing.reset();
  if (tick.begin({.move = displacement})) {
    tick.velocity = asked;
    tick.travel(0);
  }
  return tick.finish(false);
}

}  // namespace surefoot::probes
