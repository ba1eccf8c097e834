#include <algorithm>
#include <cmath>

#include "planner/rollout/moves.hpp"

namespace surefoot::planner {
namespace {

/// A jump with air control takes off when the target is within this fraction of its range, to leave a margin.
constexpr double safe_range_fraction = 0.9;

/// Plays one jump: backs off, runs up, takes off and steers in the air.
class JumpSteering {
 public:
  JumpSteering(Rollout& rollout, const Move& move)
      : rollout_(rollout), profile_(rollout.profile()), move_(move), dt_(1 / rollout.game().tick_rate()) {}

  void jump() {
    const Vec3 planned = body().position;
    if (move_.has_run_up) back_off();
    if (body().memory.jump_held) rollout_.tick({});
    run_up(planned);
    PlayerInput input{{.move = move_.kind == Move::Kind::vertical_jump ? Vec3{} : ground_stick(), .jump = true}};
    ticks_left_ = profile_.air_ticks(rise());
    if (move_.kind == Move::Kind::high_jump && profile_.has_air_control) input.move = air_stick();
    if (!rollout_.tick(input)) return;
    if (move_.kind == Move::Kind::running_jump || !profile_.has_air_control) return hold_until_landed(rollout_, input);
    for (int left = rollout_.ticks_in(max_air_seconds); left > 0 && !rollout_.is_supported(); --left) {
      ticks_left_ -= 1;
      input.jump = input.jump && is_rising();
      if (const Vec3 stick = air_stick(); length(stick - input.move) > 0.02) input.move = stick;
      if (!rollout_.tick(input)) return;
    }
  }

 private:
  [[nodiscard]] const CharacterState& body() const { return rollout_.body(); }
  [[nodiscard]] Vec3 offset() const { return rollout_.offset_to(move_.target); }
  [[nodiscard]] double rise() const { return dot(move_.target - body().position, body().up); }
  [[nodiscard]] bool is_rising() const { return dot(body().velocity, body().up) > 0; }
  [[nodiscard]] Vec3 platform_drift() const { return project_on_plane(body().ground_velocity, body().up) * dt_; }

  void back_off() {
    const Vec3 start = body().position;
    const Vec3 direction = -normalized(offset());
    const double distance = std::max(profile_.run_up_length, profile_.jump_range(0) / 3) + profile_.cell_size / 2;
    const double max_ticks = 2 * (distance / profile_.max_speed / profile_.stopping_throttle) + 2;
    for (int tick = 0; tick < std::min(max_ticks, max_air_seconds / dt_); ++tick) {
      if (dot(body().position - start, direction) >= distance) return;
      // Stop a cell short of any edge, since the body needs room to turn round.
      const Vec3 ahead = body().position + direction * profile_.cell_size + body().up * profile_.cell_size;
      if (!rollout_.game().world().cast_ray(ahead, body().up * (-2.5 * profile_.cell_size), profile_.settings.filter))
        return;
      if (!tick_unless_off_edge(rollout_, {{.move = direction * profile_.stopping_throttle}}, false)) return;
    }
  }

  /// Without air control, a jump is aimed by its take-off speed.
  [[nodiscard]] Vec3 ground_stick() const {
    const Vec3 direction = offset() - platform_drift() * profile_.air_ticks(rise());
    const double full = profile_.has_air_control || move_.kind == Move::Kind::running_jump
                            ? profile_.max_speed
                            : profile_.jump_range(rise());
    return direction == Vec3{} ? direction : direction / std::max(length(direction), full);
  }

  [[nodiscard]] bool is_time_to_jump(const Vec3& planned) const {
    const Vec3 direction = offset() - platform_drift() * profile_.air_ticks(rise());
    if (move_.kind == Move::Kind::running_jump)
      return dot(body().position - planned, normalized(direction)) >= -profile_.max_speed / 2;
    const double speed =
        dot(body().velocity * dt_ - platform_drift(), normalized(direction)) + profile_.ground_acceleration;
    const double reach = profile_.jump_range(rise(), std::min(speed, profile_.max_speed));
    if (!profile_.has_air_control) return length(direction) <= reach + profile_.settings.radius / 2;
    return length(direction) <=
           reach * (move_.kind == Move::Kind::vertical_jump ? 0.5 : safe_range_fraction) + profile_.settings.radius / 2;
  }

  void run_up(const Vec3& planned) {
    if (profile_.max_speed <= 0) return;
    const double max_ticks = (length(offset()) + 2 * profile_.run_up_length) / profile_.max_speed + 4;
    int stalls = 0;
    for (int tick = 0; tick < std::min(max_ticks, max_air_seconds / dt_) && stalls < 2; ++tick) {
      if (is_time_to_jump(planned)) return;
      const Vec3 before = body().position;
      // A jump in coyote time starts lower, so it is no use for a high target.
      if (!tick_unless_off_edge(rollout_, {{.move = ground_stick()}}, rise() < 0.7 * profile_.apex)) return;
      stalls = length(body().position - before) < 0.1 * profile_.first_tick_speed ? stalls + 1 : 0;
    }
  }

  [[nodiscard]] Vec3 air_stick() const {
    const double distance = length(offset());
    double speed = std::min(std::sqrt(1.5 * profile_.air_acceleration * distance), distance);
    if (move_.kind == Move::Kind::high_jump) speed = std::min(speed, distance / std::max(0.85 * ticks_left_, 1.0));
    if (move_.kind == Move::Kind::vertical_jump && rise() > 0 && is_rising()) speed = 0;
    if (distance < profile_.settings.radius / 16) speed = 0;
    const Vec3 stick = (normalized(offset()) * speed - platform_drift()) / profile_.max_speed;
    return length(stick) > 1 ? normalized(stick) : stick;
  }

  Rollout& rollout_;
  const MovementProfile& profile_;
  const Move& move_;
  double dt_;
  double ticks_left_ = 0;
};

}  // namespace

bool tick_unless_off_edge(Rollout& rollout, const PlayerInput& input, bool allow_coyote_time) {
  if (!rollout.is_playing()) return false;
  rollout.save(rollout.look_ahead);
  rollout.tick(input);
  if (rollout.has_arrived()) return false;
  const CharacterState& body = rollout.body();
  if (rollout.is_playing() && (body.grounded || (allow_coyote_time && body.memory.coyote_left > 0))) return true;
  rollout.restore(rollout.look_ahead);
  return false;
}

void play_jump(Rollout& rollout, const Move& move) { JumpSteering(rollout, move).jump(); }

}  // namespace surefoot::planner
