#include "editor/tools/stairs_gauge.hpp"

#include <algorithm>
#include <utility>

#include "surefoot/character.hpp"

namespace surefoot::editor {
namespace {

/// The flight that is tried is cut down to this many steps or this many character heights, whichever is more.
constexpr double min_tried_steps = 4;
constexpr double tried_height = 1;
constexpr double max_climb_seconds = 8;

bool simulate_climb(const Incline& stairs, const CharacterSettings& character) {
  const double body = character.height;
  const double wanted = std::max(min_tried_steps, tried_height * body / stairs.riser);
  const auto steps = static_cast<std::uint32_t>(std::min(static_cast<double>(stairs.steps), wanted));
  const Vec3 size{8 * character.outer_radius(), steps * stairs.riser, steps * stairs.tread};
  const Result<Mesh> flight = Mesh::stairs(size, steps);
  if (!flight) return false;
  // The flight starts at the origin, between a floor and a landing.
  const double deck = size.x + 2 * body;
  World world;
  if (!world.add(*flight, Transform{{0, 0, size.z / 2}}) ||
      !world.add(Box{{deck, body, deck}, {0, -body / 2, -deck / 2}}) ||
      !world.add(Box{{deck, size.y, deck}, {0, size.y / 2, size.z + deck / 2}}))
    return false;
  CharacterState state = place(world, character, {0, 0, -deck / 4});
  Scratch scratch;
  for (int tick = 0; tick < max_climb_seconds * default_tick_rate; ++tick) {
    static_cast<void>(step(world, character, state, {.move = {0, 0, 1}}, 1 / default_tick_rate, scratch));
    if (state.position.z > size.z) return true;
  }
  return false;
}

}  // namespace

bool StairsGauge::is_climbed(const Incline& stairs, const CharacterSettings& character, std::uint64_t revision) {
  if (std::exchange(revision_, revision) != revision) answers_.clear();
  const auto [answer, is_new] = answers_.try_emplace({stairs.steps, stairs.riser, stairs.tread});
  if (is_new) answer->second = simulate_climb(stairs, character);
  return answer->second;
}

}  // namespace surefoot::editor
