#include "checker/motion_samples.hpp"

#include <algorithm>
#include <cstdint>
#include <variant>

#include "base/linear.hpp"
#include "game/inspection.hpp"

namespace surefoot::checker {
namespace {

/// It is even, so that one stage falls at the far end of a path that goes there and back.
constexpr std::size_t sample_intervals = 16;
/// In seconds: how long an endless motion is sampled for, unless it completes a revolution sooner.
constexpr double longest_steady_motion = 120;

/// The ticks at which a motion starts, reaches each of its stops, and ends.
std::vector<std::int64_t> key_ticks(const LevelMotion& motion, const game::MotionTrack& track, double tick_rate) {
  std::vector<std::int64_t> ticks = track.keyframe_ticks();
  if (const auto* steady = std::get_if<SteadyMotion>(&motion)) {
    const double spin = std::max(length(steady->spin.value_or(Vec3{})), 360 / longest_steady_motion);
    ticks.push_back(std::max(static_cast<std::int64_t>(360 / spin * tick_rate), std::int64_t{sample_intervals}));
  }
  if (ticks.empty() || ticks.front() != 0) ticks.insert(ticks.begin(), 0);
  return ticks;
}

std::int64_t tick_at(const std::vector<std::int64_t>& keys, std::size_t stage) {
  const std::size_t place = stage * (keys.size() - 1);
  const std::int64_t from = keys[place / sample_intervals];
  const std::int64_t to = keys[std::min(place / sample_intervals + 1, keys.size() - 1)];
  const double share = static_cast<double>(place % sample_intervals) / sample_intervals;
  return from + static_cast<std::int64_t>(static_cast<double>(to - from) * share);
}

}  // namespace

MotionSamples::MotionSamples(const Level& level, const Game& game) : still_(game.world()), moving_(1) {
  for (ObjectIndex object = 0; object < level.objects.size(); ++object) {
    const std::vector<ObjectId>& parts = game::object_info(game, object).solids;
    const std::optional<LevelMotion>& motion = level.objects[object].motion;
    if (parts.empty() || !motion) continue;
    const game::MotionTrack& track = *game::motion_track(game, object);
    moving_.resize(sample_intervals + 1);
    const std::vector<std::int64_t> keys = key_ticks(*motion, track, game.tick_rate());
    for (std::size_t stage = 0; stage < moving_.size(); ++stage) {
      const Transform& pose = poses_[object].emplace_back(track.pose_at(tick_at(keys, stage)));
      for (const ObjectId id : parts) {
        const Object& solid = *game.world().find(id);
        // Adding fails only beyond the largest coordinate, where the solid is in nobody's way.
        static_cast<void>(moving_[stage].add(solid.shape, pose, solid.options));
      }
    }
    for (const ObjectId id : parts) still_.remove(id);
  }
}

SurfacePoint MotionSamples::moved_point(ObjectIndex object, const SurfacePoint& point, std::size_t stage) const {
  const auto poses = poses_.find(object);
  if (stage == 0 || poses == poses_.end()) return point;
  const Transform& from = poses->second.front();
  const Transform& to = poses->second[stage];
  const Rotation turn = to.rotation * inverse(from.rotation);
  return {to.position + rotate(turn, point.position - from.position), rotate(turn, point.normal)};
}

bool MotionSamples::ray_hits(std::size_t stage, const Vec3& origin, const Vec3& displacement) const {
  return still_.cast_ray(origin, displacement) || moving_[stage].cast_ray(origin, displacement);
}

}  // namespace surefoot::checker
