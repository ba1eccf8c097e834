#include "editor/scene/start_keeper.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "editor/model/stored_start.hpp"

namespace surefoot::editor {
namespace {

/// In body heights. A start that is this near to the ground stands on it.
constexpr double max_ground_gap = 0.1;

}  // namespace

StartKeeper::StartKeeper(EditorDocument& document, EditorScene& scene) : document_(document), scene_(scene) {
  document_.add_hook(*this);
}

StartKeeper::~StartKeeper() { document_.remove_hook(*this); }

std::optional<SpawnPoint> StartKeeper::shown_start() const {
  if (!document_.level().player.position) {
    // With nowhere to stand, the player is shown at the origin only for want of a better place.
    const auto is_about_player = [](const EditorScene::Issue& issue) { return issue.item.kind == ItemKind::player; };
    if (scene_.world().size() == 0 || std::ranges::any_of(scene_.issues(), is_about_player)) return std::nullopt;
  }
  return SpawnPoint{scene_.spawn(), scene_.spawn_facing()};
}

std::optional<Vec3> StartKeeper::resting_place(const SceneNode& terrain, const Vec3& feet) const {
  World alone;
  if (!alone.add(terrain.shapes.front(), terrain.pose)) return std::nullopt;
  const Vec3 up = up_or_y(document_.level().up, feet);
  const double radius = settings_of(player_character(document_.level())).radius;
  const Bounds bounds = merged(bounds_of(terrain.shapes.front(), terrain.pose), feet);
  const double reach = 2 * (dot(half_size_of(bounds), absolute(up)) + radius);
  const auto hit = alone.cast(Sphere{feet + up * (radius + reach), radius}, up * (-2 * reach));
  if (!hit) return std::nullopt;
  return feet + up * (reach - 2 * reach * hit->fraction);
}

std::optional<StartKeeper::Ground> StartKeeper::terrain_under(const Vec3& feet) const {
  const double gap = max_ground_gap * player_height(document_.level());
  for (const auto& node : scene_.nodes().all()) {
    const std::optional<Vec3> rest = node->replay ? resting_place(*node, feet) : std::nullopt;
    if (rest && length(*rest - feet) <= gap) return Ground{node->uid, node->pose, *rest};
  }
  return std::nullopt;
}

void StartKeeper::before_entry() {
  scene_.sync(document_);
  stored_ = document_.level().player.position;
  shown_ = shown_start();
  ground_ = shown_ ? terrain_under(shown_->position) : std::nullopt;
}

Vec3 StartKeeper::follow_ground(const Vec3& feet) const {
  if (!ground_) return feet;
  scene_.sync(document_);
  const auto nodes = scene_.nodes().all();
  const auto node = std::ranges::find(nodes, ground_->uid, [](const auto& each) { return each->uid; });
  // A terrain that is moved leaves the start behind, as it does the objects on it.
  if (node == nodes.end() || !(*node)->replay || (*node)->pose != ground_->pose) return feet;
  const std::optional<Vec3> rest = resting_place(**node, feet);
  const double unit = player_height(document_.level()) / 1e4;
  if (!rest || length(*rest - ground_->feet) < unit) return feet;
  return rounded_sum(feet, *rest - feet, unit);
}

std::vector<Edit> StartKeeper::closing_edits() {
  const Level& level = document_.level();
  if (!shown_ || level.player.position != stored_) return {};
  LevelPlayer player = stored_ ? level.player : player_starting_at(level, *shown_);
  player.position = follow_ground(*player.position);
  return {SetPlayer{player}};
}

}  // namespace surefoot::editor
