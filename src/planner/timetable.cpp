#include "planner/timetable.hpp"

#include <algorithm>

#include "game/inspection.hpp"
#include "planner/measures.hpp"

namespace surefoot::planner {
namespace {

/// A mover's range is sampled at both of these steps, in seconds. They are odd so as not to fall in with a period.
constexpr std::array<double, 2> sample_steps{0.0371, 0.4871};
constexpr int samples = 256;
/// In seconds: enough to tell a mover that is going from one that is coming back.
constexpr double glance_ahead = 0.25;

/// Returns whether its position changes, and not only its rotation.
bool measure(const Game& game, Traveller& traveller) {
  const game::MotionTrack& course = *game::motion_track(game, traveller.object);
  const std::int64_t first = course.is_door() ? 0 : game::motion_clock(game, traveller.object).now;
  const Transform start = course.pose_at(first);
  const Bounds at_start = game::object_bounds(game, traveller.object, start);
  traveller.radius = length(greater(absolute(at_start.low - start.position), absolute(at_start.high - start.position)));
  bool shifts = false;
  const auto include = [&](std::int64_t count) {
    const Transform pose = course.pose_at(count);
    traveller.range = merged(traveller.range, game::object_bounds(game, traveller.object, pose));
    shifts = shifts || pose.position != start.position;
  };
  for (const double step : sample_steps) {
    for (int i = 0; i < samples; ++i) include(first + static_cast<std::int64_t>(i * step * game.tick_rate()));
  }
  // A slow path or door goes further than the samples show.
  const std::vector<std::int64_t> arrivals = course.keyframe_ticks();
  const double sampled_ticks = (samples - 1) * sample_steps.back() * game.tick_rate();
  if (!arrivals.empty() && static_cast<double>(arrivals.back()) > sampled_ticks) {
    std::for_each(arrivals.begin(), arrivals.end(), include);
  }
  return shifts;
}

std::uint64_t key_of_pose(const Transform& pose, double radius, double grain, std::uint64_t key) {
  const Matrix axes = matrix_of(pose.rotation);
  return key_of(axes.z * radius, grain, key_of(axes.x * radius, grain, key_of(pose.position, grain, key)));
}

bool is_running(const Game& game, const Traveller& traveller) {
  return game::motion_clock(game, traveller.object).direction != 0;
}
bool is_hazard(const Game& game, const Traveller& traveller) {
  return game::object_info(game, traveller.object).role == Role::hazard;
}

bool is_under(const Game& game, const Traveller& traveller) {
  return std::find(traveller.solids.begin(), traveller.solids.end(), game.player().ground.object) !=
         traveller.solids.end();
}

}  // namespace

Transform pose_after(const Game& game, ObjectIndex object, double ticks) {
  const game::MotionTrack* track = game::motion_track(game, object);
  if (track == nullptr || track->is_posed()) return game.pose_of(object);
  const game::MotionClock& clock = game::motion_clock(game, object);
  return track->pose_at(std::max<std::int64_t>(clock.now + clock.direction * static_cast<std::int64_t>(ticks), 0));
}

Timetable::Timetable(const Game& game) {
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    const game::MotionTrack* track = game::motion_track(game, object);
    // What the game's own code poses stands still while the planner plays.
    if (track == nullptr || track->is_posed()) continue;
    Traveller traveller{object, game::object_info(game, object).solids};
    const bool shifts = measure(game, traveller);
    const Role role = game::object_info(game, object).role;
    if (shifts || role == Role::solid || role == Role::hazard) travellers_.push_back(std::move(traveller));
  }
}

Timing Timetable::timing(const Game& game, const Agility& agility) const {
  const Bounds axis = axis_of(game.player());
  const double jump = std::max(agility.reach(0), agility.apex) + 2 * agility.cell;
  const auto is_ground = [&](const Traveller& traveller) { return is_under(game, traveller); };
  const auto ground = std::find_if(travellers_.begin(), travellers_.end(), is_ground);
  // A rider is taken to all that its ground comes near, so one round of the ride is not like the next.
  const Bounds within = ground != travellers_.end() && is_running(game, *ground) ? merged(axis, ground->range) : axis;
  Timing timing;
  for (const Traveller& traveller : travellers_) {
    if (distance_between(within, traveller.range) > jump && !is_ground(traveller)) continue;
    const double grain = std::max(agility.cell, traveller.radius / 12);
    timing.key = key_of_pose(pose_after(game, traveller.object, 0), traveller.radius, grain, timing.key);
    if (!is_running(game, traveller)) continue;
    const Transform next = pose_after(game, traveller.object, glance_ahead * game.tick_rate() + 1);
    timing.key = key_of_pose(next, traveller.radius, grain, timing.key);
    timing.is_near = true;
    timing.is_in_path =
        timing.is_in_path || is_ground(traveller) || distance_between(axis, traveller.range) <= 2 * agility.cell;
    timing.may_meet = timing.may_meet || !(is_ground(traveller) || is_hazard(game, traveller));
  }
  return timing;
}

double Timetable::gap_to_nearest(const Game& game) const {
  const Bounds axis = axis_of(game.player());
  double gap = infinity;
  for (const Traveller& traveller : travellers_) {
    if (distance_between(axis, traveller.range) >= gap || !is_running(game, traveller)) continue;
    if (is_under(game, traveller) || is_hazard(game, traveller)) continue;
    gap = std::min(gap, distance_between(
                            axis, game::object_bounds(game, traveller.object, pose_after(game, traveller.object, 0))));
  }
  return gap;
}

}  // namespace surefoot::planner
