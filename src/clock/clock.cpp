#include "surefoot/clock.hpp"

#include <algorithm>

#include "base/tolerances.hpp"

namespace surefoot {

std::optional<Error> validate(const ClockSettings& settings) {
  // Together the upper limits keep a frame's count of ticks within an int.
  if (!(settings.tick_rate > 0 && settings.tick_rate <= 1e6)) {
    return Error{"tick_rate: must be above 0 and at most a million"};
  }
  if (!(settings.max_frame_time > 0 && settings.max_frame_time <= 1000)) {
    return Error{"max_frame_time: must be above 0 and at most 1,000 seconds"};
  }
  return std::nullopt;
}

Result<Clock> Clock::create(const ClockSettings& settings) {
  if (const auto error = validate(settings)) return *error;
  Clock clock;
  clock.settings_ = settings;
  return clock;
}

int Clock::advance(double frame_seconds) {
  if (!(frame_seconds > 0)) return 0;
  owed_ += std::min(frame_seconds, settings_.max_frame_time) * settings_.tick_rate;
  // A tick that is played slightly early leaves a debt, so the slack never adds up.
  const int ticks = static_cast<int>(owed_ + tolerance::tick_slack);
  owed_ -= ticks;
  return ticks;
}

double Clock::fraction() const { return std::max(owed_, 0.0); }
double Clock::dt() const { return 1 / settings_.tick_rate; }

Vec3 interpolate(const Vec3& before, const Vec3& after, double fraction) {
  return fraction == 1 ? after : before + (after - before) * fraction;
}

Transform interpolate(const Transform& before, const Transform& after, double fraction) {
  Transform pose = pose_at({before, after}, fraction);
  pose.scale = interpolate(before.scale, after.scale, fraction);
  return pose;
}

void ButtonLatch::gather(bool down) {
  constexpr int most_changes = 4;
  if (down == gathered_) return;
  gathered_ = down;
  // Changes are dropped in pairs, so that the last one still matches the real button.
  if (++waiting_changes_ > most_changes) waiting_changes_ -= 2;
}

bool ButtonLatch::take() {
  if (waiting_changes_ > 0) {
    --waiting_changes_;
    taken_ = !taken_;
  }
  return taken_;
}

}  // namespace surefoot
