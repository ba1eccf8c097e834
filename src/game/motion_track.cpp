#include "game/motion_track.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/linear.hpp"

namespace surefoot::game {
namespace {

/// The waypoints of one cycle, starting with the base pose.
std::vector<Waypoint> cycle_of(const PathMotion& path, Repeat repeat) {
  std::vector<Waypoint> waypoints{{{}, path.pause}};
  waypoints.insert(waypoints.end(), path.waypoints.begin(), path.waypoints.end());
  if (repeat == Repeat::there_and_back) {
    waypoints.insert(waypoints.end(), std::next(path.waypoints.rbegin()), path.waypoints.rend());
  }
  if (repeat != Repeat::once) waypoints.emplace_back();
  return waypoints;
}

}  // namespace

MotionTrack::MotionTrack(const LevelMotion& motion, const Transform& base_pose, double tick_rate)
    : base_pose_(base_pose), tick_rate_(tick_rate) {
  std::visit([this](const auto& kind) { configure(kind); }, motion);
}

void MotionTrack::configure(const SteadyMotion& steady) {
  translation_ = steady.velocity.value_or(Vec3{});
  rotation_ = steady.spin.value_or(Vec3{});
  starts_stopped_ = steady.wait.value_or(false);
}

void MotionTrack::configure(const PathMotion& path) {
  const Repeat repeat = path.repeat.value_or(Repeat::there_and_back);
  Keyframe last;
  for (const Waypoint& waypoint : cycle_of(path, repeat)) {
    const double arrival = last.departure + length(waypoint.offset - last.offset) / path.speed;
    last = {waypoint.offset, arrival, arrival + waypoint.pause.value_or(0)};
    keyframes_.push_back(last);
  }
  repeats_ = repeat != Repeat::once && last.departure > 0;
  rotation_ = path.spin.value_or(Vec3{});
  starts_stopped_ = path.wait.value_or(false);
}

void MotionTrack::configure(const HingeMotion& hinge) {
  rotation_ = normalized(hinge.axis.value_or(unit_y)) * hinge.angle;
  configure_door(hinge.time, hinge.close_after, hinge.wait);
}

void MotionTrack::configure(const SlideMotion& slide) {
  translation_ = slide.offset;
  configure_door(slide.time, slide.close_after, slide.wait);
}

void MotionTrack::configure(const PosedMotion& /*posed*/) { is_posed_ = starts_stopped_ = true; }

void MotionTrack::configure_door(double time, std::optional<double> close_after, std::optional<bool> wait) {
  const auto in_ticks = [&](double seconds) -> std::int64_t { return std::llround(seconds * tick_rate_); };
  door_ = Door{std::max<std::int64_t>(in_ticks(time), 1), std::nullopt};
  if (close_after) door_->hold_ticks = in_ticks(*close_after);
  starts_stopped_ = wait.value_or(true);
}

void MotionTrack::advance(MotionClock& clock) const {
  // An open door's clock runs on, to time how long it has been open.
  if (door_ && clock.direction > 0 && clock.now >= door_->opening_ticks + door_->hold_ticks.value_or(0)) {
    clock.now = door_->opening_ticks;
    clock.direction = door_->hold_ticks ? -1 : 0;
  }
  if (clock.direction < 0 && clock.now == 0) clock.direction = 0;
  clock.before = clock.now;
  clock.now += clock.direction;
}

void MotionTrack::set_running(MotionClock& clock, bool running) const {
  if (door_) clock.now = std::min(clock.now, door_->opening_ticks);
  clock.direction = running ? 1 : door_ ? -1 : 0;
}

double MotionTrack::progress_at(std::int64_t tick) const {
  if (!door_) return static_cast<double>(tick) / tick_rate_;
  return static_cast<double>(std::min(tick, door_->opening_ticks)) / static_cast<double>(door_->opening_ticks);
}

Vec3 MotionTrack::path_offset(double seconds) const {
  // `fmod` is exact, so it is deterministic across platforms.
  const double time = repeats_ ? std::fmod(seconds, keyframes_.back().departure) : seconds;
  const auto next = std::partition_point(keyframes_.begin(), keyframes_.end(),
                                         [&](const Keyframe& key) { return key.arrival <= time; });
  const Keyframe& last = *std::prev(next);
  if (next == keyframes_.end() || time <= last.departure) return last.offset;
  return last.offset + (next->offset - last.offset) * ((time - last.departure) / (next->arrival - last.departure));
}

Transform MotionTrack::pose_at(std::int64_t tick) const {
  const double progress = progress_at(tick);
  Transform pose = base_pose_;
  pose.position += keyframes_.empty() ? translation_ * progress : path_offset(progress);
  if (rotation_ != Vec3{})
    pose.rotation = Rotation::about(rotation_, length(rotation_) * progress) * base_pose_.rotation;
  return pose;
}

Movement MotionTrack::movement_of(const MotionClock& clock) const {
  return {pose_at(clock.before), pose_at(clock.now), rotation_ * (progress_at(clock.now) - progress_at(clock.before))};
}

std::vector<std::int64_t> MotionTrack::keyframe_ticks() const {
  if (door_) return {door_->opening_ticks};
  // No game lasts this many ticks, and the limit keeps the conversion from overflowing.
  constexpr double latest = 0x1p60;
  std::vector<std::int64_t> ticks;
  for (const Keyframe& key : keyframes_) {
    ticks.push_back(static_cast<std::int64_t>(std::min(std::ceil(key.arrival * tick_rate_), latest)));
  }
  return ticks;
}

double MotionTrack::max_descent(const Vec3& up) const {
  double lowest = door_ ? std::min(dot(translation_, up), 0.0) : 0;
  for (const Keyframe& key : keyframes_) lowest = std::min(lowest, dot(key.offset, up));
  return -lowest;
}

}  // namespace surefoot::game
