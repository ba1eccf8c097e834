#include "editor/scene/scene.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "editor/scene/picking.hpp"
#include "editor/scene/player_start.hpp"
#include "level/shapes.hpp"
#include "viewer/scene/hit_shapes.hpp"
#include "viewer/scene/outlines.hpp"
#include "viewer/scene/scene_builder.hpp"

namespace surefoot::editor {
namespace {

/// About a quarter of a frame at 60 a second.
constexpr double cost_of_frame = 4000;
/// In body heights.
constexpr double waypoint_radius = 0.1;

}  // namespace

struct EditorScene::Data {
  SceneNodes nodes;
  PlayerStart player_start;
  viewer::Atmosphere atmosphere;
  std::vector<LevelIntent> intents;

  std::filesystem::path folder;
  std::uint64_t revision = 0;
  bool is_in_transaction = false;
  std::vector<std::filesystem::path> changed_files;
  std::uint64_t reload_count = 0;
  bool has_been_shown = false;
  bool is_up_to_date = true;

  // Computed on demand.
  std::optional<std::vector<Issue>> issues;
  std::optional<Bounds> bounds;
  viewer::TriangleOutlines triangles;

  /// The spawn search is not repeated during a transaction, so the player stays put until the drag ends.
  PlayerStart& placed_start() {
    if (!is_in_transaction || !player_start.has_spawn()) player_start.resolve_spawn(nodes);
    return player_start;
  }

  [[nodiscard]] const SceneNode* node_of(const Item& item) const {
    const bool is_of_object = item.kind == ItemKind::object || item.kind == ItemKind::waypoint;
    return is_of_object && item.index < nodes.all().size() ? nodes.all()[item.index].get() : nullptr;
  }

  /// The sphere that marks a waypoint or an intent.
  [[nodiscard]] std::optional<Sphere> marker_sphere_of(const Item& item) const {
    if (item.kind == ItemKind::intent && item.index < intents.size()) {
      const LevelIntent& intent = intents[item.index];
      if (intent.position) return Sphere{*intent.position, intent.radius.value_or(0)};
    }
    const SceneNode* node = item.kind == ItemKind::waypoint ? node_of(item) : nullptr;
    const PathMotion* path = node != nullptr ? path_of(node->object) : nullptr;
    if (path == nullptr || item.waypoint >= path->waypoints.size()) return std::nullopt;
    return Sphere{node->pose.position + path->waypoints[item.waypoint].offset, waypoint_radius * nodes.body_height()};
  }

  void rebuild(double budget, const Vec3& place) {
    if (is_up_to_date) return;
    is_up_to_date = nodes.rebuild({budget, place, is_in_transaction});
    if (is_up_to_date) issues.reset();
  }

  [[nodiscard]] std::vector<Issue> find_issues() {
    std::vector<Issue> found;
    for (const auto& node : nodes.all()) {
      const Item item{ItemKind::object, node->index};
      if (!node->load_error.empty()) found.push_back({item, node->load_error});
      for (const std::string& warning : node->renderable.mesh_set.warnings) found.push_back({item, warning});
    }
    for (std::size_t i = 0; i < nodes.scatter_cache().size(); ++i) {
      for (const std::string& warning : nodes.scatter_cache().patch(i).warnings()) {
        found.push_back({{ItemKind::scatter, i}, warning});
      }
    }
    if (placed_start().lacks_spawn()) {
      found.push_back({{ItemKind::player}, "found no ground with room to stand on, so the player needs a position"});
    }
    return found;
  }
};

EditorScene::EditorScene() : data_(std::make_unique<Data>()) {}
EditorScene::~EditorScene() = default;

void EditorScene::sync(const EditorDocument& document) {
  Data& data = *data_;
  if (std::exchange(data.is_in_transaction, document.is_in_transaction()) != data.is_in_transaction)
    data.issues.reset();
  if (data.revision == document.revision() && data.changed_files.empty()) return;
  const Level& level = document.level();
  if (std::exchange(data.folder, level.file.parent_path()) != data.folder) {
    data.nodes = {};
    data.player_start = {};
    data.has_been_shown = false;
  }
  if (!data.changed_files.empty()) data.triangles = {};
  data.nodes.sync(document, std::exchange(data.changed_files, {}));
  data.player_start.sync(level);
  data.atmosphere = viewer::atmosphere_of(level, data.nodes.body_height());
  data.intents = level.intended;
  data.revision = document.revision();
  data.is_up_to_date = false;
  data.issues.reset();
  data.bounds.reset();
}

void EditorScene::reload_file(const std::filesystem::path& file) {
  data_->changed_files.push_back(file);
  ++data_->reload_count;
}

std::uint64_t EditorScene::reload_count() const { return data_->reload_count; }

const World& EditorScene::world() const { return data_->nodes.world(); }

const Terrain* EditorScene::terrain_of(std::size_t object) const {
  const SceneNode* node = data_->node_of({ItemKind::object, object});
  return node != nullptr && node->replay ? &node->replay->terrain() : nullptr;
}

Bounds EditorScene::bounds() const {
  if (!data_->bounds) {
    Bounds all;
    for (const Bounds& one : data_->nodes.bounds()) all = {lesser(all.low, one.low), greater(all.high, one.high)};
    data_->bounds = all;
  }
  return merged(*data_->bounds, bounds_of({ItemKind::player}));
}

Bounds EditorScene::bounds_of(const Item& item) const {
  if (item.kind == ItemKind::player) return surefoot::bounds_of(data_->placed_start().body());
  if (item.kind == ItemKind::object && data_->node_of(item) != nullptr) return data_->nodes.bounds()[item.index];
  if (const std::optional<Sphere> ball = data_->marker_sphere_of(item)) return surefoot::bounds_of(*ball);
  Bounds bounds;
  if (item.kind != ItemKind::scatter || item.index >= data_->nodes.scatter_cache().size()) return bounds;
  for (const LevelDab& dab : data_->nodes.scatter_cache().patch(item.index).scatter().dabs) {
    if (!dab.erase.value_or(false)) bounds = merged(bounds, viewer::bounds_of(dab));
  }
  return bounds;
}

Vec3 EditorScene::spawn() const { return data_->placed_start().feet(); }
double EditorScene::spawn_facing() const { return data_->placed_start().facing(); }

std::optional<PickHit> EditorScene::pick(const Vec3& origin, const Vec3& direction) const {
  const Capsule body = data_->placed_start().body();
  const double reach = length(body.a - origin) + 2 * data_->nodes.body_height();
  const std::optional<Hit> player_start = cast_ray(origin, direction * reach, body);
  std::vector<const SceneNode*> passed;
  const auto first = [&] {
    const auto is_new = [&](const SceneNode& node) { return std::ranges::find(passed, &node) == passed.end(); };
    const std::optional<PickHit> found = raycast_nodes(data_->nodes, origin, direction, true, is_new);
    if (!player_start || player_start->fraction == 0 || (found && found->distance < player_start->fraction * reach))
      return found;
    return std::optional(
        PickHit{{ItemKind::player}, player_start->point, player_start->normal, player_start->fraction * reach});
  };
  // Look behind translucent volumes, or nothing inside one could ever be picked.
  std::optional<PickHit> best = first();
  while (best) {
    const SceneNode* region = data_->node_of(best->item);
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
  return raycast_nodes(data_->nodes, origin, direction, false,
                       [&](const SceneNode& node) { return !node.solids.empty() && (!filter || filter(node.index)); });
}

std::vector<Item> EditorScene::items_in(const SelectionVolume& volume) const {
  std::vector<Item> items;
  const SceneNodes& nodes = data_->nodes;
  for (std::size_t i = 0; i < nodes.all().size(); ++i) {
    if (is_inside(*nodes.all()[i], nodes.bounds()[i], volume)) items.push_back({ItemKind::object, i});
  }
  if (is_inside(data_->placed_start().body(), volume)) items.push_back({ItemKind::player});
  return items;
}

void EditorScene::show(viewer::RenderScene& render_scene) const {
  Data& data = *data_;
  if (data.revision == 0) return;
  data.rebuild(std::exchange(data.has_been_shown, true) ? cost_of_frame : infinity, render_scene.focus);
  render_scene.atmosphere = data.atmosphere;
  data.nodes.show(render_scene);
  data.placed_start().show(data.nodes, render_scene);
}

bool EditorScene::is_up_to_date() const { return data_->is_up_to_date; }

void EditorScene::finish_rebuild() { data_->rebuild(infinity, {}); }

void EditorScene::show_hit_shapes(viewer::RenderScene& render_scene) const {
  const SceneNodes& nodes = data_->nodes;
  const double height = nodes.body_height();
  for (std::size_t i = 0; i < nodes.all().size(); ++i) {
    const double distance = length(gaps_between(nodes.bounds()[i], {render_scene.focus, render_scene.focus}));
    if (distance > viewer::outline_range * height) continue;
    const SceneNode& node = *nodes.all()[i];
    if (!node.load_error.empty() || level::is_mesh_like(node.object.shape)) continue;
    const Bounds drawn =
        node.drawn_box.empty() ? Bounds{} : viewer::transformed(node.drawn_box, {.scale = node.pose.scale});
    viewer::HitOutline(node.object, drawn).show(node.pose, render_scene.focus, height, render_scene.lines);
  }
  const auto pose_of = [](const Object& object) { return object.transform; };
  data_->triangles.show(nodes.world(), pose_of, render_scene.focus, height, render_scene.lines);
  data_->placed_start().add_hit_shape(render_scene.lines);
}

void EditorScene::show_outline(const Item& item, const viewer::Color& color, viewer::RenderScene& render_scene) const {
  const SceneNode* node = data_->node_of(item);
  if (item.kind == ItemKind::player) data_->placed_start().add_outline(color, render_scene.lines);
  if (item.kind == ItemKind::object && node != nullptr) add_outline(*node, color, render_scene.lines);
  const std::optional<Sphere> ball = data_->marker_sphere_of(item);
  if (!ball) return;
  viewer::add_outline(SphereShape{ball->radius}, {ball->center}, color, render_scene.lines);
  // For a waypoint, outline the object as it will be there.
  if (node != nullptr) {
    add_box_outline(local_bounds(*node), {ball->center, node->pose.rotation, node->pose.scale}, color,
                    render_scene.lines);
  }
}

const std::vector<EditorScene::Issue>& EditorScene::issues() const {
  if (!data_->issues) data_->issues = data_->find_issues();
  return *data_->issues;
}

}  // namespace surefoot::editor
