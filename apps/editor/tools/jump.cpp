#include "editor/tools/jump.hpp"

#include "base/heading.hpp"

namespace surefoot::editor {
namespace {

constexpr double longest_jump_seconds = 6;
/// In heights of the hero, below the take-off.
constexpr double deepest_fall = 8;

}  // namespace

CharacterState stand_at(const Workshop& shop, const Vec3& place, const Vec3& heading) {
  const Vec3 up = shop.up_at(place);
  const double facing = facing_of({.up = up, .forward = leveled(heading, up)});
  return surefoot::place(shop.scene.world(), shop.hero, place, up, facing);
}

Jump running_jump(const Workshop& shop, CharacterState body) {
  const World& world = shop.scene.world();
  CharacterSettings hero = shop.hero;
  hero.kill_y = -infinity;
  const double tick_rate = shop.level().tick_rate.value_or(default_tick_rate);
  Scratch scratch;

  // A tick of running tells what becomes of full speed on this slope, unless it leaves the ground or meets a wall.
  body.velocity = body.forward * hero.run_speed;
  CharacterState runner = body;
  const StepResult run = step(world, hero, runner, {.move = body.forward}, 1 / tick_rate, scratch);
  if (runner.grounded && run.contacts.size() <= 1) body.velocity = runner.velocity;

  const Vec3 start = body.position;
  Jump jump{{start}, start};
  double height = 0;
  double top = 0;
  const auto ticks = static_cast<int>(longest_jump_seconds * tick_rate);
  for (int tick = 0; tick < ticks && !jump.lands && height > -deepest_fall * hero.height; ++tick) {
    body.up = shop.up_at(body.position);
    const Input input{.move = leveled(body.forward, body.up), .jump = true};
    const StepResult result = step(world, hero, body, input, 1 / tick_rate, scratch);
    for (const Leg& leg : result.legs) {
      height += dot(leg.to - jump.path.back(), body.up);
      jump.path.push_back(leg.to);
      if (height <= top) continue;
      top = height;
      jump.apex = leg.to;
    }
    jump.lands = body.grounded;
  }
  return jump;
}

}  // namespace surefoot::editor
