#include <algorithm>
#include <cmath>

#include "planner/measures.hpp"
#include "planner/moves.hpp"

namespace surefoot::planner {
namespace {

/// A jump that can be steered takes off with this share of its reach to go, to have some in hand.
constexpr double safe_reach = 0.9;

class Jumper {
 public:
  Jumper(Pilot& pilot, const Move& move)
      : pilot_(pilot), agility_(pilot.agility()), move_(move), dt_(1 / pilot.game().tick_rate()) {}

  void jump() {
    const Vec3 planned = body().position;
    if (move_.has_run_up) back_off();
    if (body().memory.jump_held) pilot_.tick({});
    run_up(planned);
    PlayerInput input{{.move = move_.kind == Move::Kind::climb ? Vec3{} : ground_stick(), .jump = true}};
    ticks_left_ = agility_.air_ticks(rise());
    if (move_.kind == Move::Kind::lob && agility_.steers) input.move = air_stick();
    if (!pilot_.tick(input)) return;
    if (move_.kind == Move::Kind::vault || !agility_.steers) return fly_on(pilot_, input);
    for (int left = pilot_.ticks_in(longest_flight); left > 0 && !body().grounded; --left) {
      ticks_left_ -= 1;
      input.jump = input.jump && is_rising();
      if (const Vec3 stick = air_stick(); length(stick - input.move) > 0.02) input.move = stick;
      if (!pilot_.tick(input)) return;
    }
  }

 private:
  [[nodiscard]] const CharacterState& body() const { return pilot_.body(); }
  [[nodiscard]] Vec3 offset() const { return across(move_.target - body().position, body().up); }
  [[nodiscard]] double rise() const { return dot(move_.target - body().position, body().up); }
  [[nodiscard]] bool is_rising() const { return dot(body().velocity, body().up) > 0; }
  [[nodiscard]] Vec3 drift() const { return across(body().memory.carrier_velocity, body().up) * dt_; }

  void back_off() {
    const Vec3 start = body().position;
    const Vec3 way = -normalized(offset());
    const double distance = std::max(agility_.run_up_length, agility_.reach(0) / 3) + agility_.cell / 2;
    const double most_ticks = 2 * (distance / agility_.stride / agility_.careful_share) + 2;
    for (int tick = 0; tick < std::min(most_ticks, longest_flight / dt_); ++tick) {
      if (dot(body().position - start, way) >= distance) return;
      // The body needs room to turn round in, so it looks that far ahead for the end of the ground.
      const Vec3 ahead = body().position + way * agility_.cell + body().up * agility_.cell;
      if (!pilot_.game().world().cast_ray(ahead, body().up * (-2.5 * agility_.cell), agility_.settings.filter)) return;
      if (!run_short_of_the_edge(pilot_, {{.move = way * agility_.careful_share}}, false)) return;
    }
  }

  /// A jump that cannot be braked is aimed by the speed at which it starts.
  [[nodiscard]] Vec3 ground_stick() const {
    const Vec3 way = offset() - drift() * agility_.air_ticks(rise());
    const double full = agility_.steers || move_.kind == Move::Kind::vault ? agility_.stride : agility_.reach(rise());
    return way == Vec3{} ? way : way / std::max(length(way), full);
  }

  [[nodiscard]] bool is_time_to_jump(const Vec3& planned) const {
    const Vec3 way = offset() - drift() * agility_.air_ticks(rise());
    if (move_.kind == Move::Kind::vault) return dot(body().position - planned, normalized(way)) >= -agility_.stride / 2;
    const double speed = dot(body().velocity * dt_ - drift(), normalized(way)) + agility_.ground_acceleration;
    const double reach = agility_.reach(rise(), std::min(speed, agility_.stride));
    if (!agility_.steers) return length(way) <= reach + agility_.settings.radius / 2;
    return length(way) <= reach * (move_.kind == Move::Kind::climb ? 0.5 : safe_reach) + agility_.settings.radius / 2;
  }

  void run_up(const Vec3& planned) {
    if (agility_.stride <= 0) return;
    const double most_ticks = (length(offset()) + 2 * agility_.run_up_length) / agility_.stride + 4;
    int stalls = 0;
    for (int tick = 0; tick < std::min(most_ticks, longest_flight / dt_) && stalls < 2; ++tick) {
      if (is_time_to_jump(planned)) return;
      const Vec3 before = body().position;
      // A jump from past the edge starts lower, so it is no use for a high target.
      if (!run_short_of_the_edge(pilot_, {{.move = ground_stick()}}, rise() < 0.7 * agility_.apex)) return;
      stalls = length(body().position - before) < 0.1 * agility_.first_stride ? stalls + 1 : 0;
    }
  }

  [[nodiscard]] Vec3 air_stick() const {
    const double distance = length(offset());
    double speed = std::min(std::sqrt(1.5 * agility_.air_acceleration * distance), distance);
    if (move_.kind == Move::Kind::lob) speed = std::min(speed, distance / std::max(0.85 * ticks_left_, 1.0));
    if (move_.kind == Move::Kind::climb && rise() > 0 && is_rising()) speed = 0;
    if (distance < agility_.settings.radius / 16) speed = 0;
    const Vec3 stick = (normalized(offset()) * speed - drift()) / agility_.stride;
    return length(stick) > 1 ? normalized(stick) : stick;
  }

  Pilot& pilot_;
  const Agility& agility_;
  const Move& move_;
  double dt_;
  double ticks_left_ = 0;
};

}  // namespace

bool run_short_of_the_edge(Pilot& pilot, const PlayerInput& input, bool may_overstep) {
  if (!pilot.is_playing()) return false;
  pilot.save(pilot.spare);
  pilot.tick(input);
  if (pilot.course().fate == Fate::arrived) return false;
  const CharacterState& body = pilot.body();
  if (pilot.is_playing() && (body.grounded || (may_overstep && body.memory.coyote_left > 0))) return true;
  pilot.go_back(pilot.spare);
  return false;
}

void play_jump(Pilot& pilot, const Move& move) { Jumper(pilot, move).jump(); }

}  // namespace surefoot::planner
