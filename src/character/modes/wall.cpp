#include <algorithm>
#include <cmath>

#include "base/heading.hpp"
#include "character/modes/built_in.hpp"

namespace surefoot {
namespace {

/// The sine of 15 degrees. A face that leans more is a steep slope, which wall jumps must not climb.
constexpr double max_wall_lean = 0.26;

/// The last wall that the body touched in the air.
struct WallState {
  ObjectId object;
  Vec3 normal;
  /// A player often turns the stick away just before jumping, so the wall counts for `coyote_time` after it is left.
  double time_left = 0;
};

bool touches_upright_wall(const CharacterState& body) {
  return !body.grounded && body.wall.object && std::abs(dot(body.wall.normal, body.up)) <= max_wall_lean;
}

class WallMode final : public ModeWithState<WallState> {
 public:
  constexpr WallMode() : ModeWithState("wall_slide") {}

  void update(ModeTick& tick) const override {
    const CharacterState& body = tick.body;
    WallState& wall = state(tick);
    if (touches_upright_wall(body)) {
      wall = {body.wall.object, across(body.wall.normal, body.up), tick.settings.coyote_time};
    } else if (wall.time_left -= tick.dt; body.grounded || wall.time_left <= 0) {
      wall = {};
    }
    if (!wall.object || is_driven(tick)) return;
    if (tick.wants_jump() && !tick.can_jump_from_ground()) {
      jump_off(tick, wall);
      wall = {};
    } else if (touches_upright_wall(body) && presses_on(tick, body.wall.normal)) {
      // The limit of a fall is relative to the last ground, and that of a slide to the wall.
      const double wall_rise = dot(velocity_of(tick, wall.object) - body.ground_velocity, body.up);
      const double limit = tick.settings.wall_jump->slide_speed - wall_rise;
      tick.request.max_fall_speed = std::min(tick.request.max_fall_speed, limit);
    }
  }

  [[nodiscard]] bool is_active(ModeTick& tick) const override {
    const CharacterState& body = tick.body;
    return state(tick).object && touches_upright_wall(body) && presses_on(tick, body.wall.normal) && !is_driven(tick) &&
           dot(body.velocity - velocity_of(tick, body.wall.object), body.up) <= 0;
  }

  [[nodiscard]] std::vector<ButtonHint> hints(const CharacterSettings& /*settings*/) const override {
    return {{.button = Button::jump, .when = ButtonHint::When::on_wall, .count = 64}};
  }

 private:
  static void jump_off(ModeTick& tick, const WallState& wall) {
    const CharacterSettings& settings = tick.settings;
    const Vec3 wall_velocity = velocity_of(tick, wall.object);
    const Vec3 along = cross(tick.body.up, wall.normal);
    tick.request.launch = wall_velocity + along * dot(tick.body.velocity - wall_velocity, along) +
                          wall.normal * settings.wall_jump->speed +
                          tick.body.up * std::sqrt(2 * settings.gravity * settings.jump_height);
    tick.request.event = EventType::jumped;
    tick.consume_jump();
  }
};

constinit const WallMode wall_instance;

}  // namespace

const Mode& wall_mode() { return wall_instance; }

}  // namespace surefoot
