#include <algorithm>
#include <array>
#include <cmath>

#include "base/heading.hpp"
#include "base/tolerances.hpp"
#include "character/modes/built_in.hpp"
#include "character/modes/ledges.hpp"

namespace surefoot {
namespace {

/// How far past the ladder's back the body's axis goes when it steps off at the top, in radii.
constexpr double step_off_distance = 0.25;
/// How fast a body that lets go moves away from the ladder, in heights a second.
constexpr double push_off_speed = 0.5;

/// A ladder, as seen from the body.
struct LadderView {
  ObjectId object;
  /// Up the ladder, and level towards its -Z side, which is its back.
  Vec3 rails;
  Vec3 inward;
  /// From its back to the body's axis.
  double distance = 0;
  /// How far the feet must still rise before the body can step off.
  double rise_left = 0;
  /// Whether there is a floor to step onto then.
  bool has_exit = false;
  /// Sideways, from the body to the nearest place where all of it is between the rails.
  Vec3 to_middle;
};

/// The body steps off onto a floor behind the top of the ladder, whether the rails go on past it or stop just short.
void find_exit(const ModeTick& tick, const VolumeBox& box, LadderView& ladder) {
  const CharacterSettings& settings = tick.settings;
  const Vec3& up = tick.body.up;
  const double side = dot(tick.body.position + ladder.to_middle - box.center, box.x);
  const Vec3 top = box.center + ladder.rails * box.half_size.y - box.z * box.half_size.z + box.x * side;
  const Vec3 feet = tick.carried(box.object, tick.body.position);
  const Vec3 behind = tick.carried(box.object, top + ladder.inward * (step_off_distance * settings.radius));
  const double above = settings.step_height + settings.radius * tolerance::touch_gap;
  // The ground that the ladder stands on is no way off, and nor is a floor inside the wall that it hangs on.
  const double below = std::clamp(2 * box.half_size.y - above, 0.0, settings.height);
  const auto floor = find_floor(tick, behind + up * above, above + below);
  const Vec3 way_back = ladder.inward * -settings.radius;
  ladder.has_exit = floor && !tick.world.cast_ray(floor->point + up * settings.radius, way_back, settings.filter);
  ladder.rise_left =
      ladder.has_exit ? dot(floor->point - feet, up) : dot(behind - feet, up) + settings.radius * tolerance::touch_gap;
}

/// Nothing if the body is beside the ladder, behind it or below it.
std::optional<LadderView> view_of(const ModeTick& tick, const VolumeBox& box) {
  const CharacterState& body = tick.body;
  const double radius = tick.settings.radius;
  const Vec3 offset = body.position + body.up * radius - box.center;
  LadderView ladder{box.object, dot(box.y, body.up) < 0 ? -box.y : box.y, across(-box.z, body.up),
                    dot(offset, box.z) + box.half_size.z};
  const double side_reach = tick.settings.box_extents().half_width + radius * tolerance::volume_gap;
  const bool is_in_reach = std::abs(dot(offset, box.x)) <= box.half_size.x + side_reach &&
                           dot(offset, ladder.rails) + body.height - 2 * radius + side_reach >= -box.half_size.y;
  const bool is_upright = ladder.inward != Vec3{} && dot(ladder.rails, body.up) > 0.25;
  if (!is_in_reach || !is_upright || ladder.distance <= -step_off_distance * radius) return std::nullopt;
  const double leeway = std::max(box.half_size.x - radius, 0.0);
  ladder.to_middle = box.x * (std::clamp(dot(offset, box.x), -leeway, leeway) - dot(offset, box.x));
  find_exit(tick, box, ladder);
  return ladder;
}

/// 1 for a stick that is more towards the ladder than along it, -1 for one that is more away, and otherwise 0.
int climbing_direction(const Vec3& stick, const LadderView& ladder) {
  constexpr double least_cosine = 0.7;
  const double push = dot(stick, ladder.inward);
  return std::abs(push) <= least_cosine * length(stick) ? 0 : push > 0 ? 1 : -1;
}

bool can_grab(const ModeTick& tick, const LadderView& ladder) {
  // A body that has let go, or been knocked off, is not caught again while it flies away.
  const double closing = dot(tick.body.velocity - velocity_of(tick, ladder.object), ladder.inward);
  const bool flies_away = !tick.body.grounded && closing < -tolerance::same_velocity * tick.settings.height;
  return climbing_direction(tick.stick(), ladder) > 0 && ladder.distance > 0 && !flies_away &&
         ladder.rise_left > tick.settings.radius * tolerance::volume_gap;
}

/// Of ladders that are stacked, the one that goes highest, unless it only goes a little way past another's exit.
std::optional<LadderView> find_ladder(const ModeTick& tick) {
  // As it steps off, a round foot is well clear of the ladder's top.
  const double margin = tick.was_active() ? tick.settings.step_height + tick.settings.radius / 2 : 0;
  std::array<VolumeBox, 8> boxes;
  std::optional<LadderView> best;
  const auto rank = [&](const LadderView& ladder) {
    return ladder.rise_left - (ladder.has_exit ? 0 : tick.settings.height);
  };
  for (const VolumeBox& box : tick.touched(Volume::ladder, boxes, margin)) {
    const auto ladder = view_of(tick, box);
    if (!ladder || (!tick.was_active() && !can_grab(tick, *ladder))) continue;
    if (!best || rank(*ladder) > rank(*best)) best = ladder;
  }
  return best;
}

bool is_at_top(const ModeTick& tick, const LadderView& ladder) {
  return ladder.rise_left <= tick.settings.radius * tolerance::idle_slack;
}

/// At the top, or with the stick held to a side or away, the body jumps. Otherwise it drops.
void let_go(ModeTick& tick, const LadderView& ladder) {
  const Vec3 stick = tick.stick();
  const bool jumps = is_at_top(tick, ladder) || (stick != Vec3{} && climbing_direction(stick, ladder) <= 0);
  const Vec3 push_off = is_at_top(tick, ladder) ? Vec3{} : ladder.inward * (-push_off_speed * tick.settings.height);
  tick.request.launch = velocity_of(tick, ladder.object) + push_off;
  if (jumps && tick.settings.jump_height > 0) tick.request.jump_height = tick.settings.jump_height;
  tick.consume_jump();
}

Vec3 climbing_travel(const ModeTick& tick, const LadderView& ladder) {
  const CharacterSettings& settings = tick.settings;
  const Vec3 stick = tick.stick();
  const double stride = length(stick) * settings.climb_speed * tick.dt;
  const int direction = climbing_direction(stick, ladder);
  const Vec3 sideways = normalized(ladder.to_middle) * std::min(length(ladder.to_middle), stride);
  if (direction < 0) return sideways - ladder.rails * stride;
  if (direction == 0) return normalized(stick - ladder.inward * dot(stick, ladder.inward)) * stride;
  if (is_at_top(tick, ladder)) return sideways + ladder.inward * stride;
  const double gap = ladder.distance - front_of(tick, ladder.inward) - settings.radius * tolerance::touch_gap;
  return sideways + ladder.rails * std::min(stride, ladder.rise_left / dot(ladder.rails, tick.body.up)) +
         ladder.inward * std::clamp(gap, 0.0, stride);
}

class LadderMode final : public Mode {
 public:
  constexpr LadderMode() : Mode("ladder", true) {}

  [[nodiscard]] bool is_active(ModeTick& tick) const override {
    const auto ladder = tick.was_active() || can_take_hold(tick) ? find_ladder(tick) : std::nullopt;
    if (!ladder || !tick.was_active()) return ladder.has_value();
    if (tick.body.grounded && climbing_direction(tick.stick(), *ladder) <= 0) return false;
    // The mantle takes over from a ladder that ends short of its ledge.
    if (!ladder->has_exit && is_at_top(tick, *ladder) && find_ledge(tick)) return false;
    if (!tick.pressed(Button::jump)) return true;
    let_go(tick, *ladder);
    return false;
  }

  void move(ModeTick& tick) const override {
    const LadderView ladder = *find_ladder(tick);
    tick.consume_jump();
    tick.request.drive = {.velocity = climbing_travel(tick, ladder) / tick.dt,
                          .snap = GroundSnap::never,
                          .height = tick.input.crouch ? tick.settings.crouch_height : tick.settings.height,
                          .forward = ladder.inward,
                          .anchor = ladder.object};
  }
};

constinit const LadderMode ladder_instance;

}  // namespace

const Mode& ladder_mode() { return ladder_instance; }

}  // namespace surefoot
