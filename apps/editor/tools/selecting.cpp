#include "editor/tools/selecting.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/linear.hpp"
#include "editor/tools/overlay.hpp"
#include "viewer/scene/outlines.hpp"
#include "viewer/scene/renderable.hpp"

namespace surefoot::editor {
namespace {

constexpr double waypoint_pixels = 6;
/// More would hide the level, and take longer to draw than it does.
constexpr std::size_t most_outlines = 400;

/// Whether an object, or any of its waypoints, is selected.
bool is_path_chosen(const Document& document, std::size_t object, const PathMotion& path) {
  if (document.is_selected({ItemKind::object, object})) return true;
  for (std::size_t i = 0; i < path.waypoints.size(); ++i) {
    if (document.is_selected({ItemKind::waypoint, object, i})) return true;
  }
  return false;
}

struct ShownPath {
  std::size_t object = 0;
  const PathMotion* path = nullptr;
  bool is_chosen = false;
};

std::vector<ShownPath> shown_paths(const Workshop& shop) {
  std::vector<ShownPath> paths;
  const std::vector<LevelObject>& objects = shop.level().objects;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const PathMotion* path = objects[i].motion ? path_of(objects[i]) : nullptr;
    if (path == nullptr) continue;
    const bool is_chosen = is_path_chosen(shop.document, i, *path);
    if (is_chosen || shop.settings.aids.paths) paths.push_back({i, path, is_chosen});
  }
  return paths;
}

bool is_hidden(const Workshop& shop, const Vec3& place, std::size_t owner) {
  const Vec3 way = place - shop.view.eye;
  const auto cover = shop.scene.pick_solid(shop.view.eye, normalized(way), [&](std::size_t i) { return i != owner; });
  return cover && cover->distance < length(way) - waypoint_pixels * shop.view.pixel_size_at(place);
}

void choose_items(Document& document, std::vector<Item> items, const Hand& hand) {
  if (!hand.shift && !hand.control) {
    document.select(std::move(items));
    return;
  }
  const auto is_before = [](const Item& a, const Item& b) {
    return std::tie(a.kind, a.index, a.part) < std::tie(b.kind, b.index, b.part);
  };
  std::sort(items.begin(), items.end(), is_before);
  std::vector<Item> all;
  for (const Item& item : document.selection()) {
    if (!std::binary_search(items.begin(), items.end(), item, is_before)) all.push_back(item);
  }
  for (const Item& item : items) {
    if (!hand.control || !document.is_selected(item)) all.push_back(item);
  }
  document.select(std::move(all));
}

class Selecting final : public Drag {
 public:
  Selecting(Workshop& shop, const Hand& hand) : shop_(shop), start_(hand.place), hand_(hand) {}

  void follow(const Hand& hand, double /*seconds*/) override {
    hand_ = hand;
    is_box_ |= shop_.view.is_drag(start_, hand.place);
  }

  void finish() override {
    if (is_box_) {
      choose_items(shop_.document, boxed_items(), hand_);
    } else {
      select_by_click(shop_, hand_);
    }
  }

  void show(Overlay& overlay) const override {
    if (!is_box_) return;
    const std::array<Ray, 4> rays = corners();
    for (std::size_t i = 0; i < 4; ++i) {
      overlay.line(rays[i].at(shop_.view.distance), rays[(i + 1) % 4].at(shop_.view.distance), ink::plain);
    }
  }

  [[nodiscard]] std::string hint() const override {
    return is_box_ ? "Selects what is wholly in the box. Shift adds, Ctrl toggles, Esc cancels." : "";
  }

 private:
  /// Clockwise on the screen, and at least a pixel apart.
  [[nodiscard]] std::array<Ray, 4> corners() const {
    const auto [left, right] = std::minmax(start_.x, hand_.place.x);
    const auto [top, bottom] = std::minmax(start_.y, hand_.place.y);
    const View& view = shop_.view;
    return {view.ray_through({left, top}), view.ray_through({right + 1, top}),
            view.ray_through({right + 1, bottom + 1}), view.ray_through({left, bottom + 1})};
  }

  [[nodiscard]] std::vector<Item> boxed_items() const {
    const std::array<Ray, 4> rays = corners();
    Region region;
    for (std::size_t i = 0; i < 4; ++i) {
      region.planes.push_back({shop_.view.eye, normalized(cross(rays[i].direction, rays[(i + 1) % 4].direction))});
    }
    std::vector<Item> items = shop_.scene.items_in(region);
    for (const ShownPath& shown : shown_paths(shop_)) {
      for (std::size_t i = 0; i < shown.path->waypoints.size(); ++i) {
        const Item item{ItemKind::waypoint, shown.object, i};
        const Vec3 place = place_of_waypoint(shop_.level(), item);
        const auto holds = [&](const Region::Plane& plane) { return dot(place - plane.point, plane.inward) > 0; };
        if (std::all_of(region.planes.begin(), region.planes.end(), holds)) items.push_back(item);
      }
    }
    // The inspector shows what was selected last.
    std::stable_partition(items.begin(), items.end(), [](const Item& item) { return item.kind != ItemKind::object; });
    return items;
  }

  Workshop& shop_;
  Pixel start_;
  Hand hand_;
  bool is_box_ = false;
};

void show_diamond(const View& view, const Vec3& place, const viewer::Color& color, std::vector<viewer::Line>& lines) {
  const double size = waypoint_pixels * view.density() * view.pixel_size_at(place);
  const std::array<Vec3, 4> corners{view.right() * size, view.up() * size, view.right() * -size, view.up() * -size};
  for (std::size_t i = 0; i < 4; ++i) lines.push_back({place + corners[i], place + corners[(i + 1) % 4], color});
}

void show_path(const Workshop& shop, const ShownPath& shown, const std::optional<Item>& pointed_at, Overlay& overlay) {
  const LevelObject& object = shop.level().objects[shown.object];
  std::vector<viewer::Line>& lines = overlay.picture().lines;
  const Transform home = transform_of(object);
  std::vector<Vec3> points{home.position};
  for (std::size_t i = 0; i < shown.path->waypoints.size(); ++i) {
    const Item item{ItemKind::waypoint, shown.object, i};
    const Vec3 place = points.emplace_back(place_of_waypoint(shop.level(), item));
    viewer::Color color = item == pointed_at ? ink::lit : ink::path;
    if (shown.is_chosen) {
      if (shop.document.is_selected(item)) color = ink::chosen;
      overlay.spot(place, color, waypoint_pixels);
      viewer::add_outline(object.shape, {place, home.rotation, home.scale}, faded(color, 0.6F), lines);
    } else {
      show_diamond(shop.view, place, color, lines);
    }
  }
  if (shown.path->repeat == Repeat::loop) points.push_back(home.position);
  if (shown.is_chosen) {
    overlay.deep_line(points, ink::path);
    return;
  }
  for (std::size_t i = 1; i < points.size(); ++i) lines.push_back({points[i - 1], points[i], faded(ink::path, 0.7F)});
}

/// Keeps those that are nearest to the middle of the view, if there are too many.
template <class Thing, class PlaceOf>
void keep_nearest(std::vector<Thing>& things, const View& view, const PlaceOf& place_of) {
  if (things.size() <= most_outlines) return;
  std::vector<std::pair<double, std::size_t>> ranks;
  ranks.reserve(things.size());
  for (const Thing& thing : things) ranks.emplace_back(length_squared(place_of(thing) - view.focus()), ranks.size());
  std::nth_element(ranks.begin(), ranks.begin() + most_outlines, ranks.end());
  std::vector<Thing> kept;
  for (std::size_t i = 0; i < most_outlines; ++i) kept.push_back(things[ranks[i].second]);
  things = std::move(kept);
}

}  // namespace

Vec3 place_of_waypoint(const Level& level, const Item& item) {
  const LevelObject& object = level.objects[item.index];
  return object.position.value_or(Vec3{}) + path_of(object)->waypoints[item.part].offset;
}

Bounds bounds_of_selection(const Workshop& shop) {
  Bounds bounds;
  for (const Item& item : shop.document.selection()) {
    bounds = item.kind == ItemKind::waypoint ? merged(bounds, place_of_waypoint(shop.level(), item))
                                             : merged(bounds, shop.scene.bounds_of(item));
  }
  return bounds;
}

std::optional<Item> waypoint_at(const Workshop& shop, const Pixel& pixel) {
  std::optional<Item> best;
  double least = 1.6 * waypoint_pixels * shop.view.density();
  for (const auto& [object, path, is_chosen] : shown_paths(shop)) {
    for (std::size_t i = 0; i < path->waypoints.size(); ++i) {
      const Item item{ItemKind::waypoint, object, i};
      const Vec3 place = place_of_waypoint(shop.level(), item);
      const auto seen = shop.view.pixel_of(place);
      if (!seen || pixels_between(*seen, pixel) >= least || (!is_chosen && is_hidden(shop, place, object))) continue;
      least = pixels_between(*seen, pixel);
      best = item;
    }
  }
  return best;
}

bool is_see_through(const Level& level, const Item& item) {
  if (item.kind != ItemKind::object) return false;
  const LevelObject& object = level.objects[item.index];
  return !viewer::is_seen(object) || viewer::is_region(object);
}

std::optional<Item> item_at(const Workshop& shop, const Pixel& pixel) {
  if (const auto waypoint = waypoint_at(shop, pixel)) return waypoint;
  const Ray ray = shop.view.ray_through(pixel);
  const auto pick = shop.scene.pick(ray.origin, ray.direction);
  return pick ? std::optional(pick->item) : std::nullopt;
}

void select_by_click(Workshop& shop, const Hand& hand) {
  std::optional<Item> item = item_at(shop, hand.place);
  if (item && !hand.control && shop.document.is_selected(*item) && is_see_through(shop.level(), *item)) {
    // A second click goes through a trigger, or nothing in one could be reached.
    const Ray ray = shop.view.ray_through(hand.place);
    const double depth = shop.scene.pick(ray.origin, ray.direction)->distance + shop.fine_unit();
    if (const auto behind = shop.scene.pick(ray.at(depth), ray.direction)) item = behind->item;
  }
  choose_items(shop.document, item ? std::vector{*item} : std::vector<Item>{}, hand);
}

std::unique_ptr<Drag> begin_selecting(Workshop& shop, const Hand& hand) {
  return std::make_unique<Selecting>(shop, hand);
}

void show_selection(const Workshop& shop, const std::optional<Item>& pointed_at, Overlay& overlay) {
  std::vector<Item> items(shop.document.selection().begin(), shop.document.selection().end());
  std::erase_if(items, [](const Item& item) { return item.kind == ItemKind::waypoint; });
  if (items.size() > most_outlines) {
    const Bounds all = bounds_of_selection(shop);
    if (!all.empty()) {
      viewer::add_outline(BoxShape{all.high - all.low}, {center_of(all)}, ink::chosen, overlay.picture().lines);
    }
  }
  keep_nearest(items, shop.view, [&](const Item& item) { return shop.scene.bounds_of(item).low; });
  for (const Item& item : items) shop.scene.show_outline(item, ink::chosen, overlay.picture());

  // The pointer is nearly always on the terrain, whose outline would only flicker.
  if (pointed_at && pointed_at->kind != ItemKind::waypoint && !shop.document.is_selected(*pointed_at) &&
      (pointed_at->kind != ItemKind::object || shop.scene.terrain_of(pointed_at->index) == nullptr)) {
    shop.scene.show_outline(*pointed_at, faded(ink::plain, 0.45F), overlay.picture());
  }

  std::vector<ShownPath> paths = shown_paths(shop);
  keep_nearest(paths, shop.view,
               [&](const ShownPath& shown) { return shop.level().objects[shown.object].position.value_or(Vec3{}); });
  for (const ShownPath& shown : paths) show_path(shop, shown, pointed_at, overlay);
}

}  // namespace surefoot::editor
