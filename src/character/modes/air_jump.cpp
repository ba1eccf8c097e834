#include <cmath>

#include "character/modes/built_in.hpp"

namespace surefoot {
namespace {

struct AirJumpState {
  std::int64_t used = 0;
};

class AirJumpMode final : public ModeWithState<AirJumpState> {
 public:
  constexpr AirJumpMode() : ModeWithState("air_jump") {}

  void update(ModeTick& tick) const override {
    std::int64_t& used = state(tick).used;
    if (is_supported(tick.settings, tick.body)) used = 0;
    const bool has_jump = used < tick.settings.air_jumps && tick.settings.jump_height > 0;
    if (!has_jump || !tick.wants_jump() || tick.can_jump_from_ground() || is_driven(tick)) return;
    // It would only slow a body that a launch pad has thrown.
    const double rise = dot(tick.body.velocity - tick.body.ground_velocity, tick.body.up);
    if (rise > std::sqrt(2 * tick.settings.gravity * tick.settings.jump_height)) return;
    ++used;
    tick.consume_jump();
    tick.request.jump_height = tick.settings.jump_height;
  }

  [[nodiscard]] std::vector<ButtonHint> hints(const CharacterSettings& settings) const override {
    return {{.button = Button::jump, .count = static_cast<std::uint32_t>(settings.air_jumps)}};
  }
};

constinit const AirJumpMode air_jump_instance;

}  // namespace

const Mode& air_jump_mode() { return air_jump_instance; }

}  // namespace surefoot
