#include <algorithm>

#include "character/modes/built_in.hpp"
#include "character/modes/ledges.hpp"

// Climbs onto a ledge, from the air or out of the water. Its state is what is left of the climb.

namespace surefoot {
namespace {

/// In heights a second.
constexpr double mantle_rise_speed = 2.5;
constexpr double mantle_level_speed = 1;

/// Takes as much from `left` as one tick allows, and returns that.
double take_stride(const ModeTick& tick, double speed, double& left) {
  const double stride = std::min(left, speed * tick.settings.height * tick.dt);
  left -= stride;
  return stride;
}

class MantleMode final : public ModeWithState<Climb> {
 public:
  constexpr MantleMode() : ModeWithState("mantle") {}

  [[nodiscard]] bool is_active(ModeTick& tick) const override {
    Climb& climb = state(tick);
    if (tick.was_active()) return climb.rise + climb.forward > 0 && tick.world.find(climb.ledge) != nullptr;
    const auto found = can_take_hold(tick) ? find_ledge(tick) : std::nullopt;
    if (found) climb = *found;
    return found.has_value();
  }

  void move(ModeTick& tick) const override {
    Climb& climb = state(tick);
    const CharacterState& body = tick.body;
    const Vec3 ahead = climb.direction;
    const Vec3 travel = climb.back > 0 ? ahead * -take_stride(tick, mantle_level_speed, climb.back)
                        : climb.rise > 0
                            ? (body.up + ahead * climb.lean) * take_stride(tick, mantle_rise_speed, climb.rise)
                            : ahead * take_stride(tick, mantle_level_speed, climb.forward);
    // The way forward turns with the ledge.
    climb.direction = tick.carried(climb.ledge, body.position + ahead) - tick.carried(climb.ledge, body.position);
    tick.request.drive = {.velocity = travel / tick.dt,
                          .snap = GroundSnap::never,
                          .height = climb.height,
                          .forward = ahead,
                          .anchor = climb.ledge};
  }
};

constinit const MantleMode mantle_instance;

}  // namespace

const Mode& mantle_mode() { return mantle_instance; }

}  // namespace surefoot
