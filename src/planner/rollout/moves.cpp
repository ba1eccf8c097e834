#include "planner/rollout/moves.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::planner {
namespace {

/// In seconds: how often a wait checks whether it is over.
constexpr double wait_interval = 0.125;

/// Within this a target counts as reached, so that a chain of walks never slows down for one.
double arrival_distance(const MovementProfile& profile) { return std::min(profile.max_speed, profile.cell_size / 3); }

/// What the ground does to a walk.
struct Footing {
  /// How far its belt goes in a tick.
  Vec3 belt;
  /// About how well a walk gets on, as a share of how it does on plain ground.
  double ease = 1;
};

Footing footing_of(const Rollout& rollout) {
  const Object* ground = rollout.game().world().find(rollout.body().ground.object);
  if (ground == nullptr) return {};
  const Surface& surface = ground->options.surface;
  const Vec3 belt = project_on_plane(surface.velocity, rollout.body().up) / rollout.game().tick_rate();
  const double ease =
      std::min({surface.grip, surface.speed_scale, 1 / (1 + 4 * length(belt) / rollout.profile().max_speed)});
  return {belt, std::max(ease, 0.02)};
}

void play_drop_under(Rollout& rollout, const Move& move) {
  const Vec3 start = rollout.body().position;
  const Vec3 up = rollout.body().up;
  const Vec3 back =
      rotate(Rotation::about(up, 45.0 * (move.seed % 3) - 45), normalized(project_on_plane(start - move.target, up)));
  walk_to(rollout, move.target, false, false);
  if (rollout.body().grounded) return;
  // Steering back at once would only land on the edge again.
  for (int left = rollout.ticks_in(1);
       left > 0 && dot(start - rollout.body().position, up) < rollout.profile().cell_size; --left) {
    if (!rollout.tick({}) || rollout.is_supported()) return;
  }
  hold_until_landed(rollout, {{.move = back}});
}

void play_use(Rollout& rollout, const Vec3& target) {
  // Try standing still and then moving, since probes reach only forwards, and further at speed.
  for (const double throttle : {0.0, 1.0, 1.0, 1.0}) {
    const Vec3 direction = normalized(rollout.offset_to(target));
    PlayerInput input{{.move = direction * throttle}};
    if (!rollout.tick(input)) return;
    input.use = true;
    if (!rollout.tick(input)) return;
    if (std::ranges::count(rollout.last_tick().events, GameEventType::use, &GameEvent::type) > 0) return;
  }
}

/// A body that is crouching stays down, or it could stand up into a hazard.
PlayerInput idle_input(const Rollout& rollout) {
  return {{.crouch = rollout.body().height < rollout.profile().settings.height}};
}

void play_wait_for_platform(Rollout& rollout) {
  const PlatformSchedule& schedule = rollout.analysis.schedule;
  const PlayerInput idle = idle_input(rollout);
  const double close = std::max(rollout.profile().jump_range(0), rollout.profile().cell_size);
  double gap = schedule.gap_to_nearest(rollout.game());
  bool is_closing = false;
  for (double waited = 0; waited < max_wait_seconds && rollout.is_playing(); waited += wait_interval) {
    for (int left = rollout.ticks_in(wait_interval); left > 0; --left) rollout.tick(idle);
    const double before = std::exchange(gap, schedule.gap_to_nearest(rollout.game()));
    if (is_closing && gap <= close && (gap >= before || gap <= close / 4)) return;
    is_closing = gap < before;
  }
}

void play_wait(Rollout& rollout) {
  const std::uint64_t before = rollout.timing().key;
  const PlayerInput idle = idle_input(rollout);
  for (double waited = 0; waited < max_wait_seconds; waited += wait_interval) {
    for (int left = rollout.ticks_in(wait_interval); left > 0; --left) rollout.tick(idle);
    const PlatformTiming now = rollout.timing();
    if (!rollout.is_playing() || now.key != before || !now.is_near) return;
  }
}

}  // namespace

bool walk_to(Rollout& rollout, Vec3 target, bool crouch, bool may_fall) {
  const MovementProfile& profile = rollout.profile();
  const CharacterSettings& settings = profile.settings;
  const double dt = 1 / rollout.game().tick_rate();
  const bool is_low = crouch || rollout.body().height < settings.height;
  const double crouch_scale = is_low && settings.run_speed > 0 ? settings.crouch_speed / settings.run_speed : 1;
  const double speed = profile.max_speed * crouch_scale;
  if (speed <= 0) return false;
  const double usual_ticks = length(rollout.offset_to(target)) / (speed * profile.stopping_throttle);
  const double max_ticks = std::min(2.5 * usual_ticks + 2 * settings.run_up_time / dt + 2, 60 / dt);

  PlayerInput input{{.crouch = crouch}};
  int stalls = 0;
  for (double ticks = 0; ticks < max_ticks && stalls < 2;) {
    const auto [belt, ease] = footing_of(rollout);
    const double distance = length(rollout.offset_to(target));
    if (ticks > 0 && distance <= arrival_distance(profile)) return true;
    // Slow down on arrival, so that the body can stop within a cell of the target.
    const double throttle =
        std::min(profile.stopping_throttle * std::sqrt(std::max(distance / profile.cell_size - 1, 1.0)), 1.0);
    const Vec3 direction = rollout.offset_to(target) * (throttle / std::max(distance, speed * throttle)) - belt / speed;
    // The stick changes only when it matters, which keeps a route's input file short.
    if (length(direction - input.move) * distance > arrival_distance(profile) / 4 || distance < 2 * speed)
      input.move = direction;
    const Vec3 before = rollout.body().position;
    if (!rollout.tick(input) || (!may_fall && !rollout.body().grounded)) return false;
    ticks += ease;
    const Vec3 carried = rollout.body().ground_velocity * dt - footing_of(rollout).belt;
    target += carried;
    const double moved = length(rollout.body().position - before - carried);
    stalls =
        moved < 0.1 * ease * std::min(profile.first_tick_speed, speed * profile.stopping_throttle) ? stalls + 1 : 0;
  }
  return length(rollout.offset_to(target)) <= arrival_distance(profile);
}

void hold_until_landed(Rollout& rollout, PlayerInput input) {
  for (int left = rollout.ticks_in(max_air_seconds); left > 0 && !rollout.is_supported(); --left) {
    input.jump = input.jump && dot(rollout.body().velocity, rollout.body().up) > 0;
    const Vec3 before = rollout.body().position;
    if (!rollout.tick(input) || (rollout.body().position == before && rollout.body().velocity == Vec3{})) return;
  }
}

void play(Rollout& rollout, const Move& move) {
  switch (move.kind) {
    case Move::Kind::walk:
    case Move::Kind::crouch_walk:
      walk_to(rollout, move.target, move.kind == Move::Kind::crouch_walk, true);
      break;
    case Move::Kind::drop_under:
      play_drop_under(rollout, move);
      break;
    case Move::Kind::use:
      play_use(rollout, move.target);
      break;
    case Move::Kind::wait:
      play_wait(rollout);
      break;
    case Move::Kind::wait_for_platform:
      play_wait_for_platform(rollout);
      break;
    case Move::Kind::random_rollout:
      play_random_rollout(rollout, move);
      break;
    case Move::Kind::ability_jump:
      play_ability_jump(rollout, move);
      break;
    case Move::Kind::steer:
      play_steer(rollout, move);
      break;
    default:
      play_jump(rollout, move);
  }
  hold_until_landed(rollout, {});
}

}  // namespace surefoot::planner
