#include "games/burrow_autopilot.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::games {

burrow::Pad autopilot(const burrow::Run& run) {
  const Vec3& position = run.hero.position;
  const burrow::Row& row = run.rows.front();
  const double to_the_left = std::remainder(row.lane - burrow::angle_of(position), 360.0);
  const double seconds_away = (row.depth - position.z) / burrow::speed_at(position.z);
  const double seconds_to_peak = std::sqrt(2 * burrow::jump_height / run.settings.gravity);
  return {.steer = std::clamp(-to_the_left / 16, -1.0, 1.0),
          .jump = row.has_root && seconds_away > 0 && seconds_away < seconds_to_peak};
}

}  // namespace surefoot::games
