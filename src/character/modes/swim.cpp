#include <algorithm>
#include <array>
#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "character/modes/built_in.hpp"

namespace surefoot {
namespace {

/// How much of its height is under water when a body floats.
constexpr double floating_depth = 0.7;
/// How fast a body drifts up with no input, in heights a second.
constexpr double floating_speed = 0.5;
/// The time constant, in seconds, with which the water brings a body to the velocity that it asks for.
constexpr double water_drag_time = 0.15;
/// The same for coming to the floating depth. At four times the drag's, the body does not overshoot.
constexpr double surfacing_time = 4 * water_drag_time;

/// A stretch of the body's axis, measured from the feet.
struct AxisSpan {
  double low = -infinity;
  double high = infinity;
};

AxisSpan span_within(const VolumeBox& box, const CharacterState& body) {
  const Matrix to_box = transposed({box.x, box.y, box.z});
  const Vec3 feet = to_box * (body.position - box.center);
  const Vec3 up = to_box * body.up;
  AxisSpan span;
  for (int axis = 0; axis < 3; ++axis) {
    const double half = component(box.half_size, axis);
    const double start = component(feet, axis);
    const double slope = component(up, axis);
    if (std::abs(slope) <= tolerance::parallel) {
      if (std::abs(start) > half) return {infinity, -infinity};
      continue;
    }
    span.low = std::max(span.low, -start / slope - half / std::abs(slope));
    span.high = std::min(span.high, -start / slope + half / std::abs(slope));
  }
  return span;
}

Vec3 wished_swim_velocity(const ModeTick& tick, double depth) {
  const CharacterSettings& settings = tick.settings;
  const Vec3& up = tick.body.up;
  const Vec3 stick = tick.stick();
  const double diagonal = 1 / std::sqrt(1 + length_squared(stick));
  if (tick.input.crouch && !tick.input.jump) return (stick - up) * (settings.swim_speed * diagonal);
  const double drift = floating_speed * settings.height;
  const double to_surface = (depth - floating_depth * settings.height) / std::max(surfacing_time, tick.dt);
  if (tick.input.jump && 2 * to_surface > drift) {
    const double rise = std::clamp(settings.swim_speed * diagonal, drift, 2 * to_surface);
    return stick * (settings.swim_speed * diagonal) + up * rise;
  }
  return stick * settings.swim_speed + up * std::min(to_surface, drift);
}

class SwimMode final : public Mode {
 public:
  constexpr SwimMode() : Mode("swim", true) {}

  /// Wading slows the body, to half its speed by the time that its middle is under.
  void update(ModeTick& tick) const override {
    tick.request.speed_scale *= 1 - std::min(immersion_of(tick).depth / tick.settings.height, 0.5);
  }

  [[nodiscard]] bool is_active(ModeTick& tick) const override {
    return immersion_of(tick).depth > tick.settings.height / 2;
  }

  void move(ModeTick& tick) const override {
    const CharacterSettings& settings = tick.settings;
    const auto [water, depth] = immersion_of(tick);
    const CharacterState& body = tick.body;
    Vec3 wish = wished_swim_velocity(tick, depth);
    const Vec3 water_velocity = velocity_of(tick, water);
    Vec3 velocity = body.velocity - water_velocity;
    // Water that turns would throw the body outward, if its last velocity were compared with the water's next.
    if (tick.was_active() && !body.grounded) {
      const Vec3 change = water_velocity - body.ground_velocity;
      velocity += change - body.up * dot(change, body.up);
    }
    if (body.grounded) {
      // A body that has followed the bed down a slope must not go on sinking, or it would never float off. And it stays
      // on the bed if the water sinks faster than it can rise.
      const double bed_rise = dot(body.ground_velocity - water_velocity, body.up);
      const bool lifts_off = dot(wish, body.up) > bed_rise;
      velocity += body.up * ((lifts_off ? bed_rise : 0) - dot(velocity, body.up));
      if (!lifts_off) wish -= body.up * std::max(dot(wish, body.up), 0.0);
    }
    // The start of the series for e^-x, which stays between 0 and 1 at any tick rate.
    const double x = tick.dt / water_drag_time;
    Vec3 surplus = (velocity - wish) / (1 + x * (1 + x / 2 * (1 + x / 3)));
    if (length(surplus) < tolerance::same_velocity * settings.height) surplus = {};
    tick.consume_jump();
    tick.request.drive = {.velocity = wish + surplus,
                          .snap = dot(wish, tick.body.up) > 0 ? GroundSnap::never : GroundSnap::automatic,
                          .height = tick.input.crouch ? settings.crouch_height : settings.height,
                          .forward = tick.stick() != Vec3{} ? tick.stick() : tick.body.forward,
                          .anchor = water};
  }
};

constinit const SwimMode swim_instance;

}  // namespace

const Mode& swim_mode() { return swim_instance; }

Immersion immersion_of(const ModeTick& tick) {
  // It looks a little past the head, so that a rising body does not slow down for the top of a lower box.
  std::array<VolumeBox, 16> buffer;
  const std::span<const VolumeBox> boxes = tick.touched(Volume::water, buffer, tick.settings.height / 4);
  Immersion immersion;
  // Boxes may be stacked, in any order. Each round goes up through one more of them.
  for (std::size_t round = 0; round < boxes.size(); ++round) {
    for (const VolumeBox& box : boxes) {
      const auto [low, high] = span_within(box, tick.body);
      const double reached = std::max(immersion.depth, tick.settings.height / 2);
      const bool goes_on = low <= std::min(high, reached + tick.settings.radius * tolerance::volume_gap);
      if (goes_on && high > immersion.depth) immersion = {box.object, high};
    }
  }
  return immersion;
}

}  // namespace surefoot
