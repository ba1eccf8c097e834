#include "viewer/scene/mode_poses.hpp"

#include <algorithm>
#include <cmath>

#include "viewer/scene/volume_looks.hpp"

namespace surefoot::viewer {
namespace {

constexpr std::array<std::string_view, avatar_mode_count> avatar_mode_names{"",       "ladder",     "swim",
                                                                            "mantle", "wall_slide", "dash"};

/// The biped's measures. The other figures' hands land near the rungs, and not on them.
constexpr double shoulder_height = 0.595;
constexpr double arm_reach = 0.2;

double sign_of_side(std::size_t side) { return side == 0 ? -1 : 1; }
Vec3 blend(const Vec3& from, const Vec3& to, double share) { return from + (to - from) * share; }

/// A hand or a foot that takes every second rung. It stays on one as the body rises, and then swings out and up to the
/// next, which it meets at the height `top`.
Vec3 rung_hold(double climbed, double top, std::size_t side) {
  constexpr double held_share = 0.62;
  const double stride = 2 * rung_spacing;
  const double cycles = (climbed + top) / stride + 0.5 * static_cast<double>(side);
  const double phase = cycles - std::floor(cycles);
  const double swing = std::max((phase - held_share) / (1 - held_share), 0.0);
  return {0, top + stride * ((1 - cos_degrees(180 * swing)) / 2 - phase), -0.06 * sin_degrees(180 * swing)};
}

ModePose ladder_pose(const ModeMotion& motion) {
  // The figure hangs back, since its head is as wide as the body that collides.
  ModePose pose{.shift = {0.02 * sin_degrees(180 * motion.climbed / rung_spacing), 0, -0.07}, .lean = -4};
  for (std::size_t side = 0; side < 2; ++side) {
    pose.feet[side] = rung_hold(motion.climbed, 0.19, side) + Vec3{-pose.shift.x, 0, 0.16};
    const Vec3 hand = rung_hold(motion.climbed, 0.82, 1 - side);
    pose.hands[side] = (hand + Vec3{0.07 * sign_of_side(side), -shoulder_height, 0.2}) / arm_reach;
  }
  return pose;
}

/// A crawl stroke with a flutter kick. At rest the hands scull and the feet pedal.
ModePose swim_pose(const ModeMotion& motion, double crouch) {
  const double effort = std::max(motion.effort, crouch);
  const double lean = std::lerp(8.0, 68 + 22 * crouch + 35 * motion.descent, effort);
  const double bob = 0.012 * sin_degrees(720 * motion.stroke);
  ModePose pose{.shift = {0, std::lerp(0.1 + 0.17 * effort, -0.05, crouch) + bob, -0.2 * effort},
                .lean = lean,
                .trail = std::lerp(0.0, lean + 8, effort)};
  for (std::size_t side = 0; side < 2; ++side) {
    const double out = sign_of_side(side);
    const double angle = 360 * motion.stroke + 180 * static_cast<double>(side);
    const Vec3 pedal{0.03 * out, 0.07 + 0.05 * sin_degrees(angle), 0.07 * cos_degrees(angle)};
    const Vec3 kick{0, 0.01, 0.1 * out * sin_degrees(720 * motion.stroke)};
    pose.feet[side] = blend(pedal, kick, effort);
    const Vec3 scull{out, -0.15, 0.45 + 0.5 * sin_degrees(360 * motion.stroke)};
    const Vec3 crawl{0.6 * out, -1.1 * sin_degrees(angle), 1.2 * cos_degrees(angle)};
    pose.hands[side] = blend(scull, crawl, effort);
  }
  return pose;
}

/// The hands start on the ledge overhead and press down on it, as one knee comes up.
ModePose mantle_pose(const ModeMotion& motion) {
  const double done = std::min(motion.seconds / 0.3, 1.0);
  const Vec3 hand = blend({0.4, 0.9, 0.9}, {0.4, -1, 0.7}, done);
  return {.shift = {0, -0.05 * done, -0.06},
          .lean = 35 * done,
          .feet = {{{0, 0.02, -0.08 * done}, {0.03, 0.1 + 0.1 * done, 0.14}}},
          .hands = {{{-hand.x, hand.y, hand.z}, hand}}};
}

/// One hand drags on the wall, the other is held out, and both feet brace.
ModePose wall_slide_pose() {
  return {.shift = {0, -0.03, -0.07},
          .lean = -14,
          .feet = {{{-0.03, 0.05, 0.14}, {0.03, 0.2, 0.15}}},
          .hands = {{{-0.4, 0.8, 1.2}, {1, -0.1, -0.3}}}};
}

ModePose dash_pose() {
  return {.shift = {0, 0.04, -0.08},
          .lean = 58,
          .trail = 50,
          .feet = {{{0, 0, -0.04}, {0, 0.13, 0.08}}},
          .hands = {{{-0.5, 0.1, -1}, {0.5, 0.1, -1}}}};
}

}  // namespace

AvatarMode avatar_mode_of(std::string_view name) {
  for (std::size_t index = 0; index < avatar_mode_count; ++index) {
    if (avatar_mode_names[index] == name) return static_cast<AvatarMode>(index);
  }
  return AvatarMode::none;
}

ModePose mode_pose(const ModeMotion& motion, double crouch) {
  const std::array<ModePose, avatar_mode_count> poses{
      ModePose{}, ladder_pose(motion), swim_pose(motion, crouch), mantle_pose(motion), wall_slide_pose(), dash_pose()};
  ModePose sum;
  for (const double weight : motion.weights) sum.weight += weight;
  for (std::size_t index = 0; index < avatar_mode_count && sum.weight > 0; ++index) {
    const ModePose& pose = poses[index];
    const double share = motion.weights[index] / sum.weight;
    sum.shift += pose.shift * share;
    sum.lean += pose.lean * share;
    sum.trail += pose.trail * share;
    for (std::size_t side = 0; side < 2; ++side) {
      sum.feet[side] += pose.feet[side] * share;
      sum.hands[side] += pose.hands[side] * share;
    }
  }
  return sum;
}

}  // namespace surefoot::viewer
