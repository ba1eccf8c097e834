#include "editor/scene/scene.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "editor/scene/picking.hpp"
#include "editor/scene/trigger_outlines.hpp"
#include "level/shapes.hpp"
#include "viewer/scene/outlines.hpp"
#include "viewer/scene/scene_builder.hpp"

namespace surefoot::editor {
namespace {

/// In `FrameBudget`'s units. About a quarter of a frame at 60 frames a second.
constexpr double budget_per_frame = 4000;
/// In body heights.
constexpr double waypoint_radius = 0.1;

}  // namespace

// The spawn search is not repeated during a transaction, so the player stays put until the drag ends.
PlayerStart& EditorScene::placed_start() const {
  if (!is_in_transaction_ || !player_start_.has_spawn()) player_start_.resolve_spawn(nodes_);
  return player_start_;
}

const SceneNode* EditorScene::node_of(const Item& item) const {
  const bool is_of_object = item.kind == ItemKind::object || item.kind == ItemKind::waypoint;
  return is_of_object && item.index < nodes_.all().size() ? nodes_.all()[item.index].get() : nullptr;
}

std::optional<Sphere> EditorScene::marker_sphere_of(const Item& item) const {
  if (item.kind == ItemKind::intent && item.index < intents_.size()) {
    const LevelIntent& intent = intents_[item.index];
    if (intent.position) return Sphere{*intent.position, intent.radius.value_or(0)};
  }
  const SceneNode* node = item.kind == ItemKind::waypoint ? node_of(item) : nullptr;
  const PathMotion* path = node != nullptr ? path_of(node->object) : nullptr;
  if (path == nullptr || item.waypoint >= path->waypoints.size()) return std::nullopt;
  return Sphere{node->pose.position + path->waypoints[item.waypoint].offset, waypoint_radius * nodes_.body_height()};
}

void EditorScene::rebuild(double budget, const Vec3& focus) {
  if (is_up_to_date_) return;
  is_up_to_date_ = nodes_.rebuild({budget, focus, is_in_transaction_});
  if (is_up_to_date_) issues_.reset();
}

void EditorScene::sync(const EditorDocument& document) {
  if (is_in_transaction_ != document.is_in_transaction()) issues_.reset();
  is_in_transaction_ = document.is_in_transaction();
  if (revision_ == document.revision() && changed_files_.empty()) return;
  const Level& level = document.level();
  if (std::exchange(folder_, level.file.parent_path()) != folder_) {
    nodes_ = {};
    player_start_ = {};
    has_been_shown_ = false;
  }
  nodes_.sync(document, std::exchange(changed_files_, {}));
  player_start_.sync(level);
  atmosphere_ = viewer::atmosphere_of(level, nodes_.body_height());
  intents_ = level.intended;
  revision_ = document.revision();
  is_up_to_date_ = false;
  issues_.reset();
  bounds_.reset();
}

void EditorScene::reload_file(const std::filesystem::path& file) {
  changed_files_.push_back(file);
  ++reload_count_;
}

const Terrain* EditorScene::terrain_of(std::size_t object) const {
  const SceneNode* node = node_of({ItemKind::object, object});
  return node != nullptr && node->replay ? std::get_if<Terrain>(&node->shapes.front()) : nullptr;
}

Bounds EditorScene::bounds() const {
  if (!bounds_) {
    Bounds all;
    for (const Bounds& one : nodes_.bounds()) all = {lesser(all.low, one.low), greater(all.high, one.high)};
    bounds_ = all;
  }
  return merged(*bounds_, bounds_of({ItemKind::player}));
}

Bounds EditorScene::bounds_of(const Item& item) const {
  if (item.kind == ItemKind::player) return surefoot::bounds_of(placed_start().body());
  if (item.kind == ItemKind::object && node_of(item) != nullptr) return nodes_.bounds()[item.index];
  if (item.kind == ItemKind::lane && item.index < nodes_.lanes().size()) return nodes_.lanes()[item.index].bounds();
  if (const std::optional<Sphere> ball = marker_sphere_of(item)) return surefoot::bounds_of(*ball);
  Bounds bounds;
  if (item.kind != ItemKind::scatter || item.index >= nodes_.scatter_cache().size()) return bounds;
  for (const LevelDab& dab : nodes_.scatter_cache().patch(item.index).scatter().dabs) {
    if (!dab.erase.value_or(false)) bounds = merged(bounds, viewer::bounds_of(dab));
  }
  return bounds;
}

std::optional<PickHit> EditorScene::pick(const Vec3& origin, const Vec3& direction) const {
  const Capsule body = placed_start().body();
  const double reach = length(body.a - origin) + 2 * nodes_.body_height();
  const std::optional<Hit> player_start = cast_ray(origin, direction * reach, body);
  std::vector<const SceneNode*> passed;
  const auto first = [&] {
    const auto is_new = [&](const SceneNode& node) {
      return is_shown(node) && std::ranges::find(passed, &node) == passed.end();
    };
    const std::optional<PickHit> found = raycast_nodes(nodes_, origin, direction, true, is_new);
    if (!player_start || player_start->fraction == 0 || (found && found->distance < player_start->fraction * reach))
      return found;
    return std::optional(
        PickHit{{ItemKind::player}, player_start->point, player_start->normal, player_start->fraction * reach});
  };
  // Look behind translucent volumes, or nothing inside one could ever be picked.
  std::optional<PickHit> best = first();
  while (best) {
    const SceneNode* region = node_of(best->item);
    if (region == nullptr || region->renderable.tint.a == 1) break;
    passed.push_back(region);
    const std::optional<PickHit> next = first();
    if (!next) break;
    const Bounds outer = bounds_of(best->item);
    const Bounds inner = bounds_of(next->item);
    const bool is_smaller = length(half_size_of(inner)) < length(half_size_of(outer)) / 2;
    if (!is_smaller || !contains(outer, {next->point, next->point})) break;
    best = next;
  }
  return best;
}

std::optional<PickHit> EditorScene::pick_solid(const Vec3& origin, const Vec3& direction,
                                               const std::function<bool(std::size_t object)>& filter) const {
  return raycast_nodes(nodes_, origin, direction, false, [&](const SceneNode& node) {
    return !node.solids.empty() && is_shown(node) && (!filter || filter(node.index));
  });
}

std::vector<Item> EditorScene::items_in(const SelectionVolume& volume) const {
  std::vector<Item> items;
  for (std::size_t i = 0; i < nodes_.all().size(); ++i) {
    const SceneNode& node = *nodes_.all()[i];
    if (is_shown(node) && is_inside(node, nodes_.bounds()[i], volume)) items.push_back({ItemKind::object, i});
  }
  if (is_inside(placed_start().body(), volume)) items.push_back({ItemKind::player});
  return items;
}

void EditorScene::show(viewer::RenderScene& render_scene) {
  if (revision_ == 0) return;
  rebuild(std::exchange(has_been_shown_, true) ? budget_per_frame : infinity, render_scene.focus);
  render_scene.atmosphere = atmosphere_;
  nodes_.show(render_scene, visibility_.hidden());
  placed_start().show(nodes_, render_scene);
}

void EditorScene::show_hit_shapes(const Vec3& focus, std::vector<viewer::Line>& lines) {
  const double height = nodes_.body_height();
  for (std::size_t i = 0; i < nodes_.all().size(); ++i) {
    const double distance = length(gaps_between(nodes_.bounds()[i], {focus, focus}));
    if (distance > viewer::outline_range * height) continue;
    const SceneNode& node = *nodes_.all()[i];
    if (!is_shown(node)) continue;
    add_trigger_outlines(node, focus, height, lines);
    if (!node.load_error.empty() || level::is_mesh_like(node.object.shape)) continue;
    const Bounds drawn =
        node.drawn_box.empty() ? Bounds{} : viewer::transformed(node.drawn_box, {.scale = node.pose.scale});
    viewer::HitOutline(node.object, drawn).show(node.pose, focus, height, lines);
  }
  const auto pose_of = [](const Object& object) { return object.transform; };
  viewer::show_triangle_outlines(nodes_.world(), pose_of, focus, height, lines);
  placed_start().add_hit_shape(lines);
}

void EditorScene::show_outline(const Item& item, const viewer::Color& color, viewer::RenderScene& render_scene) const {
  const SceneNode* node = node_of(item);
  if (item.kind == ItemKind::player) placed_start().add_outline(color, render_scene.lines);
  if (item.kind == ItemKind::object && node != nullptr) add_outline(*node, color, render_scene.lines);
  const std::optional<Sphere> ball = marker_sphere_of(item);
  if (!ball) return;
  viewer::add_outline(SphereShape{ball->radius}, {ball->center}, color, render_scene.lines);
  // For a waypoint, outline the object as it will be there.
  if (node != nullptr) {
    add_box_outline(local_bounds(*node), {ball->center, node->pose.rotation, node->pose.scale}, color,
                    render_scene.lines);
  }
}

const std::vector<EditorScene::Issue>& EditorScene::issues() const {
  if (issues_) return *issues_;
  std::vector<Issue>& found = issues_.emplace();
  for (const auto& node : nodes_.all()) {
    const Item item{ItemKind::object, node->index};
    if (!node->load_error.empty()) found.push_back({item, node->load_error});
    for (const std::string& warning : node->renderable.mesh_set.warnings) found.push_back({item, warning});
  }
  for (std::size_t i = 0; i < nodes_.scatter_cache().size(); ++i) {
    for (const std::string& warning : nodes_.scatter_cache().patch(i).warnings()) {
      found.push_back({{ItemKind::scatter, i}, warning});
    }
  }
  if (placed_start().lacks_spawn()) {
    found.push_back({{ItemKind::player}, "found no ground with room to stand on, so the player needs a position"});
  }
  return found;
}

}  // namespace surefoot::editor
