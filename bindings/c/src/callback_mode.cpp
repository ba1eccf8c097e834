#include "callback_mode.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "errors.hpp"
#include "objects.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

namespace surefoot::c_api {
namespace {

constinit thread_local RunningStep* running_step = nullptr;

uint32_t pressed_buttons(const ModeTick& tick) {
  static_assert(SUREFOOT_BUTTON_FIRST_OWN == static_cast<int>(Button::first_own));
  uint32_t bits = 0;
  for (unsigned button = 0; button < button_count; ++button) {
    if (tick.pressed(static_cast<Button>(button))) bits |= 1U << button;
  }
  return bits;
}

/// Makes the step fail and change nothing. Later modes may set some of these again, but not all.
void spoil(ModeRequest& request) {
  request.run_speed = request.gravity = request.air_control = request.speed_scale =
      std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

CallbackMode::CallbackMode(const surefoot_mode_definition& definition, std::vector<ButtonHint> its_hints)
    : ModeName{definition.name},
      Mode(own_name, definition.holds_body_up, definition.state_size),
      callbacks_(definition),
      initial_state_(definition.state_size),
      hints_(std::move(its_hints)) {
  if (definition.initial_state == nullptr) return;
  std::copy_n(static_cast<const std::byte*>(definition.initial_state), definition.state_size, initial_state_.begin());
}

CallbackMode::~CallbackMode() {
  if (owns_user_data_ && callbacks_.release != nullptr) callbacks_.release(callbacks_.user_data);
}

void CallbackMode::update(ModeTick& tick) const { call(tick, callbacks_.update, nullptr); }
bool CallbackMode::is_active(ModeTick& tick) const { return call(tick, nullptr, callbacks_.is_active); }
void CallbackMode::move(ModeTick& tick) const { call(tick, callbacks_.move, nullptr); }

void CallbackMode::reset(std::byte* state) const { std::copy(initial_state_.begin(), initial_state_.end(), state); }

bool CallbackMode::call(ModeTick& tick, surefoot_mode_callback action, surefoot_mode_test_callback test) const {
  RunningStep& step = *running_step;
  if ((action == nullptr && test == nullptr) || step.failed_mode_ != nullptr) return false;
  const surefoot_character_state body = lookup(step.character_).describe(tick.body);
  const surefoot_input input = to_c(tick.input);
  // Only another `CallbackMode` can have come before this one, so its name ends in a zero.
  const Mode* active = tick.active_mode();
  surefoot_mode_tick shown{.struct_size = sizeof shown,
                           .pressed = pressed_buttons(tick),
                           .world = step.world_,
                           .character = step.character_,
                           .body = &body,
                           .input = &input,
                           .state = tick.mode_state(),
                           .active_mode = active != nullptr ? active->name().data() : nullptr,
                           .dt = tick.dt,
                           .stick = to_c(tick.stick()),
                           .forward = to_c(tick.forward()),
                           .was_active = tick.was_active(),
                           .was_released = tick.was_released(),
                           .wants_jump = tick.wants_jump(),
                           .can_jump_from_ground = tick.can_jump_from_ground(),
                           .request = to_c(tick.request)};

  const ReadOnlyScope read_only;
  step.shown_tick_ = &shown;
  step.tick_ = &tick;
  if (action != nullptr) action(callbacks_.user_data, &shown);
  const bool answer = test != nullptr && test(callbacks_.user_data, &shown);
  step.shown_tick_ = nullptr;

  step.error_ = first_error(shown.request);
  if (step.error_.field != nullptr) {
    step.failed_mode_ = this;
    spoil(tick.request);
    return false;
  }
  tick.request = from_c(shown.request);
  if (shown.consume_jump) tick.consume_jump();
  return answer;
}

RunningStep::RunningStep(surefoot_world world, surefoot_character character) : world_(world), character_(character) {
  running_step = this;
}

RunningStep::~RunningStep() { running_step = nullptr; }

void RunningStep::require_good_requests() const {
  if (failed_mode_ == nullptr) return;
  fail(SUREFOOT_ERROR_VALUE,
       "mode \"" + std::string(failed_mode_->name()) + "\": request." + error_.prefix + error_.field, error_.rule);
}

const ModeTick& RunningStep::tick_behind(const surefoot_mode_tick* given) {
  // A tick whose callback has returned is gone, so not even its size may be read.
  if (given != nullptr && (running_step == nullptr || running_step->shown_tick_ != given)) {
    fail(SUREFOOT_ERROR_STALE, "tick", "is not that of a running callback");
  }
  checked_size(given, "tick");
  return *running_step->tick_;
}

}  // namespace surefoot::c_api
