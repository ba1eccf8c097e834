#include "camera/look_ahead.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "camera/boom.hpp"
#include "camera/easing.hpp"

namespace surefoot {
namespace {

/// In seconds: how far to look ahead, and the time constants that smooth the velocity and the length. The length is
/// all but reached when the body gets to the place that asked for it.
constexpr double look_ahead_time = 0.6;
constexpr double velocity_time = 0.05;
constexpr double shortening_time = 0.09;

/// In body heights: the spacing of the samples of the ground, and the most that it may rise or fall between two. More
/// is a wall or a ledge, where the look-ahead ends, since the body may well stop or jump there.
constexpr double sample_spacing = 1.0 / 8;
constexpr double tallest_stair = 1.0 / 3;
/// In body heights. The boom is tried this much lower than it will be, so that it clears every step and not the mean.
constexpr double stair_clearance = 0.2;
constexpr int most_samples = 40;
/// The boom is tried at every so many samples.
constexpr int samples_per_trial = 3;

Vec3 level_part(const Vec3& vector, const Vec3& up) { return vector - up * dot(vector, up); }

/// The ground one sample further on, unless a wall or a ledge comes first.
std::optional<Vec3> next_ground(const LookAhead& look, const Vec3& ground, const Vec3& stride) {
  const Vec3 lift = look.up * (look.height * tallest_stair);
  if (look.world.cast_ray(ground + lift, stride)) return std::nullopt;
  const auto hit = look.world.cast_ray(ground + lift + stride, lift * -2);
  return hit ? std::optional(hit->point) : std::nullopt;
}

/// The boom's unblocked length from a pivot at `elevation` above a point of the ground.
double length_above(const LookAhead& look, const Vec3& ground, double elevation) {
  const Sphere pivot{ground + look.up * elevation, look.pivot.radius};
  if (look.world.closest_point(pivot.center, pivot.radius)) return look.settings.distance;
  return Boom(look.world, look.settings, pivot, look.backward).unblocked(look.settings.distance);
}

/// Turns a direction as `up` is turned by adding `tip`, which is small and perpendicular to it.
Vec3 tipped_with_up(const Vec3& direction, const Vec3& up, const Vec3& tip) {
  return normalized(direction + tip * dot(direction, up) - up * dot(direction, tip));
}

/// The shortest that the boom will be on the way downhill along `displacement`. Over it the up direction changes by
/// `whole_tip`, so the curve of a planet does not count as downhill.
double length_downhill(LookAhead look, Vec3 ground, const Vec3& displacement, const Vec3& whole_tip) {
  const double spacing = look.height * sample_spacing;
  const double elevation = look.height * look.settings.pivot_share;
  const double clearance = std::min(look.height * stair_clearance, elevation / 2);
  const int samples = static_cast<int>(std::min(std::round(length(displacement) / spacing), double{most_samples}));
  double shortest = look.settings.distance;
  Vec3 heading = samples > 0 ? normalized(displacement) : Vec3{};
  double drop = 0;
  for (int sample = 1; sample <= samples; ++sample) {
    const std::optional<Vec3> next = next_ground(look, ground, heading * spacing);
    if (!next) break;
    const Vec3 up = look.up;
    const Vec3 tip = level_part(whole_tip, up) * (spacing / length(displacement));
    for (Vec3* direction : {&heading, &look.backward, &look.up}) *direction = tipped_with_up(*direction, up, tip);
    drop += dot(std::exchange(ground, *next) - *next, (up + look.up) / 2);
    if (drop <= look.pivot.radius / 2 || (samples - sample) % samples_per_trial != 0) continue;
    const double lowered = length_above(look, ground, elevation - std::min(drop, clearance));
    // A wall or a pillar would block the boom on level ground too, so it is ignored until it really does.
    if (lowered < shortest && lowered + spacing < length_above(look, ground, elevation + drop)) shortest = lowered;
  }
  return shortest;
}

}  // namespace

double LookAhead::next_length(CameraState::Memory& memory, double seconds) const {
  // The velocity is measured against the solid underfoot, so that a body which is only carried is not going anywhere.
  const std::optional<Frame> last_ground = world.frame_of(memory.ground);
  const Vec3 displacement = last_ground ? pivot.center - last_ground->to_world(memory.anchor_on_ground) : Vec3{};
  memory.ground_velocity =
      smoothed_velocity(memory.ground_velocity, level_part(displacement, up), seconds, velocity_time);
  if (memory.up != Vec3{}) memory.tip_rate = smoothed_velocity(memory.tip_rate, up - memory.up, seconds, velocity_time);

  const auto below = world.cast_ray(pivot.center, up * (-2 * height));
  memory.ground = below ? below->object : ObjectId{};
  memory.anchor_on_ground = below ? world.frame_of(below->object)->to_local(pivot.center) : Vec3{};

  const Vec3 ahead = memory.ground_velocity * look_ahead_time;
  const Vec3 tip = memory.tip_rate * look_ahead_time;
  const double shortening = below ? settings.distance - length_downhill(*this, below->point, ahead, tip) : 0;
  memory.shortening_lags = next_lags(memory.shortening_lags, shortening - memory.shortening, seconds, shortening_time);
  memory.shortening = shortening;
  return std::clamp(settings.distance - shortening + total_of(memory.shortening_lags), 0.0, settings.distance);
}

}  // namespace surefoot
