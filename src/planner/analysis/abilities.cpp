#include "planner/analysis/abilities.hpp"

#include <algorithm>
#include <iterator>

#include "base/linear.hpp"

namespace surefoot::planner {
namespace {

/// A flight is measured for at most this long.
constexpr double max_flight_seconds = 8;
constexpr std::size_t max_hints = 32;

bool is_playable(const ButtonHint& hint) { return static_cast<std::size_t>(hint.button) < button_count; }

/// Runs up on a floor, and jumps into an empty world. Returns the flight's greatest rise and distance, as Y and X.
Vec3 measure_flight(CharacterSettings settings, const AbilityProfile& abilities, double lateness, double dt) {
  settings.kill_y = -infinity;
  settings.filter = {};
  const double run_up_time = std::min(settings.run_up_time, max_flight_seconds) + dt;
  const double width = 4 * (settings.height + (settings.run_speed + settings.sprint_speed) * (run_up_time + dt));
  World ground;
  static_cast<void>(ground.add(Box{{width, settings.height, width}}, {{0, -settings.height / 2, 0}}));
  Scratch scratch(1);
  CharacterState body = place(ground, settings, {}, unit_y, scratch);
  ButtonSequencer buttons(abilities, {.lateness = lateness}, dt);
  Input input{.move = {1, 0, 0}};
  buttons.hold(input);
  for (double time = 0; time < run_up_time; time += dt) step(ground, settings, body, input, dt, scratch);

  const World empty;
  const Vec3 start = body.position;
  Vec3 farthest;
  for (double time = 0; time < max_flight_seconds && buttons.altitude() > -2 * settings.height; time += dt) {
    buttons.press(input, body, true);
    step(empty, settings, body, input, dt, scratch);
    farthest = greater(farthest, body.position - start);
  }
  return farthest;
}

}  // namespace

AbilityProfile::AbilityProfile(const CharacterSettings& settings, double tick_rate)
    : has_own_modes(settings.modes[0] != nullptr) {
  for (const Mode* mode : modes_of(settings)) {
    const std::vector<ButtonHint> own = mode->hints(settings);
    std::ranges::copy_if(own, std::back_inserter(hints), is_playable);
    has_unknown_buttons = has_unknown_buttons || (own.empty() && std::ranges::count(settings.modes, mode) > 0);
  }
  hints.resize(std::min(hints.size(), max_hints));
  std::ranges::stable_sort(hints, {}, [](const ButtonHint& hint) { return hint.hold_time > 0 ? hint.hold_time : 0; });
  for (const ButtonHint& hint : hints) {
    uses_walls = uses_walls || hint.when == ButtonHint::When::on_wall;
    cooldown = std::max(cooldown, hint.cooldown);
  }
  has_any = has_own_modes || !hints.empty() || settings.mantle_height > 0;
  if (!has_any) return;
  apex = measure_flight(settings, *this, 0, 1 / tick_rate).y + settings.mantle_height;
  range = measure_flight(settings, *this, 1, 1 / tick_rate).x;
}

ButtonSequencer::ButtonSequencer(const AbilityProfile& abilities, const ButtonPlan& plan, double dt)
    : lateness_(plan.lateness), dt_(dt) {
  for (std::size_t i = 0; i < abilities.hints.size(); ++i) {
    if ((plan.skipped >> i & 1U) == 0) hints_.push_back(abilities.hints[i]);
  }
  if (plan.is_reversed) std::ranges::reverse(hints_);
}

void ButtonSequencer::hold(Input& input) const {
  for (const ButtonHint& hint : hints_) {
    if (hint.when == ButtonHint::When::throughout) button_of(input, hint.button) = true;
  }
}

bool ButtonSequencer::has_jumps_left() const {
  return std::ranges::any_of(hints_, [](const ButtonHint& hint) {
    return hint.when == ButtonHint::When::falling && hint.button == Button::jump && hint.count > 0;
  });
}

ButtonHint* ButtonSequencer::next_hint(const CharacterState& body, bool may_press) {
  const auto first = [this](ButtonHint::When when) {
    const auto found =
        std::ranges::find_if(hints_, [&](const ButtonHint& hint) { return hint.when == when && hint.count > 0; });
    return found == hints_.end() ? nullptr : &*found;
  };
  if (ButtonHint* hint = body.wall.object ? first(ButtonHint::When::on_wall) : nullptr) return hint;
  ButtonHint* hint = may_press ? first(ButtonHint::When::falling) : nullptr;
  const bool waits = hint != nullptr && hint->button == Button::jump && altitude_ > peak_ + (base_ - peak_) * lateness_;
  return waits ? nullptr : hint;
}

bool ButtonSequencer::press(Input& input, const CharacterState& body, bool may_press) {
  altitude_ += dot(body.position - last_position_.value_or(body.position), body.up);
  last_position_ = body.position;
  peak_ = std::max(peak_, altitude_);
  for (std::size_t button = 0; button < button_count; ++button) button_of(input, static_cast<Button>(button)) = false;
  hold(input);

  const bool is_falling = dot(body.velocity - body.ground_velocity, body.up) <= 0 && body.timed_move.time == 0;
  bool is_for_wall = false;
  if (held_) {
    // It is let go for a tick, so that the same button can be pressed again.
    if (held_time_ > 0 && (held_->hold_time > 0 ? held_time_ >= held_->hold_time : is_falling)) held_.reset();
  } else if (ButtonHint* hint = is_falling ? next_hint(body, may_press) : nullptr) {
    --hint->count;
    held_ = *hint;
    held_time_ = 0;
    base_ = peak_ = altitude_;
    is_for_wall = hint->when == ButtonHint::When::on_wall;
  }
  if (held_) button_of(input, held_->button) = true;
  held_time_ += dt_;
  return is_for_wall;
}

}  // namespace surefoot::planner
