#include "editor/scene/scene.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "editor/scene/hero.hpp"
#include "editor/scene/picking.hpp"
#include "viewer/scene/hit_shapes.hpp"
#include "viewer/scene/outlines.hpp"
#include "viewer/scene/scene_builder.hpp"

namespace surefoot::editor {
namespace {

/// About a quarter of a frame at 60 a second.
constexpr double effort_of_a_frame = 4000;
/// In body heights.
constexpr double waypoint_radius = 0.1;

}  // namespace

struct Scene::Data {
  Things things;
  Hero hero;
  viewer::Atmosphere atmosphere;
  std::vector<LevelIntent> intents;

  std::filesystem::path folder;
  std::uint64_t revision = 0;
  bool is_in_gesture = false;
  std::vector<std::filesystem::path> forgotten;
  std::uint64_t files_forgotten = 0;
  bool has_been_shown = false;
  bool is_settled = true;

  // These are made when they are asked for.
  std::optional<std::vector<ValidationError>> faults;
  std::optional<Bounds> bounds;
  viewer::TriangleOutlines triangles;

  /// The player keeps its place until the end of a gesture.
  Hero& placed_hero() {
    if (!is_in_gesture || !hero.has_place()) hero.find_place(things);
    return hero;
  }

  [[nodiscard]] const Thing* thing_of(const Item& item) const {
    const bool is_of_object = item.kind == ItemKind::object || item.kind == ItemKind::waypoint;
    return is_of_object && item.index < things.all().size() ? things.all()[item.index].get() : nullptr;
  }

  /// For a waypoint or an intent.
  [[nodiscard]] std::optional<Sphere> ball_of(const Item& item) const {
    if (item.kind == ItemKind::intent && item.index < intents.size()) {
      const LevelIntent& intent = intents[item.index];
      if (intent.position) return Sphere{*intent.position, intent.radius.value_or(0)};
    }
    const Thing* thing = item.kind == ItemKind::waypoint ? thing_of(item) : nullptr;
    const PathMotion* path = thing != nullptr ? path_of(thing->object) : nullptr;
    if (path == nullptr || item.part >= path->waypoints.size()) return std::nullopt;
    return Sphere{thing->pose.position + path->waypoints[item.part].offset, waypoint_radius * things.body_height()};
  }

  void catch_up(double effort, const Vec3& place) {
    if (is_settled) return;
    is_settled = things.catch_up({effort, place, is_in_gesture});
    if (is_settled) faults.reset();
  }

  [[nodiscard]] std::vector<ValidationError> find_faults() {
    std::vector<ValidationError> found;
    for (const auto& thing : things.all()) {
      const Item item{ItemKind::object, thing->index};
      if (!thing->fault.empty()) found.push_back({item, thing->fault});
      for (const std::string& warning : thing->costume.drawing.warnings) found.push_back({item, warning});
    }
    for (std::size_t i = 0; i < things.meadow().size(); ++i) {
      for (const std::string& warning : things.meadow().patch(i).warnings()) {
        found.push_back({{ItemKind::scatter, i}, warning});
      }
    }
    if (placed_hero().is_homeless()) {
      found.push_back({{ItemKind::player}, "found no ground with room to stand on, so the player needs a position"});
    }
    return found;
  }
};

Scene::Scene() : data_(std::make_unique<Data>()) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

void Scene::follow(const Document& document) {
  Data& data = *data_;
  if (std::exchange(data.is_in_gesture, document.is_in_gesture()) != data.is_in_gesture) data.faults.reset();
  if (data.revision == document.revision() && data.forgotten.empty()) return;
  const Level& level = document.level();
  if (std::exchange(data.folder, level.file.parent_path()) != data.folder) {
    data.things = {};
    data.hero = {};
    data.has_been_shown = false;
  }
  if (!data.forgotten.empty()) data.triangles = {};
  data.things.follow(document, std::exchange(data.forgotten, {}));
  data.hero.follow(level);
  data.atmosphere = viewer::atmosphere_of(level, data.things.body_height());
  data.intents = level.intended;
  data.revision = document.revision();
  data.is_settled = false;
  data.faults.reset();
  data.bounds.reset();
}

void Scene::forget_file(const std::filesystem::path& file) {
  data_->forgotten.push_back(file);
  ++data_->files_forgotten;
}

std::uint64_t Scene::files_forgotten() const { return data_->files_forgotten; }

const World& Scene::world() const { return data_->things.world(); }

const Terrain* Scene::terrain_of(std::size_t object) const {
  const Thing* thing = data_->thing_of({ItemKind::object, object});
  return thing != nullptr && thing->sculpture ? &thing->sculpture->terrain() : nullptr;
}

Bounds Scene::bounds() const {
  if (!data_->bounds) {
    Bounds all;
    for (const Bounds& one : data_->things.bounds()) all = {lesser(all.low, one.low), greater(all.high, one.high)};
    data_->bounds = all;
  }
  return merged(*data_->bounds, bounds_of({ItemKind::player}));
}

Bounds Scene::bounds_of(const Item& item) const {
  if (item.kind == ItemKind::player) return surefoot::bounds_of(data_->placed_hero().body());
  if (item.kind == ItemKind::object && data_->thing_of(item) != nullptr) return data_->things.bounds()[item.index];
  if (const std::optional<Sphere> ball = data_->ball_of(item)) return surefoot::bounds_of(*ball);
  Bounds bounds;
  if (item.kind != ItemKind::scatter || item.index >= data_->things.meadow().size()) return bounds;
  for (const LevelDab& dab : data_->things.meadow().patch(item.index).scatter().dabs) {
    if (!dab.erase.value_or(false)) bounds = merged(bounds, viewer::bounds_of(dab));
  }
  return bounds;
}

Vec3 Scene::spawn() const { return data_->placed_hero().feet(); }
double Scene::spawn_facing() const { return data_->placed_hero().facing(); }

std::optional<Pick> Scene::pick(const Vec3& origin, const Vec3& direction) const {
  const Capsule body = data_->placed_hero().body();
  const double reach = length(body.a - origin) + 2 * data_->things.body_height();
  const std::optional<Hit> hero = cast_ray(origin, direction * reach, body);
  std::vector<const Thing*> passed;
  const auto first = [&] {
    const auto is_new = [&](const Thing& thing) { return std::ranges::find(passed, &thing) == passed.end(); };
    const std::optional<Pick> found = first_along(data_->things, origin, direction, true, is_new);
    if (!hero || hero->fraction == 0 || (found && found->distance < hero->fraction * reach)) return found;
    return std::optional(Pick{{ItemKind::player}, hero->point, hero->normal, hero->fraction * reach});
  };
  // What stands in a region that is seen through could not be picked at all if the region always came first.
  std::optional<Pick> best = first();
  while (best) {
    const Thing* region = data_->thing_of(best->item);
    if (region == nullptr || region->costume.tint.a == 1) break;
    passed.push_back(region);
    const std::optional<Pick> next = first();
    if (!next) break;
    const Bounds outer = bounds_of(best->item);
    const Bounds inner = bounds_of(next->item);
    const bool is_smaller = length(half_size_of(inner)) < length(half_size_of(outer)) / 2;
    if (!is_smaller || !contains(outer, {next->point, next->point})) break;
    best = next;
  }
  return best;
}

std::optional<Pick> Scene::pick_solid(const Vec3& origin, const Vec3& direction,
                                      const std::function<bool(std::size_t object)>& counts) const {
  return first_along(data_->things, origin, direction, false,
                     [&](const Thing& thing) { return !thing.solids.empty() && (!counts || counts(thing.index)); });
}

std::vector<Item> Scene::items_in(const Region& region) const {
  std::vector<Item> items;
  const Things& things = data_->things;
  for (std::size_t i = 0; i < things.all().size(); ++i) {
    if (lies_in(*things.all()[i], things.bounds()[i], region)) items.push_back({ItemKind::object, i});
  }
  if (lies_in(data_->placed_hero().body(), region)) items.push_back({ItemKind::player});
  return items;
}

void Scene::show(viewer::RenderScene& picture) const {
  Data& data = *data_;
  if (data.revision == 0) return;
  data.catch_up(std::exchange(data.has_been_shown, true) ? effort_of_a_frame : infinity, picture.focus);
  picture.atmosphere = data.atmosphere;
  data.things.show(picture);
  data.placed_hero().show(data.things, picture);
}

bool Scene::is_settled() const { return data_->is_settled; }

void Scene::settle() { data_->catch_up(infinity, {}); }

void Scene::show_hit_shapes(viewer::RenderScene& picture) const {
  const Things& things = data_->things;
  const double height = things.body_height();
  for (std::size_t i = 0; i < things.all().size(); ++i) {
    const double distance = length(gaps_between(things.bounds()[i], {picture.focus, picture.focus}));
    if (distance > viewer::outline_range * height) continue;
    const Thing& thing = *things.all()[i];
    if (!thing.fault.empty() || viewer::is_sheet(thing.object.shape)) continue;
    const Bounds drawn =
        thing.drawn_box.empty() ? Bounds{} : viewer::placed(thing.drawn_box, {.scale = thing.pose.scale});
    viewer::HitOutline(thing.object, drawn).show(thing.pose, picture.focus, height, picture.lines);
  }
  const auto pose_of = [](const Object& object) { return object.transform; };
  data_->triangles.show(things.world(), pose_of, picture.focus, height, picture.lines);
  data_->placed_hero().add_hit_shape(picture.lines);
}

void Scene::show_outline(const Item& item, const viewer::Color& color, viewer::RenderScene& picture) const {
  const Thing* thing = data_->thing_of(item);
  if (item.kind == ItemKind::player) data_->placed_hero().add_outline(color, picture.lines);
  if (item.kind == ItemKind::object && thing != nullptr) add_outline(*thing, color, picture.lines);
  const std::optional<Sphere> ball = data_->ball_of(item);
  if (!ball) return;
  viewer::add_outline(SphereShape{ball->radius}, {ball->center}, color, picture.lines);
  // Where the object will be.
  if (thing != nullptr) {
    add_box_outline(own_bounds(*thing), {ball->center, thing->pose.rotation, thing->pose.scale}, color, picture.lines);
  }
}

const std::vector<Scene::ValidationError>& Scene::faults() const {
  if (!data_->faults) data_->faults = data_->find_faults();
  return *data_->faults;
}

}  // namespace surefoot::editor
