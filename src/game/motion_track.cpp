#include "game/motion_track.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/linear.hpp"

namespace surefoot::game {
namespace {

/// The places of one round, the object's own first.
std::vector<Waypoint> round_of(const PathMotion& path, Repeat repeat) {
  std::vector<Waypoint> places{{{}, path.pause}};
  places.insert(places.end(), path.waypoints.begin(), path.waypoints.end());
  if (repeat == Repeat::there_and_back) {
    places.insert(places.end(), std::next(path.waypoints.rbegin()), path.waypoints.rend());
  }
  if (repeat != Repeat::once) places.emplace_back();
  return places;
}

}  // namespace

MotionTrack::MotionTrack(const LevelMotion& motion, const Transform& home, double tick_rate)
    : home_(home), tick_rate_(tick_rate) {
  std::visit([this](const auto& kind) { set_up(kind); }, motion);
}

void MotionTrack::set_up(const SteadyMotion& steady) {
  shift_ = steady.velocity.value_or(Vec3{});
  turn_ = steady.spin.value_or(Vec3{});
  waits_ = steady.wait.value_or(false);
}

void MotionTrack::set_up(const PathMotion& path) {
  const Repeat repeat = path.repeat.value_or(Repeat::there_and_back);
  Stop last;
  for (const Waypoint& place : round_of(path, repeat)) {
    const double arrival = last.departure + length(place.offset - last.offset) / path.speed;
    last = {place.offset, arrival, arrival + place.pause.value_or(0)};
    stops_.push_back(last);
  }
  repeats_ = repeat != Repeat::once && last.departure > 0;
  turn_ = path.spin.value_or(Vec3{});
  waits_ = path.wait.value_or(false);
}

void MotionTrack::set_up(const HingeMotion& hinge) {
  turn_ = normalized(hinge.axis.value_or(unit_y)) * hinge.angle;
  set_up_door(hinge.time, hinge.close_after, hinge.wait);
}

void MotionTrack::set_up(const SlideMotion& slide) {
  shift_ = slide.offset;
  set_up_door(slide.time, slide.close_after, slide.wait);
}

void MotionTrack::set_up(const PosedMotion& /*posed*/) { waits_ = true; }

void MotionTrack::set_up_door(double time, std::optional<double> close_after, std::optional<bool> wait) {
  const auto in_ticks = [&](double seconds) -> std::int64_t { return std::llround(seconds * tick_rate_); };
  door_ = Door{std::max<std::int64_t>(in_ticks(time), 1), std::nullopt};
  if (close_after) door_->hold = in_ticks(*close_after);
  waits_ = wait.value_or(true);
}

void MotionTrack::advance(MotionClock& clock) const {
  // An open door's clock runs on, to time how long it has been open.
  if (door_ && clock.direction > 0 && clock.now >= door_->opening + door_->hold.value_or(0)) {
    clock.now = door_->opening;
    clock.direction = door_->hold ? -1 : 0;
  }
  if (clock.direction < 0 && clock.now == 0) clock.direction = 0;
  clock.before = clock.now;
  clock.now += clock.direction;
}

void MotionTrack::start(MotionClock& clock) const {
  if (door_) clock.now = std::min(clock.now, door_->opening);
  clock.direction = 1;
}

void MotionTrack::stop(MotionClock& clock) const {
  if (door_) clock.now = std::min(clock.now, door_->opening);
  clock.direction = door_ ? -1 : 0;
}

double MotionTrack::progress_at(std::int64_t count) const {
  if (!door_) return static_cast<double>(count) / tick_rate_;
  return static_cast<double>(std::min(count, door_->opening)) / static_cast<double>(door_->opening);
}

Vec3 MotionTrack::path_offset(double seconds) const {
  // A remainder is exact, so it is the same on every platform.
  const double time = repeats_ ? std::fmod(seconds, stops_.back().departure) : seconds;
  const auto next =
      std::partition_point(stops_.begin(), stops_.end(), [&](const Stop& stop) { return stop.arrival <= time; });
  const Stop& last = *std::prev(next);
  if (next == stops_.end() || time <= last.departure) return last.offset;
  return last.offset + (next->offset - last.offset) * ((time - last.departure) / (next->arrival - last.departure));
}

Transform MotionTrack::pose_at(std::int64_t count) const {
  const double progress = progress_at(count);
  Transform pose = home_;
  pose.position += stops_.empty() ? shift_ * progress : path_offset(progress);
  if (turn_ != Vec3{}) pose.rotation = Rotation::about(turn_, length(turn_) * progress) * home_.rotation;
  return pose;
}

Movement MotionTrack::movement_of(const MotionClock& clock) const {
  return {pose_at(clock.before), pose_at(clock.now), turn_ * (progress_at(clock.now) - progress_at(clock.before))};
}

std::vector<std::int64_t> MotionTrack::arrivals() const {
  if (door_) return {door_->opening};
  // No game lasts this many ticks, and a count that is no larger cannot overflow.
  constexpr double latest = 0x1p60;
  std::vector<std::int64_t> counts;
  for (const Stop& stop : stops_) {
    counts.push_back(static_cast<std::int64_t>(std::min(std::ceil(stop.arrival * tick_rate_), latest)));
  }
  return counts;
}

double MotionTrack::descent() const {
  double lowest = door_ ? std::min(shift_.y, 0.0) : 0;
  for (const Stop& stop : stops_) lowest = std::min(lowest, stop.offset.y);
  return -lowest;
}

}  // namespace surefoot::game
