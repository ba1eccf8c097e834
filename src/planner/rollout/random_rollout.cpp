// The aimed moves cover what a level's designer usually asks for. Random ones find the rest: a turn in mid-air, a short
// hop under a ceiling, a gap that lies between two cells.

#include <algorithm>

#include "planner/rollout/move_random.hpp"
#include "planner/rollout/moves.hpp"

namespace surefoot::planner {
namespace {

Vec3 yawed(const Rollout& rollout, const Vec3& direction, double degrees) {
  return rotate(Rotation::about(rollout.body().up, degrees), direction);
}

void random_flight(Rollout& rollout, MoveRandom& random, PlayerInput input, const Vec3& direction, bool jumps) {
  const double air_ticks = rollout.profile().air_ticks(0);
  const int release = random.chance(0.75) ? rollout.ticks_in(max_air_seconds) : 1 + random.up_to(air_ticks / 2);
  const int turn = random.chance(0.6) ? random.up_to(air_ticks) : -1;
  const Vec3 new_direction = random.chance(0.2) ? Vec3{} : yawed(rollout, direction, random.between(-180, 180));
  const bool crouches = input.crouch || random.chance(0.1);
  for (int tick = 0; tick <= std::max(turn, 0) || (tick <= release && release < air_ticks); ++tick) {
    input.jump = jumps && tick < release;
    input.crouch = crouches && tick > 0;
    if (tick == turn) input.move = new_direction;
    if (!rollout.tick(input) || rollout.is_supported()) return;
  }
  input.crouch = crouches;
  hold_until_landed(rollout, input);
}

}  // namespace

void play_random_rollout(Rollout& rollout, const Move& move) {
  const MovementProfile& profile = rollout.profile();
  const double cell_ticks = std::min(profile.cell_size / profile.max_speed, rollout.game().tick_rate());
  MoveRandom random(move.seed);
  const Vec3 ahead = upright_frame({}, rollout.body().up).axes().z;
  const Vec3 towards = normalized(rollout.offset_to(move.target));
  const bool is_aimed = random.chance(0.4) && towards != Vec3{};
  const Vec3 direction =
      is_aimed ? yawed(rollout, towards, random.between(-60, 60)) : yawed(rollout, ahead, random.between(0, 360));

  if (rollout.timing().is_near) {
    for (int left = random.up_to(rollout.ticks_in(2)); left > 0; --left) rollout.tick({});
  }
  const PlayerInput back_off{{.move = yawed(rollout, direction, random.between(90, 270))}};
  const double run_up_ticks = 2 * profile.run_up_length / profile.cell_size * cell_ticks;
  const int back_off_ticks = 1 + random.up_to(random.chance(0.5) ? cell_ticks : 3 * cell_ticks + run_up_ticks);
  for (int left = back_off_ticks; left > 0 && tick_unless_off_edge(rollout, back_off, false);) --left;

  const bool jumps = random.chance(0.8) && profile.can_jump();
  PlayerInput input{{.move = direction * (random.chance(0.8) ? 1 : random.between(0, 1))}};
  input.crouch = random.chance(0.1);
  for (int left = back_off_ticks / 2 + random.up_to(back_off_ticks + 2 * cell_ticks); left > 0; --left) {
    if (!(jumps ? tick_unless_off_edge(rollout, input, true) : rollout.tick(input))) break;
  }

  random_flight(rollout, random, input, direction, jumps);
}

}  // namespace surefoot::planner
