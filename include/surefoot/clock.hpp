#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"

namespace surefoot {

struct ClockSettings {
  /// Ticks a second. Above 0, up to a million.
  double tick_rate = 64;
  /// The most seconds that one frame counts for. The rest of a stall is dropped, because catching up would make the
  /// next frame longer still. Above 0, up to 1,000.
  double max_frame_time = 0.25;
};

/// The first setting that is out of its range, as in "tick_rate: must be above 0 and at most a million".
[[nodiscard]] std::optional<Error> validate(const ClockSettings& settings);

/// Turns frames of any length into whole ticks. It reads no timer of its own, and can be copied.
class Clock {
 public:
  /// A clock with the default settings.
  Clock() = default;
  [[nodiscard]] static Result<Clock> create(const ClockSettings& settings);

  /// Lets a frame's time pass, and returns how many ticks to play now. A negative time or NaN counts as 0.
  [[nodiscard]] int advance(double frame_seconds);

  /// How far the present is past the last tick, as a share of a tick, from 0 to 1. Draw things this far from where they
  /// were before that tick to where they were after it.
  [[nodiscard]] double fraction() const;
  /// The seconds in one tick.
  [[nodiscard]] double dt() const;
  [[nodiscard]] const ClockSettings& settings() const { return settings_; }

 private:
  ClockSettings settings_;
  /// In ticks. Only the part of a tick is kept, so that it is as exact after a week as after a second.
  double owed_ = 0;
};

/// Exactly `before` at a fraction of 0, and `after` at 1.
[[nodiscard]] Vec3 interpolate(const Vec3& before, const Vec3& after, double fraction);
/// The same for a pose, which turns the short way round.
[[nodiscard]] Transform interpolate(const Transform& before, const Transform& after, double fraction);

/// Carries a button from frames to ticks. Each press and each release is shown to at least one tick, in order.
class ButtonLatch {
 public:
  /// Call it for every frame, or for every event of the device.
  void gather(bool down);
  /// Call it once for every tick. At most two taps wait their turn, so a button never lags far behind the hand.
  [[nodiscard]] bool take();

 private:
  bool gathered_ = false;
  bool taken_ = false;
  std::uint8_t waiting_changes_ = 0;
};

/// Carries a game's input from frames to ticks, as in `InputLatch<Input, &Input::jump, &Input::crouch>`. The fields
/// that are named go through a `ButtonLatch`, and the others keep their latest value. A nested field is named by a
/// function that returns a reference to it.
template <class Controls, auto... Buttons>
class InputLatch {
 public:
  /// Call it for every frame, or for every event of the device.
  void gather(const Controls& controls) {
    latest_ = controls;
    [[maybe_unused]] std::size_t index = 0;
    (buttons_[index++].gather(std::invoke(Buttons, latest_)), ...);
  }

  /// Call it once for every tick.
  [[nodiscard]] Controls take() {
    Controls controls = latest_;
    [[maybe_unused]] std::size_t index = 0;
    ((std::invoke(Buttons, controls) = buttons_[index++].take()), ...);
    return controls;
  }

 private:
  Controls latest_{};
  std::array<ButtonLatch, sizeof...(Buttons)> buttons_{};
};

}  // namespace surefoot
