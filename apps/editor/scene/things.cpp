#include "editor/scene/things.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/linear.hpp"
#include "level/files.hpp"
#include "viewer/scene/hit_shapes.hpp"

namespace surefoot::editor {
namespace {

/// In body heights.
constexpr double broken_box_side = 0.5;
/// With more triangles, a costume is not made anew in every frame of a drag.
constexpr std::size_t most_quickly_dressed = 4000;
constexpr double effort_of_a_dressed_triangle = 0.7;
constexpr double effort_of_putting_down = 5;

Result<Shape> arc_shape(const ArcShape& arc) {
  // Even one with no thickness can be pointed at.
  const double least = arc.tunnel_radius / 100;
  const viewer::Piece piece =
      viewer::arc_piece({arc.tunnel_radius, arc.span, std::max(arc.tube, least), std::max(arc.clearance, least)});
  std::vector<Vec3> vertices;
  vertices.reserve(piece.vertices.size());
  for (const viewer::Vertex& vertex : piece.vertices) vertices.push_back(viewer::vector_of(vertex.position));
  std::vector<IndexedTriangle> triangles;
  for (std::size_t i = 0; i < piece.indices.size(); i += 3) {
    triangles.push_back({piece.indices[i], piece.indices[i + 1], piece.indices[i + 2]});
  }
  const Result<Mesh> mesh = Mesh::build(vertices, triangles);
  if (!mesh) return mesh.error();
  return Shape(*mesh);
}

bool is_same(const Stamps& a, const Stamps& b) {
  return a.content == b.content && a.pose == b.pose && a.brushwork == b.brushwork;
}

}  // namespace

void Things::follow(const Document& document, std::span<const std::filesystem::path> forgotten) {
  const Level& level = document.level();
  const std::span<const Stamps> stamps = document.object_stamps();
  const bool was_empty = world_.size() == 0;
  follow_scale(level);
  if (!forgotten.empty()) forget(level, forgotten);
  const auto is_one = [](const Stamps& a, const Stamps& b) { return a.identity == b.identity; };
  if (!std::equal(stamps.begin(), stamps.end(), stamps_.begin(), stamps_.end(), is_one)) rearrange(stamps);
  for (std::size_t i = 0; i < stamps.size(); ++i) {
    if (!is_same(stamps[i], stamps_[i])) update(*things_[i], stamps[i], level);
  }
  if (was_empty) world_.optimize();
  if (const auto dabbed = meadow_.follow(document, *mesh_cache_)) brushed_ = dabbed;
}

void Things::follow_scale(const Level& level) {
  const double height = settings_of(player_character(level)).height;
  const LevelUp up = level.up.value_or(FixedUp{});
  if (mesh_cache_ && height == body_height() && up == up_) return;
  up_ = up;
  mesh_cache_.emplace(level, height);
  meadow_.set_scale(up, height);
  for (const auto& thing : things_) {
    thing->needs_dressing = true;
    if (!thing->fault.empty()) stamps_[thing->index].content = 0;
  }
}

void Things::forget(const Level& level, std::span<const std::filesystem::path> files) {
  std::set<std::filesystem::path> identities;
  for (const std::filesystem::path& file : files) {
    maker_.forget(file);
    mesh_cache_->forget(file);
    identities.insert(level::identity_of(file));
  }
  std::map<std::filesystem::path, bool> answers;
  const auto names_one = [&](const auto& record) {
    return std::ranges::any_of(level::files_named_by(record, level), [&](const std::filesystem::path& file) {
      const auto [answer, is_new] = answers.try_emplace(file);
      if (is_new) answer->second = identities.contains(level::identity_of(file));
      return answer->second;
    });
  };
  spare_.reset();
  for (const auto& thing : things_) {
    if (!names_one(thing->object)) continue;
    stamps_[thing->index].content = 0;
    thing->sculpture.reset();
  }
  meadow_.drop_if(names_one);
}

void Things::rearrange(std::span<const Stamps> stamps) {
  std::vector<std::unique_ptr<Thing>> old = std::exchange(things_, {});
  const std::vector<Stamps> old_stamps = std::exchange(stamps_, {});
  const std::vector<Bounds> old_bounds = std::exchange(bounds_, {});
  std::vector<std::pair<std::uint64_t, std::size_t>> places;
  places.reserve(old.size());
  for (const Stamps& one : old_stamps) places.emplace_back(one.identity, places.size());
  std::stable_sort(places.begin(), places.end());
  for (const Stamps& one : stamps) {
    const auto place = std::lower_bound(places.begin(), places.end(), std::pair(one.identity, std::size_t{0}));
    const bool is_known = place != places.end() && place->first == one.identity;
    things_.push_back(is_known ? std::move(old[place->second]) : std::make_unique<Thing>());
    stamps_.push_back(is_known ? old_stamps[place->second] : Stamps{one.identity});
    bounds_.push_back(is_known ? old_bounds[place->second] : Bounds{});
    things_.back()->identity = one.identity;
    things_.back()->index = things_.size() - 1;
  }
  for (std::unique_ptr<Thing>& gone : old) {
    if (!gone) continue;
    lift(*gone);
    remove_solids(*gone);
    if (gone->sculpture) spare_ = std::move(gone);
  }
}

void Things::update(Thing& thing, const Stamps& stamps, const Level& level) {
  const Stamps old = std::exchange(stamps_[thing.index], stamps);
  const LevelObject& object = level.objects[thing.index];
  const bool has_followed = old.content == stamps.content && thing.fault.empty() &&
                            (old.pose == stamps.pose || move(thing, object)) &&
                            (old.brushwork == stamps.brushwork || sculpt(thing, std::get<TerrainShape>(object.shape)));
  if (!has_followed) make(thing, level);
  bounds_[thing.index] = world_bounds(thing);
  if (!thing.solids.empty()) ++solid_revision_;
}

void Things::make(Thing& thing, const Level& level) {
  lift(thing);
  remove_solids(thing);
  thing.object = without_bulk(level.objects[thing.index]);
  thing.pose = transform_of(thing.object);
  thing.shapes.clear();
  thing.fault.clear();
  if (const std::optional<Error> error = make_shapes(thing, level)) {
    remove_solids(thing);
    thing.sculpture.reset();
    thing.fault = error->message;
    thing.pose.scale = {1, 1, 1};
    const double side = broken_box_side * body_height();
    thing.shapes = {Box{splat(side), {0, side / 2, 0}}};
  }
  dress(thing, world_, *mesh_cache_);
}

std::optional<Error> Things::make_shapes(Thing& thing, const Level& level) {
  const LevelShape& stated = level.objects[thing.index].shape;
  if (const auto* terrain = std::get_if<TerrainShape>(&stated)) {
    if (auto error = make_terrain(thing, *terrain, level)) return error;
  } else {
    thing.sculpture.reset();
    const auto* arc = std::get_if<ArcShape>(&stated);
    while (thing.shapes.size() < level::part_count(stated)) {
      const Result<Shape> shape = arc != nullptr ? arc_shape(*arc) : maker_.part(stated, thing.shapes.size(), level);
      if (!shape) return shape.error();
      thing.shapes.push_back(*shape);
    }
  }
  if (role_of(thing.object) != Role::solid) return std::nullopt;
  for (const Shape& shape : thing.shapes) {
    const Result<ObjectId> id = world_.add(shape, thing.pose, level::options_of(thing.object, thing.identity));
    if (!id) return id.error();
    thing.solids.push_back(*id);
  }
  return std::nullopt;
}

std::optional<Error> Things::make_terrain(Thing& thing, const TerrainShape& shape, const Level& level) {
  if (!thing.sculpture && spare_ && spare_->sculpture->has_base_of(shape)) {
    thing.sculpture = std::move(spare_->sculpture);
    thing.tiles = std::move(spare_->tiles);
    spare_.reset();
  }
  const bool has_base = thing.sculpture && thing.sculpture->has_base_of(shape);
  if (!has_base) {
    Result<Sculpture> made = Sculpture::make(shape, level);
    if (!made) return made.error();
    thing.sculpture = std::make_unique<Sculpture>(std::move(made).value());
  }
  const auto changed = thing.sculpture->follow(shape.strokes);
  if (!changed) return changed.error();
  const Terrain& terrain = thing.sculpture->terrain();
  thing.shapes = {terrain};
  if (thing.tiles && thing.tiles->grid() != terrain.grid()) thing.tiles.reset();
  if (thing.tiles) thing.tiles->sculpt(terrain, has_base ? *changed : std::vector{terrain.cells()});
  return std::nullopt;
}

bool Things::move(Thing& thing, const LevelObject& object) {
  lift(thing);
  const Transform pose = transform_of(object);
  for (const ObjectId solid : thing.solids) {
    if (world_.set_transform(solid, pose)) return false;
  }
  // Colors follow slopes.
  const bool has_own_up = !std::holds_alternative<FixedUp>(up_);
  thing.needs_dressing |= pose.scale != thing.pose.scale || pose.rotation != thing.pose.rotation || has_own_up;
  thing.pose = pose;
  thing.object.position = object.position;
  thing.object.rotation = object.rotation;
  thing.object.scale = object.scale;
  if (thing.tiles) thing.tiles->place(placement_of(thing));
  return true;
}

bool Things::sculpt(Thing& thing, const TerrainShape& shape) {
  const auto changed = thing.sculpture->follow(shape.strokes);
  const Terrain& terrain = thing.sculpture->terrain();
  if (!changed || world_.set_shape(thing.solids[0], terrain)) {
    thing.sculpture.reset();
    return false;
  }
  thing.shapes = {terrain};
  if (!shape.strokes.empty()) brushed_ = transform_point(thing.pose, shape.strokes.back().position);
  if (thing.tiles) thing.tiles->sculpt(terrain, *changed);
  if (thing.tiles && !terrain.is_flat()) {
    measure(thing);
  } else {
    redress(thing);
  }
  meadow_.sculpt(thing.identity, terrain, *changed);
  return true;
}

void Things::remove_solids(Thing& thing) {
  if (!thing.solids.empty()) ++solid_revision_;
  for (const ObjectId solid : std::exchange(thing.solids, {})) world_.remove(solid);
}

void Things::lift(Thing& thing) {
  if (!std::exchange(thing.is_down, false)) return;
  blocks_.remove(thing.identity);
  meadow_.remove_solid(thing.identity);
}

void Things::put_down(Thing& thing) {
  thing.is_down = true;
  add_to_block(thing);
  if (!thing.solids.empty()) meadow_.add_solid(thing.identity, thing.object, world_, thing.solids);
}

void Things::add_to_block(const Thing& thing) {
  if (!thing.costume.is_still) return;
  const viewer::Placement placement = placement_of(thing);
  viewer::Batches batches;
  for (const auto& mesh : thing.costume.drawing.meshes) batches.push_back(viewer::batch_of(mesh, {&placement, 1}));
  blocks_.add(thing.identity, std::move(batches), viewer::block_of(bounds_[thing.index], body_height()));
}

void Things::redress(Thing& thing) {
  dress(thing, world_, *mesh_cache_);
  bounds_[thing.index] = world_bounds(thing);
  if (!thing.is_down) return;
  blocks_.remove(thing.identity);
  add_to_block(thing);
}

bool Things::tend(Thing& thing, Effort& effort) {
  if (effort.is_spent()) return false;
  if (thing.needs_dressing) {
    const std::size_t triangles = triangles_in(thing.costume.drawing.meshes);
    if (effort.is_in_gesture && triangles > most_quickly_dressed) return false;
    redress(thing);
    effort.left -= effort_of_putting_down + effort_of_a_dressed_triangle * static_cast<double>(triangles);
  }
  if (thing.is_down || effort.is_in_gesture) return thing.is_down;
  put_down(thing);
  effort.left -= effort_of_putting_down;
  return true;
}

bool Things::catch_up(Effort effort) {
  if (!mesh_cache_) return true;
  effort.place = std::exchange(brushed_, {}).value_or(effort.place);
  bool is_settled = true;
  std::vector<Tiles*> terrains;
  for (const auto& thing : things_) {
    if (thing->needs_dressing || !thing->is_down) is_settled &= tend(*thing, effort);
    if (thing->tiles) terrains.push_back(thing->tiles.get());
  }
  for (Tiles* tiles : terrains) is_settled &= tiles->catch_up(effort);
  is_settled &= meadow_.catch_up(effort);
  is_settled &= blocks_.catch_up(effort, body_height());
  mesh_cache_->tidy();
  return is_settled;
}

void Things::show(viewer::RenderScene& picture) const {
  blocks_.show(picture);
  const double mark_range =
      std::max(viewer::outline_range * body_height(), 2 * length(picture.view.eye - picture.focus));
  for (const auto& thing : things_) {
    if (thing->tiles) thing->tiles->show(picture);
    if (thing->is_down && thing->costume.is_still) continue;
    const viewer::Placement placement = placement_of(*thing);
    for (const auto& mesh : thing->costume.drawing.meshes) picture.props.push_back({mesh, placement});
    if (length(gaps_between(bounds_[thing->index], {picture.focus, picture.focus})) <= mark_range) {
      add_marks(*thing, picture.lines);
    }
  }
  meadow_.show(picture);
}

}  // namespace surefoot::editor
