// The moves that use abilities, launch pads, ladders and water.

#include <algorithm>
#include <cmath>

#include "planner/rollout/move_random.hpp"
#include "planner/rollout/moves.hpp"

namespace surefoot::planner {
namespace {

/// All the choices of one flight. A seed below `FlightStyle::count` gives that style, and any other a random mix.
struct FlightPlan {
  ButtonPlan buttons;
  /// Whether it takes off at the edge, after a run-up, or else about where it stands.
  bool runs_to_edge = false;
  /// Whether the stick stays neutral until the last jump in the air, to keep off a wall or get round an overhang.
  bool rises_first = false;
  /// Whether it comes down on the first new ground that it passes over.
  bool stops_over_ground = false;
  /// After a wall jump, whether it steers back to the same wall, or else across to another.
  bool returns_to_wall = false;
  /// How far above the level the aim is, as a tangent.
  double aim_slope = 1;
  /// For modes with no hints: the game's own buttons to hold, and from when until when, in ordinary jumps' times.
  std::uint32_t own_buttons = 0xffffffff;
  double own_from = 0.5;
  double own_until = infinity;
};

FlightPlan random_plan(std::uint32_t seed) {
  MoveRandom random(seed);
  const auto bits = [&](double probability) {
    std::uint32_t mask = 0;
    for (unsigned bit = 0; bit < 32; ++bit) mask |= random.chance(probability) ? 1U << bit : 0;
    return mask;
  };
  return {{bits(0.25), random.chance(0.4) ? 0 : random.between(0, 1.2), random.chance(0.3)},
          random.chance(0.6),
          random.chance(0.15),
          random.chance(0.5),
          random.chance(0.3),
          random.between(0, 3),
          bits(0.5),
          random.between(0, 0.8),
          random.chance(0.5) ? infinity : random.between(1, 4)};
}

FlightPlan plan_for(std::uint32_t seed) {
  switch (static_cast<FlightStyle>(std::min(seed, static_cast<std::uint32_t>(FlightStyle::count)))) {
    case FlightStyle::high:
      return {};
    case FlightStyle::far:
      return {.buttons = {.lateness = 1}, .runs_to_edge = true, .stops_over_ground = true};
    case FlightStyle::straight_up:
      return {.rises_first = true, .stops_over_ground = true};
    case FlightStyle::high_from_edge:
      return {.runs_to_edge = true, .stops_over_ground = true};
    case FlightStyle::up_one_wall:
      return {.stops_over_ground = true, .returns_to_wall = true};
    case FlightStyle::count:
      break;
  }
  return random_plan(seed);
}

class AbilityFlight {
 public:
  AbilityFlight(Rollout& rollout, const Move& move)
      : rollout_(rollout),
        profile_(rollout.profile()),
        abilities_(rollout.abilities()),
        move_(move),
        plan_(plan_for(move.seed)),
        dt_(1 / rollout.game().tick_rate()),
        buttons_(abilities_, plan_.buttons, dt_) {}

  void play() {
    const double wait = move_.waits_for_cooldown ? std::min(abilities_.cooldown, max_air_seconds) : 0;
    for (double time = 0; time < wait; time += dt_) rollout_.tick({});
    if (body().memory.jump_held) rollout_.tick({});
    if (move_.pad) {
      walk_to(rollout_, *move_.pad, false, false);
    } else {
      run_up();
    }
    fly();
  }

 private:
  [[nodiscard]] const CharacterState& body() const { return rollout_.body(); }
  [[nodiscard]] Vec3 offset() const { return rollout_.offset_to(move_.target); }

  void run_up() {
    const Vec3 start = body().position;
    const Vec3 way = normalized(offset());
    const double room = plan_.runs_to_edge  ? 2 * profile_.run_up_length + profile_.cell_size
                        : plan_.rises_first ? profile_.cell_size / 2
                                            : 0;
    const auto run = [&](const PlayerInput& input, double distance, bool allow_coyote_time) {
      const double max_ticks =
          std::min(3 * distance / profile_.max_speed + 3 * profile_.settings.run_up_time / dt_, max_air_seconds / dt_);
      const Vec3 from = body().position;
      for (int tick = 0; tick < max_ticks && dot(body().position - from, normalized(input.move)) < distance; ++tick) {
        const bool is_blocked = tick > 0 && dot(body().wall.normal, normalized(input.move)) < -0.5;
        if (is_blocked || !tick_unless_off_edge(rollout_, input, allow_coyote_time)) return;
      }
    };
    run({{.move = way * -profile_.stopping_throttle}}, room, false);
    if (!plan_.runs_to_edge) return;
    PlayerInput input{{.move = way}};
    buttons_.hold(input);
    run(input, dot(start - body().position, way) + 4 * profile_.cell_size, plan_.buttons.lateness > 0.5);
  }

  /// Brakes so as to come to rest above the target.
  [[nodiscard]] Vec3 stick_to_target() const {
    const double distance = length(offset());
    const double speed = std::min(std::sqrt(1.5 * profile_.air_acceleration * distance), distance);
    const bool brakes = profile_.has_air_control && speed < profile_.max_speed;
    return normalized(offset()) * (brakes ? speed / profile_.max_speed : 1);
  }

  /// Whether a plain fall from here would get to the target.
  [[nodiscard]] bool can_coast() const {
    const double drop = dot(body().position - move_.target, body().up);
    const double seconds = length(offset()) / profile_.max_speed * dt_;
    const double fall_speed = std::max(-dot(body().velocity, body().up), 0.0);
    return drop > seconds * (fall_speed + profile_.settings.gravity * seconds / 2);
  }

  /// New ground is beyond a gap, or higher than the take-off.
  bool is_over_new_ground() {
    const double height = std::max(buttons_.altitude(), 0.0);
    const double depth = height + profile_.settings.height;
    // It looks a little behind the body, so that the body is well over the ground before it stops.
    const Vec3 from = body().position - normalized(offset()) * profile_.settings.radius;
    const auto hit = rollout_.game().world().cast_ray(from, body().up * -depth, profile_.settings.filter);
    has_crossed_gap_ = has_crossed_gap_ || !hit;
    return hit && hit->fraction > 0 &&
           (has_crossed_gap_ || hit->fraction * depth < height - profile_.settings.step_height);
  }

  void hold_own_buttons(PlayerInput& input, double ticks) const {
    const double share = ticks / profile_.air_ticks(0);
    for (std::size_t i = 0; i < own_button_count && share >= plan_.own_from && share < plan_.own_until; ++i) {
      input.buttons.at(i) = input.buttons.at(i) || (plan_.own_buttons >> i & 1U) != 0;
    }
  }

  void fly() {
    PlayerInput input;
    if (abilities_.has_own_modes) input.aim = normalized(normalized(offset()) + body().up * plan_.aim_slope);
    std::optional<Vec3> wall_stick;
    for (int tick = 0; tick < rollout_.ticks_in(max_air_seconds); ++tick) {
      const bool stops = plan_.stops_over_ground && is_over_new_ground() && !move_.is_aimed;
      const bool has_wall_jumped = buttons_.press(input, body(), !stops && !(move_.is_aimed && can_coast()));
      if (has_wall_jumped && !plan_.returns_to_wall)
        wall_stick = normalized(project_on_plane(body().wall.normal, body().up));
      if (abilities_.has_unknown_buttons) hold_own_buttons(input, tick);
      const bool idles = (stops && !wall_stick) || (plan_.rises_first && buttons_.has_jumps_left());
      const Vec3 stick = tick < move_.first_ticks ? move_.first_stick
                         : idles                  ? Vec3{}
                                                  : wall_stick.value_or(stick_to_target());
      if (length(stick - input.move) > 0.02) input.move = stick;
      if (!rollout_.tick(input) || rollout_.is_supported()) return;
    }
  }

  Rollout& rollout_;
  const MovementProfile& profile_;
  const AbilityProfile& abilities_;
  const Move& move_;
  FlightPlan plan_;
  double dt_;
  ButtonSequencer buttons_;
  bool has_crossed_gap_ = false;
};

}  // namespace

void play_ability_jump(Rollout& rollout, const Move& move) {
  if (rollout.profile().max_speed > 0) AbilityFlight(rollout, move).play();
}

void play_steer(Rollout& rollout, const Move& move) {
  /// In seconds. It gives up if it has come less than a tenth of a radius in this time.
  constexpr double patience = 0.3;
  const CharacterState& body = rollout.body();
  const double radius = rollout.profile().settings.radius;
  const double dt = 1 / rollout.game().tick_rate();
  const Mode* mode = mode_of(rollout.game().player_settings(), body);
  if (body.memory.jump_held) rollout.tick({});
  const Vec3 start = body.position;
  const double distance = length(move.target - start);
  const double rise = mode != nullptr ? dot(move.target - start, body.up) : 0;
  PlayerInput input;
  ButtonSequencer(rollout.abilities(), {}, dt).hold(input);
  Vec3 mark = start;
  double idle_time = 0;
  for (int left = rollout.ticks_in(max_air_seconds); left > 0 && idle_time < patience; --left) {
    const Vec3 offset = rollout.offset_to(move.target);
    const double rise_left = dot(move.target - body.position, body.up);
    input.jump = rise > radius && rise_left > 0;
    input.crouch = rise < -radius && rise_left < 0;
    if (const Vec3 stick = length(offset) > radius / 2 ? normalized(offset) : Vec3{};
        length(stick - input.move) > 0.1) {
      input.move = stick;
    }
    if (!rollout.tick(input)) return;
    if (!rollout.is_supported()) return hold_until_landed(rollout, input);
    const bool has_changed_mode = mode_of(rollout.game().player_settings(), body) != mode;
    if (has_changed_mode || length(body.position - start) >= distance ||
        length(move.target - body.position) < radius / 2)
      return;
    idle_time = length(body.position - mark) > radius / 10 ? 0 : idle_time + dt;
    if (idle_time == 0) mark = body.position;
  }
}

}  // namespace surefoot::planner
