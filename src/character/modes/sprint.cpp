#include "character/modes/built_in.hpp"

namespace surefoot {
namespace {

class SprintMode final : public Mode {
 public:
  constexpr SprintMode() : Mode("sprint") {}

  void update(ModeTick& tick) const override {
    // A mode that has taken the body over, such as a glider, has chosen its own speed.
    const bool is_overruled = tick.request.run_speed != tick.settings.run_speed;
    if (tick.input.sprint && !is_overruled) tick.request.run_speed = tick.settings.sprint_speed;
  }

  [[nodiscard]] std::vector<ButtonHint> hints(const CharacterSettings& /*settings*/) const override {
    return {{.button = Button::sprint, .when = ButtonHint::When::throughout}};
  }
};

constinit const SprintMode sprint_instance;

}  // namespace

const Mode& sprint_mode() { return sprint_instance; }

}  // namespace surefoot
