#include "planner/moves.hpp"

#include <algorithm>
#include <utility>

#include "planner/measures.hpp"

namespace surefoot::planner {
namespace {

/// In seconds.
constexpr double shortest_wait = 0.125;

/// Within this a target counts as reached, so that a chain of walks never slows down for one.
double arrival_distance(const Agility& agility) { return std::min(agility.stride, agility.cell / 3); }

void play_hook(Pilot& pilot, const Move& move) {
  const Vec3 start = pilot.body().position;
  const Vec3 up = pilot.body().up;
  const Vec3 back =
      rotate(Rotation::about(up, 45.0 * (move.seed % 3) - 45), normalized(across(start - move.target, up)));
  walk_to(pilot, move.target, false, false);
  if (pilot.body().grounded) return;
  // Steering back at once would only regain the edge.
  for (int left = pilot.ticks_in(1); left > 0 && dot(start - pilot.body().position, up) < pilot.agility().cell;
       --left) {
    if (!pilot.tick({}) || pilot.body().grounded) return;
  }
  fly_on(pilot, {{.move = back}});
}

void play_use(Pilot& pilot, const Vec3& target) {
  const auto is_use = [](const GameEvent& event) { return event.type == GameEventType::use; };
  // A probe mover reaches only what it faces, and further the faster it goes.
  for (const double share : {0.0, 1.0, 1.0, 1.0}) {
    const Vec3 way = normalized(across(target - pilot.body().position, pilot.body().up));
    PlayerInput input{{.move = way * share}};
    if (!pilot.tick(input)) return;
    input.use = true;
    if (!pilot.tick(input)) return;
    if (std::any_of(pilot.last_tick().events.begin(), pilot.last_tick().events.end(), is_use)) return;
  }
}

/// One who has ducked under a hazard must not stand up into it.
PlayerInput staying_put(const Pilot& pilot) {
  return {{.crouch = pilot.body().height < pilot.agility().settings.height}};
}

void play_linger(Pilot& pilot) {
  const Timetable& timetable = pilot.scenery.timetable;
  const PlayerInput still = staying_put(pilot);
  const double close = std::max(pilot.agility().reach(0), pilot.agility().cell);
  double gap = timetable.gap_to_nearest(pilot.game());
  bool is_closing = false;
  for (double waited = 0; waited < longest_wait && pilot.is_playing(); waited += shortest_wait) {
    for (int left = pilot.ticks_in(shortest_wait); left > 0; --left) pilot.tick(still);
    const double before = std::exchange(gap, timetable.gap_to_nearest(pilot.game()));
    if (is_closing && gap <= close && (gap >= before || gap <= close / 4)) return;
    is_closing = gap < before;
  }
}

void play_wait(Pilot& pilot) {
  const auto key = [&] { return pilot.scenery.timetable.timing(pilot.game(), pilot.agility()); };
  const std::uint64_t before = key().key;
  const PlayerInput still = staying_put(pilot);
  for (double waited = 0; waited < longest_wait; waited += shortest_wait) {
    for (int left = pilot.ticks_in(shortest_wait); left > 0; --left) pilot.tick(still);
    const Timing now = key();
    if (!pilot.is_playing() || now.key != before || !now.is_near) return;
  }
}

}  // namespace

bool walk_to(Pilot& pilot, Vec3 target, bool crouch, bool may_fall) {
  const Agility& agility = pilot.agility();
  const CharacterSettings& settings = agility.settings;
  const double dt = 1 / pilot.game().tick_rate();
  const bool is_low = crouch || pilot.body().height < settings.height;
  const double gait = is_low && settings.run_speed > 0 ? settings.crouch_speed / settings.run_speed : 1;
  const double stride = agility.stride * gait;
  if (stride <= 0) return false;
  const auto offset = [&] { return across(target - pilot.body().position, pilot.body().up); };
  const double usual_ticks = length(offset()) / (stride * agility.careful_share);
  const double most_ticks = std::min(2.5 * usual_ticks + 2 * settings.run_up_time / dt + 2, 60 / dt);

  PlayerInput input{{.crouch = crouch}};
  int stalls = 0;
  for (int tick = 0; tick < most_ticks && stalls < 2; ++tick) {
    const double distance = length(offset());
    if (tick > 0 && distance <= arrival_distance(agility)) return true;
    // It goes no faster than lets it stop within a cell of the target.
    const double share = std::min(agility.careful_share * std::sqrt(std::max(distance / agility.cell - 1, 1.0)), 1.0);
    const Vec3 way = offset() * (share / std::max(distance, stride * share));
    // Holding the stick still keeps a route's file short.
    if (length(way - input.move) * distance > arrival_distance(agility) / 4 || distance < 2 * stride) input.move = way;
    const Vec3 before = pilot.body().position;
    if (!pilot.tick(input) || (!may_fall && !pilot.body().grounded)) return false;
    const Vec3 carried = pilot.body().memory.carrier_velocity * dt;
    target += carried;
    const double moved = length(pilot.body().position - before - carried);
    stalls = moved < 0.1 * std::min(agility.first_stride, stride * agility.careful_share) ? stalls + 1 : 0;
  }
  return length(offset()) <= arrival_distance(agility);
}

void fly_on(Pilot& pilot, PlayerInput input) {
  for (int left = pilot.ticks_in(longest_flight); left > 0 && !pilot.body().grounded; --left) {
    input.jump = input.jump && dot(pilot.body().velocity, pilot.body().up) > 0;
    const Vec3 before = pilot.body().position;
    if (!pilot.tick(input) || (pilot.body().position == before && pilot.body().velocity == Vec3{})) return;
  }
}

void play(Pilot& pilot, const Move& move) {
  switch (move.kind) {
    case Move::Kind::walk:
    case Move::Kind::crawl:
      walk_to(pilot, move.target, move.kind == Move::Kind::crawl, true);
      break;
    case Move::Kind::hook:
      play_hook(pilot, move);
      break;
    case Move::Kind::use:
      play_use(pilot, move.target);
      break;
    case Move::Kind::wait:
      play_wait(pilot);
      break;
    case Move::Kind::linger:
      play_linger(pilot);
      break;
    case Move::Kind::gamble:
      play_gamble(pilot, move);
      break;
    default:
      play_jump(pilot, move);
  }
  fly_on(pilot, {});
}

}  // namespace surefoot::planner
