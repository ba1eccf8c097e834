#include "editor/tools/character_preview.hpp"

#include <algorithm>
#include <utility>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::editor {
namespace {

constexpr double longest_jump_seconds = 6;
/// In character heights below the take-off.
constexpr double deepest_fall = 8;

/// Simulates a held jump at full speed, with the real controller at the level's tick rate. `body` must be grounded.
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

LevelShape shape_of(const CharacterSettings& character) {
  if (!character.probes) return CapsuleShape{character.radius, character.height, unit_y * (character.height / 2)};
  const ProbeSettings& box = *character.probes;
  return BoxShape{{2 * box.half_width, character.height, box.front + box.back},
                  Vec3{0, character.height / 2, (box.front - box.back) / 2}};
}

/// The label for the end of a jump, and whether the jump succeeds.
std::pair<std::string, bool> describe_landing(const ToolContext& context, const JumpArc& jump,
                                              const std::optional<Vec3>& target) {
  if (!jump.lands) return {"falls", false};
  const double body = context.character.height;
  const Vec3 up = context.up_at(jump.path.front());
  const Vec3 delta = jump.path.back() - jump.path.front();
  if (!target) return {"lands after " + format_units(length(delta - up * dot(delta, up)), body), true};
  // It is enough to pass over the target, since a jump can be cut short.
  const Vec3 ahead = across(*target - jump.path.front(), up);
  const auto gets_there = [&](const Vec3& feet) {
    return dot(feet - *target, ahead) > -context.character.radius && dot(feet - *target, up) > -body / 50;
  };
  const double spare = dot(jump.path.back() - *target, ahead);
  if (std::ranges::any_of(jump.path, gets_there)) {
    return {spare > 0 ? "gets there with " + format_units(spare, body) + " to spare" : "just gets there", true};
  }
  return {spare < 0 ? format_units(-spare, body) + " short" : "too low", false};
}

}  // namespace

void CharacterPreview::stand(const ToolContext& context, const Vec3& place, const Vec3& heading) {
  const std::tuple wanted{context.document.revision(), place, heading};
  if (std::exchange(cache_key_, wanted) == wanted) return;
  const Vec3 up = context.up_at(place);
  const double facing = facing_of({.up = up, .forward = leveled(heading, up)});
  body_ = surefoot::place(context.scene.world(), context.character, place, up, facing);
  failure_ = nullptr;
  if (!body_.grounded) failure_ = "no footing";
  if (body_.stuck) failure_ = "no room";
  jump_.reset();
  instances_.clear();
}

void CharacterPreview::show_avatar(const ToolContext& context, ToolOverlay& overlay) {
  if (overlay.is_for_labels) return;
  if (instances_.empty()) {
    const LevelCharacter character = player_character(context.level());
    if (std::exchange(character_, character) != character) avatar_ = viewer::Avatar(character);
    // Long enough for the avatar's animation to turn round and come to rest.
    constexpr double seconds = 4;
    const PlayerPose pose{body_.position, body_.up, body_.forward, context.character.height, body_.ground.foot_drop};
    viewer::RenderScene own;
    avatar_.show(context.scene.world(), {pose, context.character.height}, seconds,
                 failure_ != nullptr ? viewer::Color{1, 0.25F, 0.2F} : viewer::Color{}, own);
    instances_ = std::move(own.instances);
  }
  std::vector<viewer::MeshInstance>& instances = overlay.render_scene.instances;
  instances.insert(instances.end(), instances_.begin(), instances_.end());
}

void CharacterPreview::show_dimensions(const ToolContext& context, ToolOverlay& overlay) const {
  const CharacterSettings& character = context.character;
  const Vec3& up = body_.up;
  const Transform pose{body_.position, rotation_of({cross(up, body_.forward), up, body_.forward})};
  viewer::add_outline(shape_of(character), pose, faded(failure_ != nullptr ? colors::bad : colors::plain, 0.5F),
                      overlay.render_scene.lines);
  // The ring is wider than the body, so it cuts into a kerb that is too high and clears one that can be climbed.
  const Vec3 step = body_.position + up * (character.step_height - body_.ground.foot_drop);
  overlay.ring(step, up, character.radius + character.height / 6, colors::path);
  const std::string sizes = format_units(character.height, character.height) + ", steps " +
                            format_units(character.step_height, character.height);
  overlay.label(body_.position + up * character.height, failure_ != nullptr ? failure_ : sizes);
}

void CharacterPreview::show_jump(const ToolContext& context, const std::optional<Vec3>& target, ToolOverlay& overlay) {
  if (failure_ != nullptr) {
    if (target) overlay.label(body_.position, std::string(failure_) + " to jump from");
    return;
  }
  if (!jump_) jump_ = running_jump(context, body_);
  const auto [text, is_good] = describe_landing(context, *jump_, target);
  const viewer::Color color = is_good ? colors::good : colors::bad;
  const Vec3& end = jump_->path.back();
  overlay.depth_line(jump_->path, color);
  const double rise = dot(jump_->apex - body_.position, body_.up);
  overlay.depth_line(jump_->apex, jump_->apex - body_.up * rise, faded(color, 0.4F));
  overlay.label(jump_->apex, format_units(rise, context.character.height) + " high");
  if (jump_->lands) overlay.ring(end, context.up_at(end), context.character.radius, color);
  overlay.label(jump_->lands ? end : jump_->path[jump_->path.size() / 2], text, 2);
}

}  // namespace surefoot::editor
