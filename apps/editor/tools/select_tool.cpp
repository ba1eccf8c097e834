#include "editor/tools/select_tool.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/linear.hpp"
#include "editor/model/groups.hpp"
#include "editor/scene/scene_node.hpp"
#include "editor/tools/overlay.hpp"
#include "viewer/scene/outlines.hpp"
#include "viewer/scene/renderable.hpp"

namespace surefoot::editor {
namespace {

constexpr double waypoint_pixels = 6;
/// More outlines would hide the level, and take longer to draw than the level does.
constexpr std::size_t max_outlines = 400;

/// Whether an object, or any of its waypoints, is selected.
bool is_path_selected(const EditorDocument& document, std::size_t object, const PathMotion& path) {
  if (document.is_selected({ItemKind::object, object})) return true;
  for (std::size_t i = 0; i < path.waypoints.size(); ++i) {
    if (document.is_selected({ItemKind::waypoint, object, i})) return true;
  }
  return false;
}

struct ShownPath {
  std::size_t object = 0;
  const PathMotion* path = nullptr;
  bool is_selected_path = false;
};

std::vector<ShownPath> shown_paths(const ToolContext& context) {
  std::vector<ShownPath> paths;
  const std::vector<LevelObject>& objects = context.level().objects;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const PathMotion* path = objects[i].motion ? path_of(objects[i]) : nullptr;
    if (path == nullptr || context.scene.visibility().is_hidden(context.document, {ItemKind::object, i})) continue;
    const bool is_selected_path = is_path_selected(context.document, i, *path);
    if (is_selected_path || context.settings.aids.paths) paths.push_back({i, path, is_selected_path});
  }
  return paths;
}

bool is_occluded(const ToolContext& context, const Vec3& place, std::size_t owner) {
  const auto occluder = context.solid_at(*context.view.pixel_of(place), [&](std::size_t i) { return i != owner; });
  return occluder && context.view.depth_of(place) - context.view.depth_of(occluder->point) >
                         waypoint_pixels * context.view.pixel_size_at(place);
}

/// A click takes a whole group, unless the selection is within that group already. So a second click picks a member.
std::vector<Item> items_for_click(const ToolContext& context, const Item& item, const InputState& input) {
  const EditorDocument& document = context.document;
  const std::string group = group_of(context.level(), item);
  if (group.empty()) return {item};
  std::vector<Item> members = with_whole_groups(context.level(), std::span(&item, 1));
  std::erase_if(members, [&](const Item& member) { return !context.can_edit(member); });
  const bool is_whole = document.selection().size() == members.size();
  const bool picks_member = selected_group(document) == group && !(is_whole && (input.shift || input.control));
  return picks_member ? std::vector{item} : members;
}

void apply_selection(EditorDocument& document, std::vector<Item> items, const InputState& input) {
  if (!input.shift && !input.control) {
    document.select(std::move(items));
    return;
  }
  std::ranges::sort(items);
  std::vector<Item> all;
  for (const Item& item : document.selection()) {
    if (!std::ranges::binary_search(items, item)) all.push_back(item);
  }
  for (const Item& item : items) {
    if (!input.control || !document.is_selected(item)) all.push_back(item);
  }
  document.select(std::move(all));
}

class SelectDrag final : public ToolDrag {
 public:
  SelectDrag(ToolContext& context, const InputState& input) : context_(context), start_(input.pointer), input_(input) {}

  void update(const InputState& input, double /*seconds*/) override {
    input_ = input;
    is_box_ |= context_.view.is_drag(start_, input.pointer);
  }

  void finish() override {
    if (is_box_) {
      apply_selection(context_.document, boxed_items(), input_);
    } else {
      select_by_click(context_, input_);
    }
  }

  void show(ToolOverlay& overlay) const override {
    if (!is_box_) return;
    const std::array<PickRay, 4> rays = corners();
    for (std::size_t i = 0; i < 4; ++i) {
      overlay.line(rays[i].at(context_.view.distance), rays[(i + 1) % 4].at(context_.view.distance), colors::plain);
    }
  }

  [[nodiscard]] std::string hint() const override {
    return is_box_ ? "Selects what is wholly in the box. Shift adds, Ctrl toggles, Esc cancels." : "";
  }

 private:
  /// Rays through the box's corners, clockwise on the screen and at least a pixel apart.
  [[nodiscard]] std::array<PickRay, 4> corners() const {
    const auto [left, right] = std::minmax(start_.x, input_.pointer.x);
    const auto [top, bottom] = std::minmax(start_.y, input_.pointer.y);
    const EditorCamera& view = context_.view;
    return {view.ray_through({left, top}), view.ray_through({right + 1, top}),
            view.ray_through({right + 1, bottom + 1}), view.ray_through({left, bottom + 1})};
  }

  [[nodiscard]] std::vector<Item> boxed_items() const {
    const std::array<PickRay, 4> rays = corners();
    SelectionVolume region;
    for (std::size_t i = 0; i < 4; ++i) {
      const PickRay& next = rays[(i + 1) % 4];
      const Vec3 inward = cross(rays[i].direction, next.origin - rays[i].origin + next.direction);
      region.planes.push_back({rays[i].origin, normalized(inward)});
    }
    std::vector<Item> items = context_.scene.items_in(region);
    for (const ShownPath& shown : shown_paths(context_)) {
      for (std::size_t i = 0; i < shown.path->waypoints.size(); ++i) {
        const Item item{ItemKind::waypoint, shown.object, i};
        const Vec3 place = waypoint_position(context_.level(), item);
        const auto holds = [&](const SelectionVolume::Plane& plane) {
          return dot(place - plane.point, plane.inward) > 0;
        };
        if (std::ranges::all_of(region.planes, holds)) items.push_back(item);
      }
    }
    const auto is_protected = [&](const Item& item) { return !context_.can_edit(item); };
    std::erase_if(items, is_protected);
    items = with_whole_groups(context_.level(), items);
    std::erase_if(items, is_protected);
    // Put objects last, since the inspector shows the item that was selected last.
    std::stable_partition(items.begin(), items.end(), [](const Item& item) { return item.kind != ItemKind::object; });
    return items;
  }

  ToolContext& context_;
  ScreenPoint start_;
  InputState input_;
  bool is_box_ = false;
};

void show_diamond(const EditorCamera& view, const Vec3& place, const viewer::Color& color,
                  std::vector<viewer::Line>& lines) {
  const double size = waypoint_pixels * view.density() * view.pixel_size_at(place);
  const std::array<Vec3, 4> corners{view.right() * size, view.up() * size, view.right() * -size, view.up() * -size};
  for (std::size_t i = 0; i < 4; ++i) lines.push_back({place + corners[i], place + corners[(i + 1) % 4], color});
}

void show_path(const ToolContext& context, const ShownPath& shown, const std::optional<Item>& hovered,
               ToolOverlay& overlay) {
  const LevelObject& object = context.level().objects[shown.object];
  std::vector<viewer::Line>& lines = overlay.render_scene.lines;
  const Transform home = transform_of(object);
  std::vector<Vec3> points{home.position};
  for (std::size_t i = 0; i < shown.path->waypoints.size(); ++i) {
    const Item item{ItemKind::waypoint, shown.object, i};
    const Vec3 place = points.emplace_back(waypoint_position(context.level(), item));
    viewer::Color color = item == hovered ? colors::highlighted : colors::path;
    if (shown.is_selected_path) {
      if (context.document.is_selected(item)) color = colors::selected;
      overlay.spot(place, color, waypoint_pixels);
      viewer::add_outline(object.shape, {place, home.rotation, home.scale}, faded(color, 0.6F), lines);
    } else {
      show_diamond(context.view, place, color, lines);
    }
  }
  if (shown.path->repeat == Repeat::loop) points.push_back(home.position);
  if (shown.is_selected_path) {
    overlay.depth_line(points, colors::path);
    return;
  }
  for (std::size_t i = 1; i < points.size(); ++i)
    lines.push_back({points[i - 1], points[i], faded(colors::path, 0.7F)});
}

/// If there are more than `max_outlines`, keeps those nearest to the camera's focus.
template <class Element, class PlaceOf>
void keep_nearest(std::vector<Element>& elements, const EditorCamera& view, const PlaceOf& place_of) {
  if (elements.size() <= max_outlines) return;
  std::vector<std::pair<double, std::size_t>> ranks;
  ranks.reserve(elements.size());
  for (const Element& element : elements)
    ranks.emplace_back(length_squared(place_of(element) - view.focus()), ranks.size());
  std::nth_element(ranks.begin(), ranks.begin() + max_outlines, ranks.end());
  std::vector<Element> kept;
  for (std::size_t i = 0; i < max_outlines; ++i) kept.push_back(elements[ranks[i].second]);
  elements = std::move(kept);
}

}  // namespace

Vec3 waypoint_position(const Level& level, const Item& item) {
  const LevelObject& object = level.objects[item.index];
  return object.position.value_or(Vec3{}) + path_of(object)->waypoints[item.waypoint].offset;
}

Bounds bounds_of_selection(const ToolContext& context) {
  Bounds bounds;
  for (const Item& item : context.document.selection()) {
    bounds = item.kind == ItemKind::waypoint ? merged(bounds, waypoint_position(context.level(), item))
                                             : merged(bounds, context.scene.bounds_of(item));
  }
  return bounds;
}

std::optional<Item> waypoint_at(const ToolContext& context, const ScreenPoint& pixel) {
  std::optional<Item> best;
  double least = 1.6 * waypoint_pixels * context.view.density();
  for (const auto& [object, path, is_selected_path] : shown_paths(context)) {
    for (std::size_t i = 0; i < path->waypoints.size(); ++i) {
      const Item item{ItemKind::waypoint, object, i};
      const Vec3 place = waypoint_position(context.level(), item);
      const auto seen = context.can_edit(item) ? context.view.pixel_of(place) : std::nullopt;
      if (!seen || pixels_between(*seen, pixel) >= least || (!is_selected_path && is_occluded(context, place, object)))
        continue;
      least = pixels_between(*seen, pixel);
      best = item;
    }
  }
  return best;
}

bool is_see_through(const Level& level, const Item& item) {
  if (item.kind != ItemKind::object) return false;
  const LevelObject& object = level.objects[item.index];
  return !viewer::is_visible(object) || viewer::is_region(object);
}

std::optional<Item> item_at(const ToolContext& context, const ScreenPoint& pixel) {
  if (const auto waypoint = waypoint_at(context, pixel)) return waypoint;
  const PickRay ray = context.view.ray_through(pixel);
  auto pick = context.scene.pick(ray.origin, ray.direction);
  // A locked object still shields what is behind it, unless it can be seen through.
  for (double depth = 0; pick && !context.can_edit(pick->item);) {
    if (!is_see_through(context.level(), pick->item)) return std::nullopt;
    depth += pick->distance + context.fine_unit();
    pick = context.scene.pick(ray.at(depth), ray.direction);
  }
  return pick ? std::optional(pick->item) : std::nullopt;
}

void select_by_click(ToolContext& context, const InputState& input) {
  std::optional<Item> item = item_at(context, input.pointer);
  if (item && !input.control && context.document.is_selected(*item) && is_see_through(context.level(), *item)) {
    // A second click selects through a trigger, or nothing inside one could be reached.
    const PickRay ray = context.view.ray_through(input.pointer);
    const double depth = context.scene.pick(ray.origin, ray.direction)->distance + context.fine_unit();
    if (const auto behind = context.scene.pick(ray.at(depth), ray.direction); behind && context.can_edit(behind->item))
      item = behind->item;
  }
  apply_selection(context.document, item ? items_for_click(context, *item, input) : std::vector<Item>{}, input);
}

std::unique_ptr<ToolDrag> begin_select_drag(ToolContext& context, const InputState& input) {
  return std::make_unique<SelectDrag>(context, input);
}

void show_selection(const ToolContext& context, const std::optional<Item>& hovered, ToolOverlay& overlay) {
  std::vector<Item> items(context.document.selection().begin(), context.document.selection().end());
  std::erase_if(items, [](const Item& item) { return item.kind == ItemKind::waypoint; });
  if (items.size() > max_outlines) {
    add_box_outline(bounds_of_selection(context), {}, colors::selected, overlay.render_scene.lines);
  }
  keep_nearest(items, context.view, [&](const Item& item) { return context.scene.bounds_of(item).low; });
  for (const Item& item : items) context.scene.show_outline(item, colors::selected, overlay.render_scene);

  // A hovered terrain gets no outline. The pointer is nearly always over it, so the outline would only flicker.
  if (hovered && hovered->kind != ItemKind::waypoint && !context.document.is_selected(*hovered) &&
      (hovered->kind != ItemKind::object || context.scene.terrain_of(hovered->index) == nullptr)) {
    std::vector<Item> members = items_for_click(context, *hovered, {});
    if (members.size() > max_outlines) members = {*hovered};
    for (const Item& item : members)
      context.scene.show_outline(item, faded(colors::plain, 0.45F), overlay.render_scene);
  }

  std::vector<ShownPath> paths = shown_paths(context);
  keep_nearest(paths, context.view,
               [&](const ShownPath& shown) { return context.level().objects[shown.object].position.value_or(Vec3{}); });
  for (const ShownPath& shown : paths) show_path(context, shown, hovered, overlay);
}

}  // namespace surefoot::editor
