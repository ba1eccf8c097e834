#include "editor/scene/scene_nodes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "level/files.hpp"
#include "viewer/scene/hit_shapes.hpp"

namespace surefoot::editor {
namespace {

/// In body heights.
constexpr double broken_box_side = 0.5;
/// A renderable with more triangles is not rebuilt until the drag ends.
constexpr std::size_t max_live_triangles = 4000;
constexpr double cost_of_triangle = 0.7;
constexpr double cost_of_batching = 5;

Result<std::vector<Shape>> arc_shape(const ArcShape& arc) {
  // An arc with no thickness must still be pickable.
  const double least = arc.tunnel_radius / 100;
  const viewer::MeshGeometry piece =
      viewer::arc_geometry({arc.tunnel_radius, arc.span, std::max(arc.tube, least), std::max(arc.clearance, least)});
  std::vector<Vec3> vertices;
  vertices.reserve(piece.vertices.size());
  for (const viewer::Vertex& vertex : piece.vertices) vertices.push_back(viewer::vector_of(vertex.position));
  std::vector<IndexedTriangle> triangles;
  for (std::size_t i = 0; i < piece.indices.size(); i += 3) {
    triangles.push_back({piece.indices[i], piece.indices[i + 1], piece.indices[i + 2]});
  }
  const Result<Mesh> mesh = Mesh::build(vertices, triangles);
  if (!mesh) return mesh.error();
  return std::vector<Shape>{*mesh};
}

}  // namespace

void SceneNodes::sync(const EditorDocument& document, std::span<const std::filesystem::path> changed_files) {
  const Level& level = document.level();
  const std::span<const Revisions> revisions = document.object_revisions();
  const bool was_empty = world_.size() == 0;
  sync_scale(level);
  if (!changed_files.empty()) reload_files(level, changed_files);
  if (!std::ranges::equal(revisions, revisions_, {}, &Revisions::uid, &Revisions::uid)) sync_order(revisions);
  for (std::size_t i = 0; i < revisions.size(); ++i) {
    if (revisions[i] != revisions_[i]) update_node(*nodes_[i], revisions[i], level);
  }
  shape_terrains(level);
  if (was_empty) world_.optimize();
  if (const auto dabbed = scatter_.sync(document, *mesh_cache_)) brushed_ = dabbed;
}

void SceneNodes::sync_scale(const Level& level) {
  const double height = player_height(level);
  const LevelUp up = level.up.value_or(FixedUp{});
  if (mesh_cache_ && height == body_height() && up == up_) return;
  up_ = up;
  mesh_cache_.emplace(level, height);
  scatter_.set_scale(up, height);
  for (const auto& node : nodes_) {
    node->is_renderable_stale = true;
    if (!node->load_error.empty()) revisions_[node->index].content = 0;
  }
}

void SceneNodes::reload_files(const Level& level, std::span<const std::filesystem::path> files) {
  std::set<std::filesystem::path> identities;
  for (const std::filesystem::path& file : files) {
    shape_factory_.forget(file);
    mesh_cache_->forget(file);
    identities.insert(level::canonical_path(file));
  }
  std::map<std::filesystem::path, bool> answers;
  const auto uses_changed_file = [&](const auto& record) {
    return std::ranges::any_of(level::files_used_by(record, level), [&](const std::filesystem::path& file) {
      const auto [answer, is_new] = answers.try_emplace(file);
      if (is_new) answer->second = identities.contains(level::canonical_path(file));
      return answer->second;
    });
  };
  last_removed_terrain_.reset();
  for (const auto& node : nodes_) {
    if (!uses_changed_file(node->object)) continue;
    revisions_[node->index].content = 0;
    node->replay.reset();
  }
  scatter_.drop_if(uses_changed_file);
}

void SceneNodes::sync_order(std::span<const Revisions> revisions) {
  std::vector<std::unique_ptr<SceneNode>> old = std::exchange(nodes_, {});
  const std::vector<Revisions> old_revisions = std::exchange(revisions_, {});
  const std::vector<Bounds> old_bounds = std::exchange(bounds_, {});
  std::vector<std::pair<std::uint64_t, std::size_t>> places;
  places.reserve(old.size());
  for (const Revisions& one : old_revisions) places.emplace_back(one.uid, places.size());
  std::stable_sort(places.begin(), places.end());
  for (const Revisions& one : revisions) {
    const auto place = std::lower_bound(places.begin(), places.end(), std::pair(one.uid, std::size_t{0}));
    const bool is_known = place != places.end() && place->first == one.uid;
    nodes_.push_back(is_known ? std::move(old[place->second]) : std::make_unique<SceneNode>());
    revisions_.push_back(is_known ? old_revisions[place->second] : Revisions{one.uid});
    bounds_.push_back(is_known ? old_bounds[place->second] : Bounds{});
    nodes_.back()->uid = one.uid;
    nodes_.back()->index = nodes_.size() - 1;
  }
  for (std::unique_ptr<SceneNode>& gone : old) {
    if (!gone) continue;
    make_dynamic(*gone);
    remove_from_world(*gone);
    if (gone->replay) last_removed_terrain_ = std::move(gone);
  }
}

void SceneNodes::update_node(SceneNode& node, const Revisions& revisions, const Level& level) {
  const Revisions old = std::exchange(revisions_[node.index], revisions);
  const LevelObject& object = level.objects[node.index];
  const bool is_updated = old.content == revisions.content && node.load_error.empty() &&
                          (old.pose == revisions.pose || move_node(node, object)) &&
                          (old.brush == revisions.brush || sculpt(node, std::get<TerrainShape>(object.shape)));
  if (!is_updated) make_node(node, level);
  bounds_[node.index] = world_bounds(node);
  if (!node.solids.empty()) ++solid_revision_;
}

void SceneNodes::make_node(SceneNode& node, const Level& level) {
  make_dynamic(node);
  remove_from_world(node);
  node.object = without_terrain_data(level.objects[node.index]);
  node.pose = transform_of(node.object);
  node.shapes.clear();
  node.load_error.clear();
  if (const std::optional<Error> error = make_shapes(node, level)) mark_broken(node, *error);
  node.triggers.clear();
  if (node.load_error.empty()) node.triggers = shape_factory_.triggers_of(node.object.shape, level);
  build_renderable(node, world_, *mesh_cache_);
}

void SceneNodes::mark_broken(SceneNode& node, const Error& error) {
  make_dynamic(node);
  remove_from_world(node);
  node.replay.reset();
  node.load_error = error.message;
  node.pose.scale = {1, 1, 1};
  const double side = broken_box_side * body_height();
  node.shapes = {Box{splat(side), {0, side / 2, 0}}};
}

std::optional<Error> SceneNodes::make_shapes(SceneNode& node, const Level& level) {
  const LevelShape& level_shape = level.objects[node.index].shape;
  if (const auto* terrain = std::get_if<TerrainShape>(&level_shape)) {
    if (auto error = make_terrain(node, *terrain, level)) return error;
  } else {
    node.replay.reset();
    const auto* arc = std::get_if<ArcShape>(&level_shape);
    auto shapes = arc != nullptr ? arc_shape(*arc) : shape_factory_.build(level_shape, level);
    if (!shapes) return shapes.error();
    node.shapes = std::move(*shapes);
  }
  if (const Volume kind = volume_of(role_of(node.object)); kind != Volume::none) {
    const Result<ObjectId> id = world_.add_volume(kind, std::get<Box>(node.shapes.front()), node.pose, {all_layers});
    if (!id) return id.error();
    node.volume = *id;
  }
  if (role_of(node.object) != Role::solid) return std::nullopt;
  for (const Shape& shape : node.shapes) {
    const Result<ObjectId> id = world_.add(shape, node.pose, level::options_of(node.object, node.uid));
    if (!id) return id.error();
    node.solids.push_back(*id);
  }
  return std::nullopt;
}

std::optional<Error> SceneNodes::make_terrain(SceneNode& node, const TerrainShape& shape, const Level& level) {
  if (!node.replay && last_removed_terrain_ && last_removed_terrain_->replay->has_base_of(shape)) {
    node.replay = std::move(last_removed_terrain_->replay);
    node.tiles = std::move(last_removed_terrain_->tiles);
    last_removed_terrain_.reset();
    // Its tiles show lanes that may have changed since.
    if (!level.lanes.empty() || !shaper_.curves().empty())
      shaper_.invalidate(node.uid, {node.replay->terrain().cells()});
  }
  const bool has_base = node.replay && node.replay->has_base_of(shape);
  if (!has_base) {
    Result<TerrainReplay> made = TerrainReplay::make(shape, level);
    if (!made) return made.error();
    node.replay = std::make_unique<TerrainReplay>(std::move(made).value());
  }
  const auto changed = node.replay->sync(shape.strokes);
  if (!changed) return changed.error();
  const Terrain& terrain = node.replay->terrain();
  node.shapes = {terrain};
  if (node.tiles && node.tiles->grid() != terrain.grid()) node.tiles.reset();
  shaper_.invalidate(node.uid, has_base ? *changed : std::vector{terrain.cells()});
  return std::nullopt;
}

bool SceneNodes::move_node(SceneNode& node, const LevelObject& object) {
  make_dynamic(node);
  const Transform pose = transform_of(object);
  for (const ObjectId solid : node.solids) {
    if (world_.set_transform(solid, pose)) return false;
  }
  if (node.volume && world_.set_transform(*node.volume, pose)) return false;
  // Colors depend on slope, which changes with rotation, and with position too if up is not fixed.
  const bool has_own_up = !std::holds_alternative<FixedUp>(up_);
  node.is_renderable_stale |= pose.scale != node.pose.scale || pose.rotation != node.pose.rotation || has_own_up;
  node.pose = pose;
  set_pose(node.object, {node.index, object.position, object.rotation, object.scale});
  if (node.tiles) node.tiles->place(placement_of(node));
  if (node.replay) shaper_.invalidate(node.uid, {});
  return true;
}

bool SceneNodes::sculpt(SceneNode& node, const TerrainShape& shape) {
  const auto changed = node.replay->sync(shape.strokes);
  if (!changed) {
    node.replay.reset();
    return false;
  }
  if (!shape.strokes.empty()) brushed_ = transform_point(node.pose, shape.strokes.back().position);
  shaper_.invalidate(node.uid, *changed);
  return true;
}

void SceneNodes::shape_terrains(const Level& level) {
  if (shaper_.sync_lanes(level)) {
    scatter_.set_lanes(shaper_.curves());
    // A terrain that a lane broke may be whole again.
    for (const auto& node : nodes_) {
      if (!node->load_error.empty() && std::holds_alternative<TerrainShape>(node->object.shape))
        make_node(*node, level);
    }
  }
  for (const auto& [object, terrain, changed] : shaper_.sync(level, nodes_)) {
    SceneNode& node = *nodes_[object];
    if (const auto error = terrain ? set_terrain(node, *terrain, changed) : terrain.error()) {
      mark_broken(node, *error);
      build_renderable(node, world_, *mesh_cache_);
    }
    bounds_[object] = world_bounds(node);
    ++solid_revision_;
  }
}

std::optional<Error> SceneNodes::set_terrain(SceneNode& node, const Terrain& terrain,
                                             const std::vector<CellRange>& changed) {
  if (auto error = world_.set_shape(node.solids[0], terrain)) return error;
  node.shapes = {terrain};
  if (node.tiles) node.tiles->sculpt(terrain, changed);
  if (node.tiles && !terrain.is_flat()) {
    update_local_bounds(node);
  } else {
    refresh_renderable(node);
  }
  scatter_.sculpt(node.uid, terrain, changed);
  return std::nullopt;
}

void SceneNodes::remove_from_world(SceneNode& node) {
  if (!node.solids.empty()) ++solid_revision_;
  for (const ObjectId solid : std::exchange(node.solids, {})) world_.remove(solid);
  if (const auto volume = std::exchange(node.volume, {})) world_.remove(*volume);
}

void SceneNodes::make_dynamic(SceneNode& node) {
  if (!std::exchange(node.is_static, false)) return;
  batches_.remove(node.uid);
  scatter_.remove_solid(node.uid);
}

void SceneNodes::make_static(SceneNode& node) {
  node.is_static = true;
  add_to_batches(node);
  if (!node.solids.empty()) scatter_.add_solid(node.uid, node.object, world_, node.solids);
}

void SceneNodes::add_to_batches(const SceneNode& node) {
  if (!node.renderable.is_static) return;
  const viewer::Placement placement = placement_of(node);
  viewer::BatchList batches;
  for (const auto& mesh : node.renderable.mesh_set.meshes) batches.push_back(viewer::batch_of(mesh, {&placement, 1}));
  batches_.add(node.uid, std::move(batches), viewer::batch_cell_of(bounds_[node.index], body_height()));
}

void SceneNodes::refresh_renderable(SceneNode& node) {
  build_renderable(node, world_, *mesh_cache_);
  bounds_[node.index] = world_bounds(node);
  if (!node.is_static) return;
  batches_.remove(node.uid);
  add_to_batches(node);
}

bool SceneNodes::finish_node(SceneNode& node, FrameBudget& budget) {
  if (budget.is_spent()) return false;
  if (node.is_renderable_stale) {
    const std::size_t triangles = triangles_in(node.renderable.mesh_set.meshes);
    if (budget.is_in_transaction && triangles > max_live_triangles) return false;
    refresh_renderable(node);
    budget.left -= cost_of_batching + cost_of_triangle * static_cast<double>(triangles);
  }
  if (node.is_static || budget.is_in_transaction) return node.is_static;
  make_static(node);
  budget.left -= cost_of_batching;
  return true;
}

bool SceneNodes::rebuild(FrameBudget budget) {
  if (!mesh_cache_) return true;
  budget.focus = std::exchange(brushed_, {}).value_or(budget.focus);
  bool is_up_to_date = true;
  std::vector<TerrainTiles*> terrains;
  for (const auto& node : nodes_) {
    if (node->is_renderable_stale || !node->is_static) is_up_to_date &= finish_node(*node, budget);
    if (node->tiles) terrains.push_back(node->tiles.get());
  }
  for (TerrainTiles* tiles : terrains) is_up_to_date &= tiles->rebuild(budget);
  is_up_to_date &= scatter_.rebuild(budget);
  is_up_to_date &= batches_.rebuild(budget, body_height());
  mesh_cache_->evict_unused();
  return is_up_to_date;
}

void SceneNodes::show(viewer::RenderScene& render_scene, const Visibility::UidSet& hidden) const {
  batches_.show(render_scene, hidden);
  const double mark_range =
      std::max(viewer::outline_range * body_height(), 2 * length(render_scene.view.eye - render_scene.focus));
  for (const auto& node : nodes_) {
    if (hidden.contains(node->uid)) continue;
    if (node->tiles) node->tiles->show(render_scene);
    if (node->is_static && node->renderable.is_static) continue;
    const viewer::Placement placement = placement_of(*node);
    for (const auto& mesh : node->renderable.mesh_set.meshes) render_scene.instances.push_back({mesh, placement});
    if (length(gaps_between(bounds_[node->index], {render_scene.focus, render_scene.focus})) <= mark_range) {
      add_markers(*node, render_scene.lines);
    }
  }
  const auto is_hidden_terrain = [&](const auto& node) { return node->replay && hidden.contains(node->uid); };
  if (hidden.empty() || std::ranges::none_of(nodes_, is_hidden_terrain)) scatter_.show(render_scene);
}

}  // namespace surefoot::editor
