#include "character/controller/controller.hpp"

#include <algorithm>
#include <utility>

#include "character/capsule/depenetrate.hpp"
#include "character/capsule/grounding.hpp"
#include "character/capsule/stages.hpp"
#include "character/facing.hpp"
#include "character/locomotion/momentum.hpp"
#include "character/locomotion/walking.hpp"
#include "collision/capsule_query.hpp"

namespace surefoot {
namespace {

/// Takes a support along with the solid that it is on.
void carry(CapsuleSupport& support, const RigidMotion& motion, const Frame& frame) {
  for (Vec3* point : {&support.contact.point, &support.base}) {
    *point += frame.vector_to_local(motion.displacement(frame.to_world(*point), 0, 1));
  }
  const Matrix turning = motion.turning(0, 1);
  for (Vec3* normal : {&support.contact.normal, &support.surface_normal}) {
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
  CapsuleMover mover(world, settings, state, 1, scratch);
  CapsuleMover::Checkpoint start = mover.checkpoint();
  CapsuleMotion motion;
  // Feet that are put on a one-way solid, or a little into it, are above it.
  mover.geometry.set_one_way_reference(mover.capsule_at({0, settings.radius / 2, 0}));
  state.stuck = !depenetrate(mover);
  if (!state.stuck) motion.support = snap_to_ground(mover);
  write_state(mover, motion, state);
  state.memory.last_up = up;
  state.memory.just_placed = true;
  start.notes = mover.trace.count();
  mover.rewind(start);
  return state;
}

Tick::Tick(const WorldData& world, const CharacterSettings& settings, CharacterState& state, double dt,
           ScratchData& scratch)
    : mover(world, settings, state, dt, scratch),
      motion(read_motion(mover, state, own_velocity(state))),
      settings_(settings),
      state_(state),
      scratch_(scratch) {
  if (motion.support && !motion.support->perched) mover.likely_axis = normalized(motion.support->contact.normal);
  ride_.up_is_turning = state.up != state.memory.last_up;
  ride_.was_crushed = state.crushed;
  // A crush can leave the body inside a closed mesh, even standing in it.
  if (!state.crushed) ride_.left_mesh = state.ground.object;
  ride_.carrier = world.motion_of(state.ground.object);
  if (!state.grounded) ride_.drift = mover.geometry.frame.vector_to_local(state.memory.carrier_velocity * dt);
}

Vec3 Tick::velocity_of(ObjectId ground, double fraction) const {
  const RigidMotion* moving = mover.geometry.world.motion_of(ground);
  if (moving == nullptr) return {};
  return moving->velocity_at(mover.geometry.frame.to_world(mover.position()), fraction) / mover.dt;
}

Vec3 Tick::own_velocity(const CharacterState& state) const {
  if (!state.memory.just_placed) return state.velocity - state.memory.carrier_velocity;
  // When the body was placed, it was not known how its ground would move. One given no velocity is at rest on it.
  return state.velocity == Vec3{} ? Vec3{} : state.velocity - velocity_of(state.ground.object, 0);
}

bool Tick::steer(const Input& input) {
  detect_launch(settings_, own_velocity(state_), mover.dt, state_);
  if (state_.grounded && !motion.support) state_.memory.coyote_left = 0;  // It was launched, and did not run off.
  motion.jump_speed = state_.memory.jump_speed;
  // Ground takes the part of a launch that points into it, and a jump from a slope turns some of a run upward.
  const Vec3 asked = mover.geometry.frame.vector_to_local(own_velocity(state_));
  const bool jumped = !state_.stuck && handle_jump(settings_, input.jump, mover, state_.memory, motion);
  lose_momentum_since(asked);
  surefoot::steer(settings_, input, mover, state_.memory, motion);
  unhindered_ = motion.velocity;
  return jumped;
}

void Tick::lose_momentum_since(const Vec3& velocity) {
  if (state_.memory.momentum == Vec3{}) return;
  const Frame& frame = mover.geometry.frame;
  lose_momentum(frame.vector_to_world(horizontal(velocity)), frame.vector_to_world(horizontal(motion.velocity)),
                state_.memory.momentum);
}

void Tick::ride() {
  const Vec3 start = mover.position();
  const Vec3 drift = ride_.drift;
  if (motion.support) ride_.support = &*motion.support;
  take_ride(mover, ride_);
  if (ride_.drift != drift) {
    // A still solid has ended the drift's rise or fall. The body's own move takes it over, and lands or bumps.
    motion.velocity.y += drift.y / mover.dt;
    ride_.drift.y = 0;
  }
  if (mover.position() != start || ride_.carrier != nullptr) motion.wall_normal = {};
  if (motion.support && ride_.carrier != nullptr) {
    carry(*motion.support, *ride_.carrier, mover.geometry.frame);
    if (!is_underfoot(mover.tolerances, *motion.support)) {
      motion.support = snap_to_ground(mover);
    }
  }
  if (!motion.support && ride_.lifter &&
      dot(motion.velocity * mover.dt + ride_.drift, ride_.lifter->normal) <= ride_.lift) {
    if (const auto support = snap_to_ground(mover)) land(mover, motion, *support, true);
  }
}

void Tick::expect_travel(const Vec3& carried) {
  const double radius = settings_.radius;
  Vec3 travel = motion.travel + Vec3{0, motion.velocity.y * mover.dt, 0};
  if (motion.support) travel.y = -dot(motion.travel, motion.support->surface_normal) / motion.support->surface_normal.y;
  if (length_squared(travel) > square(radius)) travel = normalized(travel) * radius;
  // A move that slides along a wall ends on the circle that has the whole move as its diameter.
  const Vec3 half = horizontal(travel) / 2;
  const Bounds slid = around(mover.capsule().base + half, Vec3{1, 0, 1} * length(half));
  Bounds axis = grown(merged(swept_axis(mover.capsule(), travel), slid), splat(mover.tolerances.touch_gap));
  // Little is ever overhead, so room to rise costs next to nothing.
  axis.high.y += radius;
  if (motion.support) axis.low.y -= std::max(short_ground_sweep * radius, state_.ground.foot_drop);
  if (carried == Vec3{} || length_squared(carried) > square(radius)) return mover.geometry.reserve(axis);
  // The ride may fall a little short or long, and a wall may turn it any way.
  const Vec3 spare = splat(mover.tolerances.skin);
  axis = {axis.low + lesser(carried - spare, {}), axis.high + greater(carried + spare, {})};
  mover.geometry.reserve(axis, length(carried));
}

bool Tick::begin() {
  if (!state_.stuck) expect_travel(expected_ride(mover, ride_));
  if (!state_.stuck && (ride_.carrier != nullptr || ride_.drift != Vec3{} || mover.geometry.has_moving_solids() ||
                        mover.is_moved_by_crowd())) {
    ride();
    expect_travel({});
  }
  const ObjectId left_mesh = ride_.was_crushed ? ObjectId{} : ride_.left_mesh;
  const bool is_clear = ride_.clear_at == mover.position() && left_mesh == ride_.left_mesh;
  const bool overlaps = state_.stuck || (!is_clear && is_closer_than(mover, tolerance::overlap_gap, left_mesh));
  state_.crushed = ride_.crushed || (ride_.was_crushed && overlaps);
  // A crushed body is left where it is. It can walk out, but go no further in.
  if (state_.crushed) mover.geometry.move_crushers_back(mover.capsule());
  if (!overlaps || state_.crushed) return true;
  const Vec3 start = mover.position();
  const auto search = [this] { return depenetrate(mover); };
  state_.stuck = !scratch_.sleep_cache.try_depenetrate(mover.geometry.world, settings_, state_, mover.height(),
                                                       mover.trace, search);
  if (state_.stuck) {
    motion = {};
    mover.report_event(EventType::stuck);
  } else if (motion.support && mover.position() != start) {
    motion.support = snap_to_ground(mover);
  }
  return !state_.stuck;
}

void Tick::travel(bool with_gravity) {
  double flight_start = -1;
  motion.carrier = ride_.carrier;
  motion.drift = ride_.drift;
  move_on_ground(mover, motion, settings_.gravity);
  while (!motion.support && mover.time_left() > 0 && mover.time() > flight_start && mover.has_budget()) {
    flight_start = mover.time();
    if (with_gravity) apply_gravity(settings_, mover.dt, mover.time_left(), motion);
    if (with_gravity) mover.begin_flight(motion.travel.y - motion.velocity.y * mover.dt);
    move_in_air(mover, motion, with_gravity ? settings_.gravity : 0);
    if (!motion.support) break;
    move_on_ground(mover, motion, settings_.gravity);
  }
}

bool Tick::has_met_still_solid() const {
  const std::vector<Contact>& contacts = scratch_.output.contacts;
  return std::any_of(contacts.begin(), contacts.end(), [this](const Contact& contact) {
    return mover.geometry.world.motion_of(contact.object) == nullptr;
  });
}

/// The body's velocity in the world stays the same when it leaves one ground or comes onto another.
void Tick::change_carrier() {
  const Frame& frame = mover.geometry.frame;
  const ObjectId ground = motion.support ? mover.part_of(motion.support->contact).object : ObjectId{};
  const Vec3 before = ride_.drift / mover.dt + frame.vector_to_local(velocity_of(state_.ground.object, 1));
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
  mover.report_event(EventType::respawn);
  const bool jump_held = state_.memory.jump_held;
  state_ = placed(mover.geometry.world, settings_, state_.spawn, state_.up, leveled(state_.spawn_forward, state_.up),
                  scratch_);
  state_.memory.jump_held = jump_held;
}

StepResult Tick::finish(const Input& input) {
  const bool cut_short = !ride_.finished || (mover.time_left() > 0 && !mover.has_budget());
  mover.wait_until(1);
  if (motion.support) {
    mover.report_contact(motion.support->contact, {});
    state_.memory.coyote_left = settings_.coyote_time;
  }
  lose_momentum_since(unhindered_);
  const bool is_carried = !mover.geometry.world.moved.empty() || state_.memory.carrier_velocity != Vec3{};
  if (is_carried) change_carrier();
  write_state(mover, motion, state_);
  state_.velocity += state_.memory.carrier_velocity;
  state_.memory.last_velocity = state_.velocity;
  state_.memory.last_up = state_.up;
  state_.memory.just_placed = false;
  const std::optional<double> crouched_height = mover.publish_legs();
  const double turn = ride_.carrier != nullptr ? dot(ride_.carrier->turn, state_.up) : 0;
  state_.forward = next_forward(state_, input, turn);
  if (state_.position.y < settings_.kill_y) respawn();

  const StepOutput& output = scratch_.output;
  return {cut_short ? StepStatus::cut_short : StepStatus::done,
          output.events,
          output.contacts,
          output.legs,
          turn,
          0,
          crouched_height};
}

}  // namespace surefoot
