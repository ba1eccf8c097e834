// The aimed moves cover what a level's designer usually asks for. Random ones find the rest: a turn in mid-air, a short
// hop under a ceiling, a gap that lies between two cells.

#include <algorithm>

#include "planner/measures.hpp"
#include "planner/moves.hpp"

namespace surefoot::planner {
namespace {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : state_(seed) {}

  double between(double low, double high) {
    state_ = key_of({1}, state_);
    return low + (high - low) * (static_cast<double>(state_ >> 11) * 0x1p-53);
  }
  bool chance(double probability) { return between(0, 1) < probability; }
  int up_to(double most) { return static_cast<int>(between(0, most + 1)); }

 private:
  std::uint64_t state_;
};

Vec3 turned(const Pilot& pilot, const Vec3& way, double degrees) {
  return rotate(Rotation::about(pilot.body().up, degrees), way);
}

void fly_at_random(Pilot& pilot, Dice& dice, PlayerInput input, const Vec3& way, bool jumps) {
  const double air_ticks = pilot.agility().air_ticks(0);
  const int release = dice.chance(0.75) ? pilot.ticks_in(longest_flight) : 1 + dice.up_to(air_ticks / 2);
  const int turn = dice.chance(0.6) ? dice.up_to(air_ticks) : -1;
  const Vec3 new_way = dice.chance(0.2) ? Vec3{} : turned(pilot, way, dice.between(-180, 180));
  const bool tucks = input.crouch || dice.chance(0.1);
  for (int tick = 0; tick <= std::max(turn, 0) || (tick <= release && release < air_ticks); ++tick) {
    input.jump = jumps && tick < release;
    input.crouch = tucks && tick > 0;
    if (tick == turn) input.move = new_way;
    if (!pilot.tick(input) || pilot.body().grounded) return;
  }
  input.crouch = tucks;
  fly_on(pilot, input);
}

}  // namespace

void play_gamble(Pilot& pilot, const Move& move) {
  const Agility& agility = pilot.agility();
  const double cell_ticks = std::min(agility.cell / agility.stride, pilot.game().tick_rate());
  Dice dice(move.seed);
  const Vec3 ahead = upright_frame({}, pilot.body().up).axes().z;
  const Vec3 towards = normalized(across(move.target - pilot.body().position, pilot.body().up));
  const bool is_aimed = dice.chance(0.4) && towards != Vec3{};
  const Vec3 way =
      is_aimed ? turned(pilot, towards, dice.between(-60, 60)) : turned(pilot, ahead, dice.between(0, 360));

  if (pilot.scenery.timetable.timing(pilot.game(), agility).is_near) {
    for (int left = dice.up_to(pilot.ticks_in(2)); left > 0; --left) pilot.tick({});
  }
  const PlayerInput shuffle{{.move = turned(pilot, way, dice.between(90, 270))}};
  const double run_up_ticks = 2 * agility.run_up_length / agility.cell * cell_ticks;
  const int shuffle_ticks = 1 + dice.up_to(dice.chance(0.5) ? cell_ticks : 3 * cell_ticks + run_up_ticks);
  for (int left = shuffle_ticks; left > 0 && run_short_of_the_edge(pilot, shuffle, false);) --left;

  const bool jumps = dice.chance(0.8) && agility.jumps();
  PlayerInput input{{.move = way * (dice.chance(0.8) ? 1 : dice.between(0, 1))}};
  input.crouch = dice.chance(0.1);
  for (int left = shuffle_ticks / 2 + dice.up_to(shuffle_ticks + 2 * cell_ticks); left > 0; --left) {
    if (!(jumps ? run_short_of_the_edge(pilot, input, true) : pilot.tick(input))) break;
  }

  fly_at_random(pilot, dice, input, way, jumps);
}

}  // namespace surefoot::planner
