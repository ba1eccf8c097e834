#include <algorithm>

#include "base/tolerances.hpp"
#include "character/modes/built_in.hpp"

namespace surefoot {
namespace {

struct DashState {
  double cooldown_left = 0;
};

class DashMode final : public ModeWithState<DashState> {
 public:
  constexpr DashMode() : ModeWithState("dash") {}

  void update(ModeTick& tick) const override {
    double& cooldown_left = state(tick).cooldown_left;
    cooldown_left = std::max(cooldown_left - tick.dt, 0.0);
  }

  [[nodiscard]] bool is_active(ModeTick& tick) const override {
    return starts(tick) || (tick.was_active() && tick.body.timed_move.time > 0);
  }

  void move(ModeTick& tick) const override {
    if (!starts(tick)) return;
    const DashSettings& dash = *tick.settings.dash;
    const Vec3 along_stick = normalized(tick.stick());
    const Vec3 direction = along_stick != Vec3{} ? along_stick : tick.forward();
    state(tick).cooldown_left = dash.cooldown;
    tick.request.timed_move = {direction * (dash.distance / dash.time), dash.time};
    tick.request.event = EventType::dashed;
  }

  [[nodiscard]] std::vector<ButtonHint> hints(const CharacterSettings& settings) const override {
    return {{.button = Button::dash, .hold_time = settings.dash->time, .cooldown = settings.dash->cooldown}};
  }

 private:
  static bool starts(ModeTick& tick) {
    return tick.pressed(Button::dash) && state(tick).cooldown_left <= tick.dt * tolerance::tick_slack;
  }
};

constinit const DashMode dash_instance;

}  // namespace

const Mode& dash_mode() { return dash_instance; }

}  // namespace surefoot
