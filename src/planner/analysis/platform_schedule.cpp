#include "planner/analysis/platform_schedule.hpp"

#include <algorithm>
#include <array>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

/// A motion is sampled at both of these intervals, in seconds. They are irregular, so as not to alias with its period.
constexpr std::array<double, 2> sample_steps{0.0371, 0.4871};
constexpr int samples = 256;
/// Long enough to tell a platform on its way out from one on its way back.
constexpr double look_ahead_seconds = 0.25;

/// Fills in the range and the radius. Returns whether the object changes position, and does not only spin.
bool sample_sweep(const Game& game, PlatformSweep& platform) {
  const game::MotionTrack& track = *game::motion_track(game, platform.object);
  const std::int64_t first = track.is_door() ? 0 : game::motion_clock(game, platform.object).now;
  const Transform start = track.pose_at(first);
  const Bounds at_start = game::object_bounds(game, platform.object, start);
  platform.radius = length(greater(absolute(at_start.low - start.position), absolute(at_start.high - start.position)));
  bool translates = false;
  const auto include = [&](std::int64_t tick) {
    const Transform pose = track.pose_at(tick);
    platform.range = merged(platform.range, game::object_bounds(game, platform.object, pose));
    translates = translates || pose.position != start.position;
  };
  for (const double step : sample_steps) {
    for (int i = 0; i < samples; ++i) include(first + static_cast<std::int64_t>(i * step * game.tick_rate()));
  }
  // A slow path or door goes further than the samples show.
  const std::vector<std::int64_t> keyframes = track.keyframe_ticks();
  const double sampled_ticks = (samples - 1) * sample_steps.back() * game.tick_rate();
  if (!keyframes.empty() && static_cast<double>(keyframes.back()) > sampled_ticks) {
    std::ranges::for_each(keyframes, include);
  }
  return translates;
}

std::uint64_t hash_pose(const Transform& pose, double radius, double quantum, std::uint64_t key) {
  const Matrix axes = matrix_of(pose.rotation);
  return hash_key(axes.z * radius, quantum, hash_key(axes.x * radius, quantum, hash_key(pose.position, quantum, key)));
}

bool is_running(const Game& game, const PlatformSweep& platform) {
  return game::motion_clock(game, platform.object).direction != 0;
}
bool is_hazard(const Game& game, const PlatformSweep& platform) {
  return game::object_info(game, platform.object).role == Role::hazard;
}

bool is_standing_on(const Game& game, const PlatformSweep& platform) {
  return std::ranges::find(platform.solids, game.player().ground.object) != platform.solids.end();
}

}  // namespace

Transform pose_after(const Game& game, ObjectIndex object, double ticks) {
  const game::MotionTrack* track = game::motion_track(game, object);
  if (track == nullptr || track->is_posed()) return game.pose_of(object);
  const game::MotionClock& clock = game::motion_clock(game, object);
  return track->pose_at(std::max<std::int64_t>(clock.now + clock.direction * static_cast<std::int64_t>(ticks), 0));
}

PlatformSchedule::PlatformSchedule(const Game& game) {
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    const game::MotionTrack* track = game::motion_track(game, object);
    // The planner calls no hooks, so the objects that hooks pose stand still.
    if (track == nullptr || track->is_posed()) continue;
    PlatformSweep platform{object, game::object_info(game, object).solids};
    const bool translates = sample_sweep(game, platform);
    const Role role = game::object_info(game, object).role;
    if (translates || !is_sensor(role) || role == Role::hazard) platforms_.push_back(std::move(platform));
  }
}

PlatformTiming PlatformSchedule::timing(const Game& game, const MovementProfile& profile) const {
  const Bounds axis = body_axis(game.player());
  const double jump = std::max(profile.jump_range(0), profile.apex) + 2 * profile.cell_size;
  const auto is_ground = [&](const PlatformSweep& platform) { return is_standing_on(game, platform); };
  const auto ground = std::ranges::find_if(platforms_, is_ground);
  // A rider passes every platform near the sweep of its own, so the timing of all those tells one lap from the next.
  const Bounds within = ground != platforms_.end() && is_running(game, *ground) ? merged(axis, ground->range) : axis;
  PlatformTiming timing;
  for (const PlatformSweep& platform : platforms_) {
    if (distance_between(within, platform.range) > jump && !is_ground(platform)) continue;
    const double quantum = std::max(profile.cell_size, platform.radius / 12);
    timing.key = hash_pose(pose_after(game, platform.object, 0), platform.radius, quantum, timing.key);
    if (!is_running(game, platform)) continue;
    const Transform next = pose_after(game, platform.object, look_ahead_seconds * game.tick_rate() + 1);
    timing.key = hash_pose(next, platform.radius, quantum, timing.key);
    timing.is_near = true;
    timing.is_in_path =
        timing.is_in_path || is_ground(platform) || distance_between(axis, platform.range) <= 2 * profile.cell_size;
    timing.may_arrive = timing.may_arrive || !(is_ground(platform) || is_hazard(game, platform));
  }
  return timing;
}

double PlatformSchedule::gap_to_nearest(const Game& game) const {
  const Bounds axis = body_axis(game.player());
  double gap = infinity;
  for (const PlatformSweep& platform : platforms_) {
    if (distance_between(axis, platform.range) >= gap || !is_running(game, platform)) continue;
    if (is_standing_on(game, platform) || is_hazard(game, platform)) continue;
    const Bounds bounds = game::object_bounds(game, platform.object, pose_after(game, platform.object, 0));
    gap = std::min(gap, distance_between(axis, bounds));
  }
  return gap;
}

}  // namespace surefoot::planner
