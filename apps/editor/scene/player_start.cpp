#include "editor/scene/player_start.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::editor {
namespace {

/// Long enough for the avatar's animation to turn round and come to rest.
constexpr double posing_seconds = 4;

Transform transform_of(const PlayerPose& pose) {
  return {pose.position, rotation_of({cross(pose.up, pose.forward), pose.up, pose.forward})};
}

}  // namespace

void PlayerStart::sync(const Level& level) {
  player_ = level.player;
  const LevelUp up = level.up.value_or(FixedUp{});
  if (std::exchange(up_, up) != up) found_for_.reset();
  LevelCharacter character = player_character(level);
  if (!character.kill_y) character.kill_y = level.kill_y;
  if (character == character_) return;
  character_ = std::move(character);
  settings_ = settings_of(character_);
  avatar_ = viewer::Avatar(character_);
  found_for_.reset();
  instances_.clear();
}

void PlayerStart::resolve_spawn(const SceneNodes& nodes) {
  if (player_.position || found_for_ == nodes.solid_revision()) return;
  found_for_ = nodes.solid_revision();
  Bounds solids;
  for (const ObjectId id : nodes.world().objects()) {
    const Object& solid = *nodes.world().find(id);
    solids = merged(solids, bounds_of(solid.shape, solid.transform));
  }
  found_ = solids.empty() ? SpawnPoint{} : find_spawn(nodes.world(), solids, settings_, up_);
}

double PlayerStart::facing() const { return player_.facing.value_or(!player_.position && found_ ? found_->facing : 0); }

PlayerPose PlayerStart::pose() const {
  const Vec3 up = up_or_y(up_, feet());
  const Vec3 forward = upright_frame({}, up).vector_to_world({sin_degrees(facing()), 0, cos_degrees(facing())});
  return {feet(), up, forward, settings_.height};
}

Capsule PlayerStart::body() const {
  const PlayerPose at = pose();
  const double radius = std::min(settings_.radius, settings_.height / 2);
  return {at.position + at.up * radius, at.position + at.up * (settings_.height - radius), radius};
}

void PlayerStart::show(const SceneNodes& nodes, viewer::RenderScene& render_scene) {
  if (instances_.empty() || posed_ != pose() || posed_for_ != nodes.solid_revision()) {
    posed_ = pose();
    posed_for_ = nodes.solid_revision();
    viewer::RenderScene own;
    avatar_.restart();
    avatar_.show(nodes.world(), {posed_, settings_.height}, posing_seconds, {}, own);
    instances_ = std::move(own.instances);
  }
  render_scene.instances.insert(render_scene.instances.end(), instances_.begin(), instances_.end());
}

void PlayerStart::add_outline(const viewer::Color& color, std::vector<viewer::Line>& lines) const {
  const CapsuleShape shape{body().radius, settings_.height, unit_y * (settings_.height / 2)};
  viewer::add_outline(shape, transform_of(pose()), color, lines);
}

void PlayerStart::add_hit_shape(std::vector<viewer::Line>& lines) const {
  add_outline({}, lines);
  if (!character_.hit_shape) return;
  const auto add = [&](auto shape) {
    shape.center = shape.center.value_or(unit_y * (settings_.height / 2));
    viewer::add_outline(shape, transform_of(pose()), viewer::srgb(0xffa040), lines);
  };
  std::visit(add, *character_.hit_shape);
}

}  // namespace surefoot::editor
