#include "character/tick.hpp"

#include <algorithm>
#include <utility>

#include "character/facing.hpp"
#include "character/grounding.hpp"
#include "character/momentum.hpp"
#include "character/overlap.hpp"
#include "character/state.hpp"
#include "character/steering.hpp"
#include "collision/capsule_query.hpp"

namespace surefoot {
namespace {

/// Takes a support along with the solid that it is on.
void carry(Support& support, const RigidMotion& motion, const Frame& frame) {
  for (Vec3* point : {&support.touch.point, &support.base}) {
    *point += frame.vector_to_local(motion.displacement(frame.to_world(*point), 0, 1));
  }
  const Matrix turning = motion.turning(0, 1);
  for (Vec3* normal : {&support.touch.normal, &support.surface_normal}) {
    *normal = frame.vector_to_local(turning * frame.vector_to_world(*normal));
  }
}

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
  Motion motion;
  // Feet that are put on a one-way solid, or a little into it, are above it.
  body.surroundings.judge_one_way_from(body.upright_at({0, settings.radius / 2, 0}));
  state.stuck = !escape_overlap(body);
  if (!state.stuck) motion.support = touch_down(body);
  write_state(body, motion, state);
  state.memory.last_up = up;
  state.memory.just_placed = true;
  start.notes = body.notebook.count();
  body.rewind(start);
  return state;
}

Tick::Tick(const WorldData& world, const CharacterSettings& settings, CharacterState& state, double dt,
           ScratchData& scratch)
    : body(world, settings, state, dt, scratch),
      motion(read_motion(body, state, own_velocity(state))),
      settings_(settings),
      state_(state),
      scratch_(scratch) {
  if (motion.support && !motion.support->perched) body.likely_axis = normalized(motion.support->touch.normal);
  ride_.up_is_turning = state.up != state.memory.last_up;
  ride_.was_crushed = state.crushed;
  // A crush can leave the body inside a closed mesh, even standing in it.
  if (!state.crushed) ride_.left_mesh = state.ground.object;
  ride_.carrier = world.motion_of(state.ground.object);
  if (!state.grounded) ride_.drift = body.surroundings.frame.vector_to_local(state.memory.carrier_velocity * dt);
}

Vec3 Tick::velocity_of(ObjectId ground, double fraction) const {
  const RigidMotion* moving = body.surroundings.world.motion_of(ground);
  if (moving == nullptr) return {};
  return moving->velocity_at(body.surroundings.frame.to_world(body.position()), fraction) / body.dt;
}

Vec3 Tick::own_velocity(const CharacterState& state) const {
  if (!state.memory.just_placed) return state.velocity - state.memory.carrier_velocity;
  // When the body was placed, it was not known how its ground would move. One given no velocity is at rest on it.
  return state.velocity == Vec3{} ? Vec3{} : state.velocity - velocity_of(state.ground.object, 0);
}

bool Tick::steer(const Input& input) {
  notice_launch(settings_, own_velocity(state_), body.dt, state_);
  if (state_.grounded && !motion.support) state_.memory.coyote_left = 0;  // It was launched, and did not run off.
  motion.jump_speed = state_.memory.jump_speed;
  // Ground takes the part of a launch that points into it, and a jump from a slope turns some of a run upward.
  const Vec3 asked = body.surroundings.frame.vector_to_local(own_velocity(state_));
  const bool jumped = !state_.stuck && handle_jump(settings_, input.jump, body, state_.memory, motion);
  lose_momentum_since(asked);
  surefoot::steer(settings_, input, body, state_.memory, motion);
  unhindered_ = motion.velocity;
  return jumped;
}

void Tick::lose_momentum_since(const Vec3& velocity) {
  if (state_.memory.momentum == Vec3{}) return;
  const Frame& frame = body.surroundings.frame;
  lose_momentum(frame.vector_to_world(horizontal(velocity)), frame.vector_to_world(horizontal(motion.velocity)),
                state_.memory.momentum);
}

void Tick::ride() {
  const Vec3 start = body.position();
  const Vec3 drift = ride_.drift;
  if (motion.support) ride_.support = &*motion.support;
  take_ride(body, ride_);
  if (ride_.drift != drift) {
    // A still solid has ended the drift's rise or fall. The body's own move takes it over, and lands or bumps.
    motion.velocity.y += drift.y / body.dt;
    ride_.drift.y = 0;
  }
  if (body.position() != start || ride_.carrier != nullptr) motion.wall_normal = {};
  if (motion.support && ride_.carrier != nullptr) {
    carry(*motion.support, *ride_.carrier, body.surroundings.frame);
    if (!is_underfoot(body.limits, *motion.support)) {
      motion.support = touch_down(body);
    }
  }
  if (!motion.support && ride_.lifter &&
      dot(motion.velocity * body.dt + ride_.drift, ride_.lifter->normal) <= ride_.lift) {
    if (const auto support = touch_down(body)) land(body, motion, *support, true);
  }
}

void Tick::expect_travel(const Vec3& carried) {
  const double radius = settings_.radius;
  Vec3 travel = motion.travel + Vec3{0, motion.velocity.y * body.dt, 0};
  if (motion.support) travel.y = -dot(motion.travel, motion.support->surface_normal) / motion.support->surface_normal.y;
  if (length_squared(travel) > square(radius)) travel = normalized(travel) * radius;
  // A move that slides along a wall ends on the circle that has the whole move as its diameter.
  const Vec3 half = horizontal(travel) / 2;
  const Bounds slid = around(body.upright().base + half, Vec3{1, 0, 1} * length(half));
  Bounds axis = grown(merged(swept_axis(body.upright(), travel), slid), splat(body.limits.touch_gap));
  // Little is ever overhead, so room to rise costs next to nothing.
  axis.high.y += radius;
  if (motion.support) axis.low.y -= std::max(short_look * radius, state_.ground.foot_drop);
  if (carried == Vec3{} || length_squared(carried) > square(radius)) return body.surroundings.expect(axis);
  // The ride may fall a little short or long, and a wall may turn it any way.
  const Vec3 spare = splat(body.limits.skin);
  axis = {axis.low + lesser(carried - spare, {}), axis.high + greater(carried + spare, {})};
  body.surroundings.expect(axis, length(carried));
}

bool Tick::begin() {
  if (!state_.stuck) expect_travel(expected_ride(body, ride_));
  if (!state_.stuck && (ride_.carrier != nullptr || ride_.drift != Vec3{} || body.surroundings.has_movers() ||
                        body.is_moved_by_crowd())) {
    ride();
    expect_travel({});
  }
  const ObjectId left_mesh = ride_.was_crushed ? ObjectId{} : ride_.left_mesh;
  const bool is_clear = ride_.clear_at == body.position() && left_mesh == ride_.left_mesh;
  const bool overlaps = state_.stuck || (!is_clear && is_closer_than(body, tolerance::overlap_gap, left_mesh));
  state_.crushed = ride_.crushed || (ride_.was_crushed && overlaps);
  // A crushed body is left where it is. It can walk out, but go no further in.
  if (state_.crushed) body.surroundings.move_crushers_back(body.upright());
  if (!overlaps || state_.crushed) return true;
  const Vec3 start = body.position();
  const auto search = [this] { return escape_overlap(body); };
  state_.stuck = !scratch_.sleep_cache.try_depenetrate(body.surroundings.world, settings_, state_, body.height(),
                                                       body.notebook, search);
  if (state_.stuck) {
    motion = {};
    body.report_event(EventType::stuck);
  } else if (motion.support && body.position() != start) {
    motion.support = touch_down(body);
  }
  return !state_.stuck;
}

void Tick::travel(bool with_gravity) {
  double flight_start = -1;
  motion.carrier = ride_.carrier;
  motion.drift = ride_.drift;
  walk(body, motion, settings_.gravity);
  while (!motion.support && body.time_left() > 0 && body.time() > flight_start && body.has_budget()) {
    flight_start = body.time();
    if (with_gravity) apply_gravity(settings_, body.dt, body.time_left(), motion);
    if (with_gravity) body.begin_flight(motion.travel.y - motion.velocity.y * body.dt);
    fly(body, motion, with_gravity ? settings_.gravity : 0);
    if (!motion.support) break;
    walk(body, motion, settings_.gravity);
  }
}

bool Tick::has_met_still_solid() const {
  const std::vector<Contact>& contacts = scratch_.journal.contacts;
  return std::any_of(contacts.begin(), contacts.end(), [this](const Contact& contact) {
    return body.surroundings.world.motion_of(contact.object) == nullptr;
  });
}

/// The body's velocity in the world stays the same when it leaves one ground or comes onto another.
void Tick::change_carrier() {
  const Frame& frame = body.surroundings.frame;
  const ObjectId ground = motion.support ? body.part_of(motion.support->touch).object : ObjectId{};
  const Vec3 before = ride_.drift / body.dt + frame.vector_to_local(velocity_of(state_.ground.object, 1));
  Vec3 after = before;
  if (motion.support) {
    after = frame.vector_to_local(velocity_of(ground, 1));
    motion.velocity += horizontal(before - after);
  } else if (has_met_still_solid()) {
    motion.velocity.y += std::exchange(after.y, 0);
  }
  state_.memory.carrier_velocity = state_.stuck ? Vec3{} : frame.vector_to_world(after);
}

void Tick::respawn() {
  body.report_event(EventType::respawn);
  const bool jump_held = state_.memory.jump_held;
  state_ = placed(body.surroundings.world, settings_, state_.spawn, state_.up, leveled(state_.spawn_forward, state_.up),
                  scratch_);
  state_.memory.jump_held = jump_held;
}

StepResult Tick::finish(const Input& input) {
  const bool cut_short = !ride_.finished || (body.time_left() > 0 && !body.has_budget());
  body.wait_until(1);
  if (motion.support) {
    body.report_contact(motion.support->touch, {});
    state_.memory.coyote_left = settings_.coyote_time;
  }
  lose_momentum_since(unhindered_);
  const bool is_carried = !body.surroundings.world.moved.empty() || state_.memory.carrier_velocity != Vec3{};
  if (is_carried) change_carrier();
  write_state(body, motion, state_);
  state_.velocity += state_.memory.carrier_velocity;
  state_.memory.last_velocity = state_.velocity;
  state_.memory.last_up = state_.up;
  state_.memory.just_placed = false;
  const std::optional<double> crouched_height = body.publish_legs();
  const double turn = ride_.carrier != nullptr ? dot(ride_.carrier->turn, state_.up) : 0;
  state_.forward = next_forward(state_, input, turn);
  if (state_.position.y < settings_.kill_y) respawn();

  const Journal& journal = scratch_.journal;
  return {cut_short ? StepStatus::cut_short : StepStatus::done,
          journal.events,
          journal.contacts,
          journal.legs,
          turn,
          0,
          crouched_height};
}

}  // namespace surefoot
