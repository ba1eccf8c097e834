#include "viewer/scene/avatar.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "surefoot/clock.hpp"
#include "viewer/scene/mesh_geometry.hpp"

// The avatar is posed in model space, in which it is 1 high, faces +Z and has the character's position at the origin.

namespace surefoot::viewer {

namespace {

/// Speeds are in body heights per second.
constexpr double walking_speed = 1.1;
constexpr double running_speed = 2.6;
/// The furthest that a foot moves back, relative to the body, while it is planted.
constexpr double max_stance_travel = 0.36;
/// How far above and below the body's base the ground is probed for each foot.
constexpr double foot_probe_range = 0.3;

/// The distance covered in one stride cycle. It grows with speed, which limits how fast the legs move.
double stride_length(double speed) { return std::max(speed / std::min(1.5 + 0.36 * speed, 3.8), 0.3); }
double ramp(double value, double from, double to) { return std::clamp((value - from) / (to - from), 0.0, 1.0); }
double crouch_of(const AnimationState& state) { return ramp(state.height, 1, 0.55); }
double grade_of(double degrees) { return sin_degrees(degrees) / std::max(cos_degrees(degrees), 0.5); }
Rotation pitched(double degrees) { return Rotation::about({1, 0, 0}, degrees); }
Rotation rolled(double degrees) { return Rotation::about({0, 0, 1}, degrees); }

/// Exponential smoothing that is independent of the frame rate. With `snaps`, values jump straight to their targets.
struct Easing {
  double seconds = 0;
  bool snaps = false;

  [[nodiscard]] double share(double time) const { return snaps ? 1 : 1 - std::exp(-seconds / time); }
  void operator()(double& value, double target, double time) const { value += (target - value) * share(time); }
};

double degrees_between(const Vec3& from, const Vec3& to, const Vec3& axis) {
  return atan2_degrees(dot(cross(from, to), axis), dot(from, to));
}

/// How far the feet are above the bottom of the nearest ladder, from which its rungs are spaced.
double height_on_ladder(const World& world, const PlayerPose& pose) {
  double nearest = infinity;
  double height = dot(pose.position, pose.up);
  for (const ObjectId id : world.volumes()) {
    const Object& volume = *world.find(id);
    if (volume.volume != Volume::ladder) continue;
    const Bounds box = bounds_of(volume.shape, {.scale = volume.transform.scale});
    const Vec3 feet = rotate(inverse(volume.transform.rotation), pose.position - volume.transform.position);
    const double distance = length(gaps_between(box, Bounds{feet, feet}));
    if (distance >= nearest) continue;
    nearest = distance;
    height = feet.y - box.low.y;
  }
  return height;
}

void advance_modes(AnimationState& state, const World& world, const AvatarPose& pose, const Easing& ease) {
  ModeMotion& motion = state.in_mode;
  // The time stands still after a mode, so that its pose fades out as it ended.
  if (pose.mode != AvatarMode::none) motion.seconds = pose.mode == state.mode ? motion.seconds + ease.seconds : 0;
  state.mode = pose.mode;
  for (std::size_t index = 1; index < avatar_mode_count; ++index) {
    const double time = pose.mode == AvatarMode::swim ? 0.12 : 0.05;
    ease(motion.weights[index], static_cast<AvatarMode>(index) == pose.mode ? 1 : 0, time);
  }
  if (pose.mode == AvatarMode::ladder) motion.climbed = height_on_ladder(world, pose.pose) / pose.full_height;
  if (pose.mode != AvatarMode::swim) return;
  ease(motion.effort, ramp(state.speed, 0.1, 0.7), 0.2);
  ease(motion.descent, std::clamp(-dot(pose.velocity, pose.pose.up) / pose.full_height, -1.0, 1.0), 0.2);
  motion.stroke = std::fmod(motion.stroke + ease.seconds * (0.7 + 0.5 * motion.effort), 1.0);
}

/// Advances the animation, and returns the transform from model space to the world.
Transform advance(AnimationState& state, const AvatarPose& pose, const Easing& ease) {
  const Vec3& up = pose.pose.up;
  Vec3 forward = normalized(state.forward - up * dot(state.forward, up));
  if (forward == Vec3{}) forward = pose.pose.forward;
  const double left_to_turn = degrees_between(forward, pose.pose.forward, up);
  state.forward = rotate(Rotation::about(up, left_to_turn * ease.share(0.06)), forward);
  const Rotation upright = rotation_from_up(up);
  const Rotation rotation =
      Rotation::about(up, degrees_between(rotate(upright, {0, 0, 1}), state.forward, up)) * upright;

  const Vec3 velocity = rotate(inverse(rotation), pose.velocity) / pose.full_height;
  const Vec3 level{velocity.x, 0, velocity.z};
  state.speed = length(level);
  if (state.speed > 0) state.heading = level / state.speed;
  if (pose.grounded)
    state.phase = std::fmod(state.phase + state.speed * ease.seconds / stride_length(state.speed), 1.0);
  ease(state.moving, ramp(state.speed, 0, 0.15), 0.06);
  ease(state.running, ramp(state.speed, walking_speed, running_speed), 0.1);
  ease(state.squash, pose.grounded ? state.airborne * std::max(state.falling, 0.0) : 0, 0.06);
  ease(state.airborne, pose.grounded ? 0 : 1, 0.06);
  if (!pose.grounded) ease(state.falling, std::clamp(-velocity.y / 2, -1.0, 1.0), 0.08);
  ease(state.height, pose.pose.height > 0 ? pose.pose.height / pose.full_height : 1, 0.05);
  ease(state.roll, std::clamp(-left_to_turn / 3, -12.0, 12.0) * state.running, 0.1);
  state.seconds += ease.seconds;
  return {pose.pose.position, rotation, Vec3{1, 1, 1} * pose.full_height};
}

struct FootPose {
  Transform sole;
  /// The height of the ground under the foot.
  double ground = 0;
};

struct GroundSample {
  double height = 0;
  Vec3 normal{0, 1, 0};
};

/// Casts rays for the ground under the avatar. Arguments and results are in model space.
struct GroundProbe {
  const World& world;
  Filter filter;
  Transform space;
  /// The height of the ground under the body.
  double floor = 0;
  /// The ground's rise over its run, going forward.
  double grade = 0;

  [[nodiscard]] double floor_at(const Vec3& place) const { return floor + grade * place.z; }

  [[nodiscard]] std::optional<GroundSample> under(const Vec3& place) const {
    const Vec3 from = transform_point(space, {place.x, floor_at(place) + foot_probe_range, place.z});
    const Vec3 way = rotate(space.rotation, {0, -2 * foot_probe_range * space.scale.y, 0});
    const auto hit = world.cast_ray(from, way, filter);
    if (!hit || hit->fraction == 0) return std::nullopt;
    const Vec3 normal = rotate(inverse(space.rotation), hit->normal);
    if (normal.y < 0.4) return std::nullopt;
    return GroundSample{floor_at(place) + foot_probe_range * (1 - 2 * hit->fraction), normal};
  }

  /// A foot whose heel or toe is over a higher stair stands on that one.
  [[nodiscard]] GroundSample for_foot(const Vec3& place, double foot_length) const {
    std::optional<GroundSample> best = under(place);
    for (const double along : {-0.35 * foot_length, 0.35 * foot_length}) {
      std::optional<GroundSample> end = under(place + Vec3{0, 0, along});
      if (!end) continue;
      end->height += along * end->normal.z / end->normal.y;
      if (!best || end->height > best->height + foot_length / 8) best = end;
    }
    return best.value_or(GroundSample{floor_at(place)});
  }
};

FootPose foot_pose(const CharacterRig& rig, const CharacterRig::Limb& leg, const AnimationState& state,
                   const GroundProbe& probe, bool grounded) {
  const double stride = stride_length(state.speed);
  const double stance_travel = std::min(0.6 * stride, max_stance_travel);
  // The fraction of the stride for which the foot is planted. It then moves back at the body's speed, and so does not
  // slide.
  const double down = std::max(stance_travel / stride, 0.2);
  const double phase = std::fmod(state.phase + std::lerp(leg.walk_phase, leg.run_phase, state.running), 1.0);
  const double swing = ramp(phase, down, 1);
  const double ahead = phase < down ? 0.5 - phase / down : -cos_degrees(180 * swing) / 2;
  const double striding = state.moving * (1 - state.airborne);
  const double lift = sin_degrees(180 * swing) * (0.05 + 0.08 * state.running) * striding;
  const double tip = sin_degrees(180 * swing) * (1 - swing) * (20 + 60 * state.running) * striding;
  // In the air one foot leads and one trails.
  const double split = cos_degrees(360 * leg.run_phase) * (rig.bounces == 1 ? -0.1 : 0.1) * state.airborne;
  const Vec3 place = leg.stance + state.heading * (ahead * stance_travel * striding) + Vec3{0, 0, split};
  if (!grounded) {
    const double tuck = (0.07 - 0.05 * state.falling + split / 3) * state.airborne;
    return {{place + Vec3{0, state.base + lift + tuck, 0}, pitched(tip + 25 * state.airborne)}};
  }
  const GroundSample ground = probe.for_foot(place, rig.foot_length);
  const double toe_room = sin_degrees(tip) * rig.foot_length / 2;
  return {
      {place + Vec3{0, ground.height + std::max(lift, toe_room), 0}, rotation_from_up(ground.normal) * pitched(tip)},
      ground.height};
}

/// Lowers the hips until every leg reaches its foot, and pitches a quadruped to follow the slope.
void adjust_hips(AnimationState& state, const CharacterRig& rig, const std::vector<FootPose>& feet, double floor,
                 const Easing& ease) {
  double pitch = 0;
  if (feet.size() == 4) {
    const double rise = (feet[2].ground + feet[3].ground - feet[0].ground - feet[1].ground) / 2;
    pitch = -atan2_degrees(rise, rig.legs[2].stance.z - rig.legs[0].stance.z);
  }
  double lowest = floor;
  for (std::size_t i = 0; i < feet.size(); ++i) {
    lowest = std::min(lowest, feet[i].ground + rig.legs[i].hip.z * sin_degrees(pitch));
  }
  ease(state.pitch, pitch + (feet.size() == 4 ? 14 * state.falling * state.airborne : 0), 0.08);
  ease(state.base, std::lerp(lowest, floor, 0.6 * state.moving), 0.05);
}

Transform compose(const Transform& outer, const Transform& inner) {
  const Vec3& scale = inner.scale;
  return {transform_point(outer, inner.position), outer.rotation * inner.rotation, scale * outer.scale.x};
}

/// A quadruped's body is level already, so it does not lean in any mode.
ModePose fitted_mode_pose(const CharacterRig& rig, const AnimationState& state) {
  ModePose pose = mode_pose(state.in_mode, crouch_of(state));
  if (rig.legs.size() == 4) pose.lean = pose.trail = 0;
  return pose;
}

Transform sole_in_mode(const CharacterRig& rig, const CharacterRig::Limb& leg, const Transform& walking,
                       const ModePose& mode) {
  const Vec3 hips{0, rig.hip_height, 0};
  const Vec3 place = leg.stance + mode.feet[leg.stance.x > 0 ? 1 : 0];
  const Transform posed{mode.shift + hips + rotate(pitched(mode.trail), place - hips), pitched(1.5 * mode.trail)};
  return interpolate(walking, posed, mode.weight);
}

/// Points an arm at its target, and stretches it a little to reach.
Transform arm_in_mode(const CharacterRig::Appendage& arm, const Transform& walking, const Rotation& torso,
                      const ModePose& mode) {
  const Vec3 reach = rotate(inverse(torso), mode.hands[arm.pivot.x > 0 ? 1 : 0]);
  const Vec3 way = normalized(reach);
  const double spread = atan2_degrees(way.x, std::hypot(way.y, way.z));
  const Rotation aimed =
      pitched(atan2_degrees(-way.z, -way.y)) * rolled(spread) * pitched(atan2_degrees(arm.hand.z, -arm.hand.y));
  Transform blended = interpolate(walking, {arm.pivot, aimed}, mode.weight);
  blended.scale = splat(std::lerp(1.0, std::clamp(length(reach), 0.9, 1.5), mode.weight));
  return blended;
}

std::pair<Transform, Transform> torso_and_head(const CharacterRig& rig, const AnimationState& state,
                                               const ModePose& mode) {
  const double crouch = crouch_of(state);
  const double striding = state.moving * (1 - state.airborne);
  const double beat = (1 - cos_degrees(360 * rig.bounces * (state.phase - 0.15))) / 2;
  const double bounce = (rig.bounce * (0.4 + 0.6 * state.running) * beat - 0.03) * striding;
  const double breath = 0.003 * (sin_degrees(140 * state.seconds) - 1);
  const double hips = rig.hip_height * (1 - 0.45 * crouch - 0.5 * state.squash) + bounce * (1 - crouch) + breath;
  const double lean = std::lerp(rig.run_lean * state.running, rig.crouch_lean, crouch);
  // If bending does not make the avatar short enough, the torso shrinks, so that it never clips through a low ceiling.
  const double above =
      std::max(rig.neck.y * cos_degrees(lean) + rig.head_height, (1 - rig.hip_height) * cos_degrees(lean));
  const double size = std::lerp(1.0, std::clamp((state.height - hips) / above, 0.3, 1.0), ramp(crouch, 0, 0.2));
  const Vec3 walking_hips{0, state.base + hips, -0.1 * sin_degrees(lean) * crouch};
  // A diver lies flat, and so needs no shrinking.
  const double swimming = state.in_mode.weights[static_cast<std::size_t>(AvatarMode::swim)];
  const Vec3 posed_hips = mode.shift + Vec3{0, rig.hip_height * (1 - 0.45 * crouch * (1 - swimming)), 0};
  const Transform body{
      walking_hips + (posed_hips - walking_hips) * mode.weight,
      rolled(state.roll * (1 - mode.weight)) * pitched(std::lerp(lean + state.pitch, mode.lean, mode.weight)),
      splat(std::lerp(size, 1.0, swimming))};
  const double nod = 3 * striding * sin_degrees(360 * rig.bounces * state.phase);
  return {body, compose(body, {rig.neck, pitched(nod - 0.8 * std::lerp(lean, mode.lean, mode.weight))})};
}

Transform bone_between(const Vec3& from, const Vec3& to, double bone_length) {
  return {from, rotation_from_up(to - from), {1, std::max(length(to - from) / bone_length, 0.1), 1}};
}

/// Two-bone IK. A leg that cannot reach its foot is straight, and stretches.
Vec3 solve_knee(const Vec3& hip, const Vec3& ankle, double bone_length, double bend) {
  const double half = length(ankle - hip) / 2;
  const Vec3 out = normalized(cross(ankle - hip, {bend, 0, 0}));
  return (hip + ankle) / 2 + out * std::sqrt(std::max(bone_length * bone_length - half * half, 0.0));
}

Rotation appendage_rotation(const CharacterRig::Appendage& appendage, const AnimationState& state) {
  const double striding = state.moving * (1 - state.airborne) * (0.45 + 0.55 * state.running);
  const double angle =
      appendage.rest + appendage.crouching * crouch_of(state) + appendage.running * state.running +
      appendage.falling * state.falling * state.airborne +
      appendage.swing * (cos_degrees(360 * state.phase) * striding + 0.04 * sin_degrees(90 * state.seconds));
  return pitched(angle) * rolled(appendage.spread + appendage.spread_in_air * state.airborne);
}

}  // namespace

void Avatar::show(const World& world, const AvatarPose& pose, double seconds, const Color& tint, RenderScene& scene) {
  const Easing ease{std::max(seconds, 0.0), !std::exchange(state_.is_initialized, true)};
  const Transform space = advance(state_, pose, ease);
  advance_modes(state_, world, pose, ease);
  const ModePose mode = fitted_mode_pose(rig_, state_);
  const GroundProbe probe{world,
                          filter_,
                          {space.position + pose.ground_lead, space.rotation, space.scale},
                          -pose.pose.foot_drop / pose.full_height,
                          grade_of(pose.ground_pitch)};
  std::vector<FootPose> feet;
  feet.reserve(rig_.legs.size());
  for (const CharacterRig::Limb& leg : rig_.legs) feet.push_back(foot_pose(rig_, leg, state_, probe, pose.grounded));
  adjust_hips(state_, rig_, feet, probe.floor, ease);

  const auto add = [&](const CharacterRig::PartMesh& mesh, const Transform& transform) {
    scene.instances.push_back({mesh, {compose(space, transform), tint}});
  };
  const auto [body, head] = torso_and_head(rig_, state_, mode);
  add(rig_.body, body);
  add(rig_.head, head);
  hands_.clear();
  for (const CharacterRig::Appendage& appendage : rig_.appendages) {
    const bool is_arm = appendage.hand != Vec3{};
    Transform joint{appendage.pivot, appendage_rotation(appendage, state_)};
    if (is_arm) joint = arm_in_mode(appendage, joint, body.rotation, mode);
    add(appendage.mesh, compose(appendage.is_on_head ? head : body, joint));
    if (is_arm) hands_.push_back(transform_point(scene.instances.back().placement.transform, appendage.hand));
  }
  soles_.clear();
  for (std::size_t i = 0; i < feet.size(); ++i) {
    const Vec3 hip = transform_point(body, rig_.legs[i].hip);
    const Transform sole = sole_in_mode(rig_, rig_.legs[i], feet[i].sole, mode);
    const Vec3 ankle = transform_point(sole, rig_.ankle);
    const Vec3 knee = solve_knee(hip, ankle, rig_.bone_length, rig_.legs[i].bend);
    add(rig_.thigh, bone_between(knee, hip, rig_.bone_length));
    add(rig_.shin, bone_between(ankle, knee, rig_.bone_length));
    add(rig_.foot, sole);
    soles_.push_back(scene.instances.back().placement.transform.position);
  }
}

AvatarPose avatar_pose(const Game& game, double fraction) {
  const CharacterState& body = game.player();
  AvatarPose pose{game.player_pose(fraction), game.player_settings().height, body.velocity - body.ground_velocity,
                  body.grounded};
  pose.mode = avatar_mode_of(game.mode());
  if (game.player_settings().box) pose.ground_pitch = ground_pitch(game.world(), game.player_settings(), body);
  if (const Vec3 to_wall = across(-body.wall.normal, pose.pose.up);
      pose.mode == AvatarMode::wall_slide && to_wall != Vec3{}) {
    pose.pose.forward = to_wall;
  }
  const Object* ground = body.grounded ? game.world().find(body.ground.object) : nullptr;
  if (ground == nullptr) return pose;
  const auto index = static_cast<ObjectIndex>(ground->options.user_data);
  const Transform now = game.pose_of(index);
  const Vec3 on_ground = rotate(inverse(now.rotation), body.position - now.position);
  const Transform then = game.pose_of(index, fraction);
  if (then != now) pose.ground_lead = body.position - then.position - rotate(then.rotation, on_ground);
  return pose;
}

}  // namespace surefoot::viewer
