#include "editor/tools/block_overlay.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/linear.hpp"
#include "editor/model/block_set.hpp"
#include "editor/model/blocks.hpp"
#include "editor/scene/scene_node.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"
#include "io/rounding.hpp"

namespace surefoot::editor {
namespace {

/// Closer grid lines would be a haze.
constexpr double min_grid_pixels = 6;
constexpr double label_margin_pixels = 60;
constexpr std::size_t max_incline_labels = 8;
/// More would hide the level, and be slow to draw.
constexpr std::size_t max_edged_blocks = 400;

/// Stairs and ramps are meshes, which have no outline of their own. This is the wedge that they fill, with a
/// chevron that points uphill.
void add_wedge_outline(const Bounds& box, const Transform& frame, const viewer::Color& color,
                       std::vector<viewer::Line>& lines) {
  const auto corner = [&](double x, int i) {
    return transform_point(frame, {x, i == 2 ? box.high.y : box.low.y, i == 0 ? box.low.z : box.high.z});
  };
  for (int i = 0; i < 3; ++i) {
    lines.push_back({corner(box.low.x, i), corner(box.high.x, i), color});
    for (const double x : {box.low.x, box.high.x}) lines.push_back({corner(x, i), corner(x, (i + 1) % 3), color});
  }
  for (const double x : {box.low.x, box.high.x}) lines.push_back({corner(x, 0), corner(center_of(box).x, 2), color});
}

/// Why the player cannot walk up. Empty if it can.
std::string incline_warning(const ToolContext& context, const Incline& incline) {
  const CharacterSettings& character = context.character;
  if (incline.steps == 0) {
    const bool is_walked = round_to_unit(incline.degrees, 0.001) <= character.max_slope;
    return is_walked ? "" : ": too steep for the hero, who walks " + format_degrees(character.max_slope);
  }
  if (context.stairs_gauge.is_climbed(incline, character, context.document.revision())) return "";
  if (incline.riser <= character.step_height) return ": too steep for the hero";
  return ": too tall for the hero, who steps " + format_units(character.step_height, character.height);
}

void show_inclines(const ToolContext& context, bool includes_walkable, ToolOverlay& overlay) {
  std::size_t count = 0;
  for (const Item& item : context.document.selection()) {
    if (item.kind != ItemKind::object) continue;
    const LevelObject& object = context.level().objects[item.index];
    const auto incline = incline_of(object);
    if (!incline) continue;
    if (++count > max_incline_labels) return;
    const std::string warning = incline_warning(context, *incline);
    if (warning.empty() && !includes_walkable) continue;
    std::string text = incline->steps > 1 ? std::to_string(incline->steps) + " steps, " : "";
    text += format_degrees(incline->degrees) + warning;
    overlay.label(label_place(context.view, context.scene.bounds_of(item), {}, -1), std::move(text), 2);
    std::vector<viewer::Line> lines;
    if (const auto box = block_bounds(object); box && !warning.empty())
      add_wedge_outline(*box, frame_of(object), colors::bad, lines);
    for (const viewer::Line& line : lines) overlay.line(line.from, line.to, line.color);
  }
}

/// The lines that cross one axis of the screen. Every fourth is stronger.
void show_grid_lines(const ToolContext& context, const Vec3& across, const Vec3& along, ToolOverlay& overlay) {
  constexpr int major = 4;
  const EditorCamera& view = context.view;
  const double pixel = view.pixel_size_at(view.focus());
  double step = context.settings.snapping.grid_step;
  while (step < min_grid_pixels * view.density() * pixel) step *= major;
  const double reach = std::max(view.width, view.height) * pixel / 2;
  const double middle = dot(view.focus(), across);
  const auto count = static_cast<int>(reach / step) + 1;
  for (int i = -count; i <= count; ++i) {
    const double number = std::round(middle / step) + i;
    const Vec3 point = view.focus() + across * (number * step - middle);
    overlay.line(point - along * reach, point + along * reach,
                 faded(colors::plain, std::fmod(number, major) == 0 ? 0.2F : 0.07F));
  }
}

/// The blocks that are in view and not hidden, or the largest of them if there are too many.
std::vector<std::size_t> blocks_in_view(const ToolContext& context) {
  const EditorCamera& view = context.view;
  const double half_diagonal = length({view.width, view.height, 0}) / 2 * view.pixel_size_at(view.focus());
  std::vector<std::pair<double, std::size_t>> ranks;
  for (std::size_t i = 0; i < context.level().objects.size(); ++i) {
    const Item item{ItemKind::object, i};
    const Bounds bounds = context.scene.bounds_of(item);
    const double radius = length(half_size_of(bounds));
    if (length(cross(center_of(bounds) - view.focus(), view.forward())) > half_diagonal + radius) continue;
    if (context.scene.visibility().is_hidden(context.document, item)) continue;
    if (block_bounds(context.level().objects[i])) ranks.emplace_back(-radius, i);
  }
  const std::size_t count = std::min(ranks.size(), max_edged_blocks);
  std::ranges::partial_sort(ranks, ranks.begin() + static_cast<std::ptrdiff_t>(count));
  std::vector<std::size_t> blocks;
  for (std::size_t i = 0; i < count; ++i) blocks.push_back(ranks[i].second);
  return blocks;
}

}  // namespace

std::string format_size(const Vec3& size, double body_height) {
  return io::format_rounded(size.x, body_height) + " × " + io::format_rounded(size.z, body_height) + " units, " +
         io::format_rounded(size.y, body_height) + " high";
}

Vec3 label_place(const EditorCamera& view, const Bounds& box, const Transform& frame, double side) {
  const Vec3 middle = transform_point(frame, center_of(box));
  const double half_height = dot(half_size_of(box), absolute(rotate(inverse(frame.rotation), view.up())));
  const auto pixel = view.pixel_of(middle);
  if (!pixel) return middle;
  // Near the edge of the view the label moves over the box, or it would be lost.
  const double room = (side > 0 ? pixel->y : view.height - pixel->y) - label_margin_pixels * view.density();
  return middle + view.up() * (side * std::clamp(room * view.pixel_size_at(middle), -half_height, half_height));
}

void show_grid_patch(const ToolContext& context, const Transform& frame, const Vec3& place, int normal,
                     ToolOverlay& overlay) {
  constexpr int reach = 6;
  const Vec3 middle = transform_point(frame, place);
  const double step = context.settings.snapping.grid_step;
  overlay.spot(middle, colors::highlighted);
  if (!context.settings.snapping.to_grid || context.view.is_orthographic() ||
      step < min_grid_pixels * context.view.pixel_size_at(middle))
    return;
  const Vec3 x = rotate(frame.rotation, axis_vector((normal + 1) % 3)) * step;
  const Vec3 y = rotate(frame.rotation, axis_vector((normal + 2) % 3)) * step;
  for (int i = 1 - reach; i < reach; ++i) {
    const double half = std::sqrt(reach * reach - i * i);
    for (const auto& [across, along] : {std::pair(x, y), std::pair(y, x)}) {
      overlay.render_scene.lines.push_back(
          {middle + across * i - along * half, middle + across * i + along * half, faded(colors::plain, 0.3F)});
    }
  }
}

void show_block_labels(const ToolContext& context, bool includes_sizes, ToolOverlay& overlay) {
  if (const auto set = includes_sizes ? BlockSet::of_selection(context.document) : std::nullopt) {
    const Bounds& box = set->bounds();
    overlay.label(label_place(context.view, box, set->frame(), 1),
                  format_size(box.high - box.low, context.character.height));
  }
  show_inclines(context, includes_sizes, overlay);
}

void show_grid_and_edges(const ToolContext& context, ToolOverlay& overlay) {
  show_grid_lines(context, context.view.right(), context.view.up(), overlay);
  show_grid_lines(context, context.view.up(), context.view.right(), overlay);
  constexpr viewer::Color edge{0.01F, 0.012F, 0.02F, 0.5F};
  std::vector<viewer::Line> lines;
  for (const std::size_t index : blocks_in_view(context)) {
    const LevelObject& block = context.level().objects[index];
    const viewer::Color color = context.document.is_selected({ItemKind::object, index}) ? colors::selected : edge;
    if (incline_of(block)) {
      add_wedge_outline(*block_bounds(block), frame_of(block), color, lines);
    } else if (const std::vector<Bounds> boxes = boxes_of(block); !boxes.empty()) {
      for (const Bounds& box : boxes) add_box_outline(box, frame_of(block), color, lines);
    } else {
      add_box_outline(*block_bounds(block), frame_of(block), color, lines);
    }
  }
  for (const viewer::Line& line : lines) overlay.line(line.from, line.to, line.color);
}

}  // namespace surefoot::editor
