#include "character/box/stages.hpp"

#include <algorithm>
#include <utility>

#include "character/box/motion.hpp"
#include "character/box/platforms.hpp"
#include "character/facing.hpp"
#include "character/locomotion/momentum.hpp"
#include "character/locomotion/probe_rays.hpp"
#include "character/locomotion/probe_walking.hpp"

namespace surefoot::probes {
namespace {

double foot_drop(const BoxMover& mover, const BoxSupport& support) {
  const BoxTolerances& tolerances = mover.tolerances;
  // On a slope the box stands on its uphill edge, well above the ground under its axis.
  const double depth = tolerances.step_height + 2 * tolerances.skin +
                       tolerances.outer_radius * length(horizontal(support.normal)) / support.normal.y;
  const double found = mover.geometry.depth_below(mover.position() + unit_y * tolerances.skin, depth + tolerances.skin);
  return found == infinity ? 0 : std::max(tolerances.snap(found - tolerances.skin), 0.0);
}

void write_place(const BoxMover& mover, const std::optional<BoxSupport>& support, CharacterState& state) {
  const Frame& frame = mover.geometry.frame;
  state.position = mover.to_world(mover.position());
  state.forward = Vec3{} + frame.vector_to_world(mover.forward());
  state.height = mover.height();
  state.grounded = support.has_value();
  state.ground = {};
  state.memory.step_base = {};
  state.memory.perched = support && support->base < mover.position().y - std::max(mover.tolerances.lip, mover.box.grid);
  state.memory.last_up = state.up;
  if (!support) return;
  const WorldHit hit = mover.world_hit(support->contact);
  state.ground = {hit, hit.point, hit.normal, Vec3{} + frame.vector_to_world(support->normal),
                  foot_drop(mover, *support)};
  if (state.memory.perched) state.memory.step_base = state.position + state.up * (support->base - mover.position().y);
}

/// One tick of one character: what `step` and `move` have in common. Call its functions in the order given.
class Tick {
 public:
  Tick(const WorldData& world, const CharacterSettings& settings, CharacterState& state, double dt,
       ScratchData& scratch)
      : mover(world, settings, state, tick_rate_of(dt), scratch),
        gait{settings, mover, state.memory, velocity},
        settings_(settings),
        state_(state),
        scratch_(scratch),
        carrier_(world.motion_of(state.ground.object)) {
    const Frame& frame = mover.geometry.frame;
    CharacterState::Memory& memory = state.memory;
    // When the body was placed, it was not known how its ground would move. One given no velocity is at rest on it.
    if (memory.just_placed && state.velocity != Vec3{}) memory.carrier_velocity = velocity_of(state.ground.object, 0);
    velocity = per_tick(state.velocity - memory.carrier_velocity);
    detect_launch(settings, state.velocity - memory.carrier_velocity, dt, state);
    if (!state.grounded) {
      drift_ = per_tick(memory.carrier_velocity);
      return;
    }
    memory.take_off_speed = 0;
    const Vec3 normal = frame.vector_to_local(state.ground.surface_normal);
    footing = {state.ground.object, mover.tolerances.is_walkable(normal) ? normal : unit_y};
    if (memory.perched) climbed_ = -frame.to_local(memory.step_base).y;
    if (lifts_off(velocity)) {
      footing.reset();
      memory.coyote_left = 0;
    }
  }

  [[nodiscard]] bool lifts_off(const Vec3& move) const {
    const double away = footing ? std::min(move.y, dot(move, footing->normal)) : 0;
    return away > std::max(mover.tolerances.least_move, tolerance::lift_off * length(move));
  }

  /// Turns, gets out of any overlap and goes with the moving solids. Returns false if the body is stuck.
  bool begin(const Input& input) {
    const Frame& frame = mover.geometry.frame;
    const Vec3 before = mover.forward();
    mover.geometry.time = 0;
    const auto search = [&] { return face(horizontal(frame.vector_to_local(next_forward(state_, input, turn())))); };
    state_.stuck = !scratch_.sleep_cache.try_depenetrate(mover.geometry.world, settings_, state_, mover.height(),
                                                         mover.trace, search);
    turn_rise_ = mover.position().y;
    if (state_.stuck) {
      mover.report_event(EventType::stuck);
      velocity = state_.memory.momentum = {};
      footing.reset();
    } else if (!mover.geometry.world.moved.empty()) {
      const Vec3 start = mover.position();
      state_.crushed = take_ride(mover, {carrier_, !footing, state_.crushed});
      if (!state_.grounded) pushed_ = mover.position() - start;
    }
    mover.geometry.time = 1;
    if (state_.crushed) mover.geometry.collect_crush_faces(mover.body());
    turns_with_ground_ = mover.forward() != before && !input.facing && across(input.move, state_.up) == Vec3{};
    has_turned_ = mover.forward() != before || carrier_ != nullptr || state_.up != state_.memory.last_up;
    if (footing) footing->base = mover.position().y - climbed_;
    return !state_.stuck;
  }

  /// `extra` is added to the rise of this tick alone.
  void travel(double extra) {
    Vec3 move = velocity + drift_ + unit_y * extra;
    // A solid is where it ends the tick before the body moves, so it can seem to catch up with one that keeps ahead.
    const Vec3 away = normalized(pushed_);
    move = mover.tolerances.snap(move - away * std::clamp(dot(move, away), 0.0, length(pushed_)));
    if (footing) {
      velocity.y = 0;
      move = is_refused() ? Vec3{} : velocity;
      support_ = move_on_ground(mover, move, *footing, has_turned_ ? std::optional(turn_rise_) : std::nullopt);
      if (support_ || move == Vec3{}) return;
    }
    const Flight flight = move_in_air(mover, move);
    support_ = flight.landing;
    if (flight.met_ceiling) gait.end_rise();
    if (support_) gait.land();
  }

  StepResult finish(bool with_gravity) {
    const bool cut_short = !mover.has_budget();
    mover.wait_until(1);
    if (!state_.stuck) mover.snap_to_grid();
    if (support_) {
      mover.report_contact(support_->contact, {});
      state_.memory.coyote_left = settings_.coyote_time;
    }
    change_carrier();
    if (with_gravity && !support_ && !state_.stuck) gait.apply_gravity();
    write_place(mover, support_, state_);
    state_.velocity =
        Vec3{} + mover.geometry.frame.vector_to_world(velocity * mover.rate) + state_.memory.carrier_velocity;
    state_.memory.last_velocity = state_.velocity;
    state_.memory.just_placed = false;
    const std::optional<double> crouched_height = mover.publish_legs();
    if (state_.position.y < settings_.kill_y) respawn();
    const StepOutput& output = scratch_.output;
    // The solids were met with the last facing. Only on a turntable, with nothing else met, is a steady turn free too.
    const bool turns_steadily =
        turns_with_ground_ && output.contacts.size() <= 1 && carrier_ != nullptr &&
        length(cross(carrier_->turn, state_.up)) <= tolerance::lift_off * length(carrier_->turn);
    return {cut_short ? StepStatus::cut_short : StepStatus::done,
            output.events,
            output.contacts,
            output.legs,
            turn(),
            turns_steadily ? turn() : 0,
            crouched_height};
  }

  BoxMover mover;
  /// The way gone in a tick, relative to the ground that the body last stood on. Walls take nothing from it.
  Vec3 velocity;
  /// Nothing while in the air.
  std::optional<BoxFooting> footing;
  const Gait gait;

 private:
  [[nodiscard]] double turn() const { return carrier_ != nullptr ? dot(carrier_->turn, state_.up) : 0; }

  [[nodiscard]] Vec3 per_tick(const Vec3& world_velocity) const {
    return mover.tolerances.snap(mover.geometry.frame.vector_to_local(world_velocity) / mover.rate);
  }

  [[nodiscard]] Vec3 velocity_of(ObjectId ground, double fraction) const {
    const RigidMotion* moving = mover.geometry.world.motion_of(ground);
    if (moving == nullptr) return {};
    return mover.tolerances.snap(moving->velocity_at(mover.to_world(mover.position()), fraction)) * mover.rate;
  }

  bool face(const Vec3& forward) {
    // A crush can leave the body inside a closed mesh, even standing in it.
    const ObjectId ground = state_.crushed ? ObjectId{} : state_.ground.object;
    if (!mover.is_in_overlap(ground)) {
      state_.crushed = false;
    } else if (state_.crushed) {
      return true;  // It is left where it is.
    } else if (!mover.depenetrate()) {
      return false;
    }
    if (forward != mover.forward() && !mover.turn_in_place(forward)) mover.turn_to(forward);
    return true;
  }

  /// Casts the probes.
  bool is_refused() {
    if (velocity == Vec3{}) return false;
    const auto probe_hit = ProbeRays(mover, length(velocity), 0, Purpose::probe).cast_at_objects(footing->object);
    if (!probe_hit) return false;
    const WorldHit& hit = probe_hit->hit;
    const double closing = -dot(mover.geometry.frame.vector_to_world(velocity), hit.normal) * mover.rate;
    scratch_.output.add({hit, hit.point, hit.normal, std::max(closing, 0.0), mover.time()});
    return true;
  }

  /// The body's velocity in the world stays the same when it leaves one ground or comes onto another.
  void change_carrier() {
    const Vec3 before = drift_ + per_tick(velocity_of(state_.ground.object, 1));
    const Vec3 after = state_.stuck ? Vec3{}
                       : support_   ? per_tick(velocity_of(support_->object, 1))
                                    : horizontal(before);
    if (!state_.stuck) velocity += support_ ? horizontal(before - after) : before - after;
    state_.memory.carrier_velocity = Vec3{} + mover.geometry.frame.vector_to_world(after * mover.rate);
  }

  void respawn() {
    mover.report_event(EventType::respawn);
    const bool jump_held = state_.memory.jump_held;
    const Vec3 forward = leveled(state_.spawn_forward, state_.up);
    state_ = probes::placed(mover.geometry.world, settings_, state_.spawn, state_.up, forward, scratch_);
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
  std::optional<BoxSupport> support_;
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
  BoxMover mover(world, settings, state, 1, scratch);
  BoxMover::Checkpoint start = mover.checkpoint();
  state.stuck = mover.is_in_overlap({}) && !mover.depenetrate();
  std::optional<BoxSupport> support;
  if (!state.stuck) {
    const double depth = mover.tolerances.lip + mover.box.grid;
    support = snap_to_ground(mover, depth, BoxFooting{.base = mover.position().y});
    if (!support) support = snap_to_ground(mover, depth, std::nullopt);
    mover.snap_to_grid();
  }
  write_place(mover, support, state);
  state.memory.just_placed = true;
  start.notes = mover.trace.count();
  mover.rewind(start);
  return state;
}

StepResult step(const WorldData& world, const CharacterSettings& settings, CharacterState& state, const Input& input,
                double dt, ScratchData& scratch) {
  Tick tick(world, settings, state, dt, scratch);
  if (input.crouch) tick.mover.resize(settings.crouch_height);
  if (tick.begin(input)) {
    if (!input.crouch) tick.mover.resize(settings.height);
    tick.gait.steer(input, tick.footing.has_value());
    const auto jump = tick.gait.handle_jump(input.jump, tick.footing.has_value());
    if (jump) {
      tick.footing.reset();
      tick.mover.report_event(EventType::jumped);
    }
    if (tick.velocity.y > -settings.max_fall_speed * dt) tick.mover.set_gravity(settings.gravity * dt * dt);
    tick.travel(jump.value_or(0));
  }
  return tick.finish(true);
}

StepResult move(const WorldData& world, const CharacterSettings& settings, CharacterState& state,
                const Vec3& displacement, double dt, ScratchData& scratch) {
  state.memory.take_off_speed = 0;
  Tick tick(world, settings, state, dt, scratch);
  const Vec3 asked = tick.mover.geometry.frame.vector_to_local(displacement);
  if (tick.lifts_off(asked)) tick.footing.reset();
  if (tick.begin({.move = displacement})) {
    tick.velocity = asked;
    tick.travel(0);
  }
  return tick.finish(false);
}

}  // namespace surefoot::probes
