#include "editor/tools/character_preview.hpp"

#include <string>
#include <utility>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::editor {
namespace {

LevelShape shape_of(const CharacterSettings& character) {
  if (!character.has_box_body())
    return CapsuleShape{character.radius, character.height, unit_y * (character.height / 2)};
  const BoxSettings box = character.box_extents();
  return BoxShape{{2 * box.half_width, character.height, box.front + box.back},
                  Vec3{0, character.height / 2, (box.front - box.back) / 2}};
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
  gauge_.reset();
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
  if (!gauge_ || gauge_->target() != target) gauge_.emplace(context, body_, target);
  gauge_->show(context, overlay);
}

}  // namespace surefoot::editor
