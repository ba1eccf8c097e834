#include "planner/situation.hpp"

#include <algorithm>
#include <functional>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

enum Machine : std::uint8_t { untouched, going, resting, going_back };

Machine state_of(const game::MotionTrack& course, const game::MotionClock& clock) {
  if (clock.direction < 0) return going_back;
  if (clock.direction == 0) return clock.now == 0 ? untouched : resting;
  return course.is_door() && course.pose_at(clock.now) == course.pose_at(clock.now + 1) ? resting : going;
}

}  // namespace

Situation Situation::of(const Scenery& scenery, const Game& game) {
  Situation situation{.character = game::character_index(game)};
  for (const ObjectIndex key : scenery.keys) situation.keys.push_back(game.holds(key) ? 1 : 0);
  for (const ObjectIndex pickup : scenery.switches) situation.machinery.push_back(game.holds(pickup) ? 1 : 0);
  for (const ObjectIndex mover : scenery.switched_movers) {
    situation.machinery.push_back(state_of(*game::motion_track(game, mover), game::motion_clock(game, mover)));
  }
  return situation;
}

double time_on_the_clock(const Scenery& scenery, const Game& game) {
  std::int64_t ticks = 0;
  for (const ObjectIndex mover : scenery.switched_movers) {
    const game::MotionClock& clock = game::motion_clock(game, mover);
    game::MotionClock much_later{.now = std::int64_t{1} << 62, .direction = 1};
    game::motion_track(game, mover)->advance(much_later);
    if (clock.direction > 0 && much_later.direction < 0) ticks += clock.now;
  }
  return static_cast<double>(ticks) / game.tick_rate();
}

bool Situation::covers(const Situation& other) const {
  return character == other.character && machinery == other.machinery &&
         std::equal(keys.begin(), keys.end(), other.keys.begin(), std::greater_equal());
}

bool Situation::seems_to_cover(const Situation& other) const {
  const auto is_no_worse = [](std::uint8_t ours, std::uint8_t theirs) {
    return ours == theirs || ours == resting || theirs == untouched;
  };
  return character == other.character &&
         std::equal(keys.begin(), keys.end(), other.keys.begin(), std::greater_equal()) &&
         std::equal(machinery.begin(), machinery.end(), other.machinery.begin(), is_no_worse);
}

int Situation::progress() const {
  int count = 0;
  for (const std::uint8_t held : keys) count += 2 * held;
  // A door that has come to rest open is worth more than one that is still on its way.
  for (const std::uint8_t state : machinery) count += state == resting ? 2 : state == going ? 1 : 0;
  return count;
}

}  // namespace surefoot::planner
