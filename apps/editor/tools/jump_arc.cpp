#include "editor/tools/jump_arc.hpp"

#include "base/heading.hpp"

namespace surefoot::editor {
namespace {

constexpr double longest_jump_seconds = 6;
/// In character heights below the take-off.
constexpr double deepest_fall = 8;

}  // namespace

CharacterState stand_at(const ToolContext& context, const Vec3& place, const Vec3& heading) {
  const Vec3 up = context.up_at(place);
  const double facing = facing_of({.up = up, .forward = leveled(heading, up)});
  return surefoot::place(context.scene.world(), context.character, place, up, facing);
}

JumpArc running_jump(const ToolContext& context, CharacterState body) {
  const World& world = context.scene.world();
  CharacterSettings character = context.character;
  character.kill_y = -infinity;
  const double tick_rate = context.level().tick_rate.value_or(default_tick_rate);
  Scratch scratch;

  // One tick of running gives the true full speed on this slope, unless it leaves the ground or hits a wall.
  body.velocity = body.forward * character.run_speed;
  CharacterState runner = body;
  const StepResult run = step(world, character, runner, {.move = body.forward}, 1 / tick_rate, scratch);
  if (runner.grounded && run.contacts.size() <= 1) body.velocity = runner.velocity;

  const Vec3 start = body.position;
  JumpArc jump{{start}, start};
  double height = 0;
  double top = 0;
  const auto ticks = static_cast<int>(longest_jump_seconds * tick_rate);
  for (int tick = 0; tick < ticks && !jump.lands && height > -deepest_fall * character.height; ++tick) {
    body.up = context.up_at(body.position);
    const Input input{.move = leveled(body.forward, body.up), .jump = true};
    const StepResult result = step(world, character, body, input, 1 / tick_rate, scratch);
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
