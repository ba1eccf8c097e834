#include "surefoot/camera.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "camera/boom.hpp"
#include "camera/room.hpp"
#include "geometry/capsule_query.hpp"
#include "math/linear.hpp"
#include "math/tolerances.hpp"

namespace surefoot {
namespace {

static_assert(std::is_trivially_copyable_v<CameraState>);

/// Each stage works with a sphere this many times smaller than the last, so it never starts out touching.
constexpr double stage = 1 + tolerance::camera_margin;

/// Exponential easing over one frame. It is exact, so two short frames do what one long one does.
struct Decay {
  /// The share that is left of a gap that was there when the frame began.
  double of_old = 0;
  /// The share that is left of a gap that opened steadily during the frame.
  double of_new = 0;
};

Decay decay_over(double seconds, double time_constant) {
  constexpr int doublings = 12;
  constexpr double longest = 40;  // After so many time constants, less is left than a double can show.
  if (time_constant == 0) return {};
  const double x = seconds / time_constant;
  if (x > longest) return {0, 1 / x};
  // These are exp(-x) and (1 - exp(-x)) / x, by a series for a sliver of the frame, which is then doubled.
  const double y = x / (1 << doublings);
  const double mean = 1 - y / 2 * (1 - y / 3 * (1 - y / 4 * (1 - y / 5)));
  Decay decay{1 - y * mean, mean};
  for (int i = 0; i < doublings; ++i) decay = {square(decay.of_old), decay.of_new * (1 + decay.of_old) / 2};
  return decay;
}

const char* first_fault(const CameraState& state, const CameraTarget& target, const CameraInput& input,
                        double seconds) {
  if (!is_usable(target.position)) return "target.position: must be finite and within 1e15";
  if (!is_usable(target.up) || length_squared(target.up) < tolerance::smallest_size) {
    return "target.up: must be finite and not zero";
  }
  if (!(target.height >= tolerance::smallest_size && target.height <= tolerance::largest_coordinate)) {
    return "target.height: must be a length from 1e-12 to 1e15";
  }
  if (!is_usable(Vec3{input.yaw, input.pitch, 0})) return "input: yaw and pitch must be finite";
  if (!is_usable(state.heading) || !std::isfinite(state.pitch)) return "state: heading and pitch must be finite";
  if (!(seconds >= 0 && seconds < infinity)) return "seconds: must be finite and not negative";
  return nullptr;
}

/// Tips a heading by the least turn that takes one up direction to the other, so it never swings round at a pole.
Vec3 tipped(Vec3 heading, const Vec3& old_up, const Vec3& up) {
  heading = normalized(heading);
  if (const double alignment = 1 + dot(old_up, up); old_up != Vec3{} && alignment > tolerance::same_rotation) {
    heading -= (old_up + up) * (dot(heading - old_up * dot(heading, old_up), up) / alignment);
  }
  heading -= up * dot(heading, up);
  return length(heading) > tolerance::same_rotation ? normalized(heading) : upright_frame({}, up).axes().z;
}

/// Turns the camera, and gives the view its axes.
CameraView aim(const CameraSettings& settings, CameraState& state, const Vec3& up, const CameraInput& input) {
  state.heading = rotate(Rotation::about(up, input.yaw), tipped(state.heading, state.memory.up, up));
  state.pitch = std::clamp(state.pitch + input.pitch, settings.min_pitch, settings.max_pitch);
  const Vec3 forward = state.heading * cos_degrees(state.pitch) - up * sin_degrees(state.pitch);
  const Vec3 right = cross(state.heading, up);
  return {.forward = forward, .right = right, .up = cross(right, forward)};
}

/// How far the corners of the near plane are from the eye, in near distances.
double corner_ratio(const CameraSettings& settings) {
  const double half_height = sin_degrees(settings.field_of_view / 2) / cos_degrees(settings.field_of_view / 2);
  return std::sqrt(1 + square(half_height) * (1 + square(settings.aspect)));
}

double next_lag(const CameraSettings& settings, const CameraState::Memory& memory, const Vec3& anchor, const Vec3& up,
                double seconds) {
  const Decay decay = decay_over(seconds, settings.rise_time);
  // Measured along the mean of the two up directions, a walk round a planet is level.
  const double rise = dot(anchor - memory.anchor, (up + memory.up) / 2);
  return std::clamp(memory.lag * decay.of_old - rise * decay.of_new, -settings.max_lag, settings.max_lag);
}

Sphere slid(const World& world, const Filter& filter, const Sphere& room, const Vec3& displacement) {
  const Sphere sphere{room.center, room.radius / stage};
  if (displacement == Vec3{}) return sphere;
  const auto hit = world.cast(sphere, displacement, filter);
  return {sphere.center + displacement * (hit ? hit->fraction : 1), sphere.radius};
}

}  // namespace

Result<CameraView> follow(const World& world, const CameraSettings& settings, CameraState& state,
                          const CameraTarget& target, const CameraInput& input, double seconds) {
  if (const auto error = validate(settings)) return *error;
  if (const char* fault = first_fault(state, target, input, seconds)) return Error{fault};
  const CameraState::Memory memory = state.memory;
  const bool is_cut = memory.up == Vec3{};
  const Vec3 up = normalized(target.up);
  CameraView view = aim(settings, state, up, input);

  // A sphere about the eye stands for the near plane, so that turning on the spot can never bring a corner into a wall.
  const double corner = settings.near_distance * corner_ratio(settings);
  const Vec3 anchor = target.position + up * (target.height * settings.pivot_share);
  const double lag = is_cut ? 0 : next_lag(settings, memory, anchor, up, seconds);
  const Sphere room = find_room(world, settings.filter, anchor, corner * square(square(stage)), target.height);
  view.buried = !(room.radius > 0);
  const Sphere pivot = view.buried ? room : slid(world, settings.filter, room, up * lag);

  const Boom boom(world, settings, {pivot.center, pivot.radius / stage}, -view.forward);
  const double goal = view.buried ? 0 : boom.clear_of_thin(boom.unblocked(settings.distance));
  const double lacking = is_cut ? 0 : std::max(goal - memory.length, 0.0);
  const double eased = goal - lacking * decay_over(seconds, settings.ease_out_time).of_old;
  // The easing goes on through a thin object while the eye waits in front of it, or the eye would never get past.
  view.distance = eased < goal ? boom.clear_of_thin(eased) : goal;
  view.eye = boom.point_at(view.distance);

  const auto nearest = view.buried ? std::nullopt : world.closest_point(view.eye, corner * stage, settings.filter);
  view.near_distance = settings.near_distance * (nearest ? nearest->distance / (corner * stage) : 1);
  state.memory = {anchor, lag, up, eased};
  return view;
}

}  // namespace surefoot
