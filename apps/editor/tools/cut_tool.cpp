#include "editor/tools/cut_tool.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/linear.hpp"
#include "editor/model/block_set.hpp"
#include "editor/model/openings.hpp"
#include "editor/scene/scene_node.hpp"
#include "editor/tools/block_overlay.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"
#include "io/rounding.hpp"

namespace surefoot::editor {
namespace {

/// The least size of a doorway that is not dragged out, in the character's own widths and heights.
constexpr double doorway_width = 2;
constexpr double doorway_height = 1.25;

/// Where a wall was pressed. Points and boxes are in the wall's frame.
struct CutSite {
  std::size_t wall = 0;
  Transform frame;
  Bounds whole;
  /// The one of its boxes that was pressed.
  Bounds piece;
  Vec3 point;
  /// The axis of the pressed face, and the axis along which to cut. They differ on the top of a wall, where a doorway
  /// is wanted and not a shaft.
  int face_axis = 0;
  int cut_axis = 0;
  /// The axis that is nearest to up, and whether it points up (1) or down (-1).
  int up_axis = 1;
  double up_side = 1;
};

std::optional<CutSite> cut_site_at(const ToolContext& context, const ScreenPoint& pixel) {
  const auto hit = context.solid_at(pixel);
  if (!hit || !context.can_edit(hit->item)) return std::nullopt;
  const LevelObject& wall = context.level().objects[hit->item.index];
  if (!can_be_cut(wall)) return std::nullopt;
  CutSite site{hit->item.index, frame_of(wall), *block_bounds(wall)};
  site.point = to_frame(site.frame, hit->point);
  site.piece = std::ranges::min(boxes_of(wall), {}, [&](const Bounds& box) {
    return length(gaps_between(box, {site.point, site.point}));
  });
  const Rotation back = inverse(site.frame.rotation);
  const Vec3 up = rotate(back, context.up_at(hit->point));
  site.up_axis = major_axis(up);
  site.up_side = std::copysign(1.0, component(up, site.up_axis));
  site.face_axis = site.cut_axis = major_axis(rotate(back, hit->normal));
  const Vec3 size = site.whole.high - site.whole.low;
  const int thinnest = major_axis(splat(largest(size)) - size);
  if (site.face_axis == site.up_axis && 2 * component(size, thinnest) <= component(size, site.up_axis))
    site.cut_axis = thinnest;
  return site;
}

/// Snaps to the world's grid, or on a wall that is askew to one that starts at its corner. The wall's edges win.
double snapped_on_wall(const CutSite& site, int axis, double value, double step) {
  const double low = component(site.whole.low, axis);
  const double high = component(site.whole.high, axis);
  if (value < low + step / 2) return low;
  if (value > high - step / 2) return high;
  const bool is_aligned = reframed(site.whole, site.frame, {}).has_value();
  const double origin = is_aligned ? component(to_frame(site.frame, {}), axis) : low;
  return std::clamp(origin + snapped(value - origin, step), low, high);
}

Vec3 snapped_on_wall(const CutSite& site, Vec3 point, double step) {
  for (int axis = 0; axis < 3; ++axis) {
    if (axis != site.face_axis) coordinate(point, axis) = snapped_on_wall(site, axis, component(point, axis), step);
  }
  return point;
}

double whole_cells(double size, double step) { return step * std::ceil(size / step); }

double doorway_width_for(const ToolContext& context, double step) {
  return whole_cells(doorway_width * 2 * context.character.radius, step);
}

/// Without an `end`, it is of a size for the player, and on an upright wall it is a doorway.
Opening opening_at(const ToolContext& context, const CutSite& site, const std::optional<Vec3>& end, double step) {
  const double width = doorway_width_for(context, step);
  const Vec3 corner = snapped_on_wall(site, end ? site.point : site.point - splat(width / 2), step);
  Bounds box = spanning(corner, end ? snapped_on_wall(site, *end, step) : corner + splat(width));
  if (site.cut_axis != site.up_axis && (!end || site.face_axis == site.up_axis)) {
    const int up = site.up_axis;
    const double foot = component(site.up_side > 0 ? site.whole.low : site.whole.high, up);
    // A wall may be sunk into the ground, or stand on a floor that hides its foot.
    Vec3 beside = center_of(box);
    coordinate(beside, site.cut_axis) = component(site.piece.high, site.cut_axis) + context.fine_unit();
    coordinate(beside, up) = foot + site.up_side * context.character.height;
    const auto floor = context.scene.pick_solid(transform_point(site.frame, beside),
                                                rotate(site.frame.rotation, axis_vector(up) * -site.up_side));
    const double sunk = floor ? std::max(context.character.height - floor->distance - context.fine_unit(), 0.0) : 0;
    const double head = foot + site.up_side * whole_cells(sunk + doorway_height * context.character.height, step);
    coordinate(box.low, up) = std::min(foot, head);
    coordinate(box.high, up) = std::max(foot, head);
  }
  coordinate(box.low, site.cut_axis) = component(site.piece.low, site.cut_axis);
  coordinate(box.high, site.cut_axis) = component(site.piece.high, site.cut_axis);
  box = {greater(box.low, site.whole.low), lesser(box.high, site.whole.high)};
  return {site.frame, box, site.cut_axis, {site.wall}};
}

Opening through_editable_walls(const ToolContext& context, const Opening& opening) {
  return through_adjoining_walls(context.level(), opening, [&](std::size_t object) {
    return context.can_edit({ItemKind::object, object});
  });
}

/// Whether a solid stands within a body's width of either side of a doorway, at half its height.
bool is_obstructed(const ToolContext& context, const CutSite& site, const Opening& in_one_wall) {
  const Opening doorway = through_editable_walls(context, in_one_wall);
  Vec3 size = doorway.bounds.high - doorway.bounds.low - splat(4 * context.fine_unit());
  coordinate(size, site.cut_axis) += 4 * context.character.radius;
  coordinate(size, site.up_axis) = context.fine_unit();
  const World& world = context.scene.world();
  const auto is_left_standing = [&](ObjectId solid) {
    return std::ranges::none_of(doorway.walls, [&](std::size_t wall) {
      return context.document.object_revisions()[wall].uid == world.find(solid)->options.user_data;
    });
  };
  const Box way{size, transform_point(site.frame, center_of(doorway.bounds)), site.frame.rotation};
  return world.overlap(way, {}, {.accepts = is_left_standing}) > 0;
}

/// The opening that a click cuts. A doorway is moved along its wall by up to its own width, if that clears the end of
/// the wall or a side wall.
Opening clicked_opening(const ToolContext& context, const CutSite& site, double step) {
  Opening clicked = opening_at(context, site, std::nullopt, step);
  if (site.cut_axis == site.up_axis) return clicked;
  const int along = 3 - site.cut_axis - site.up_axis;
  const double width = doorway_width_for(context, step);
  const double stride = whole_cells(context.character.radius, step);
  for (int strides = 0; strides * stride < width + stride; ++strides) {
    for (const int side : {-1, 1}) {
      CutSite moved = site;
      coordinate(moved.point, along) += side * strides * stride;
      Opening doorway = opening_at(context, moved, std::nullopt, step);
      const bool is_whole = component(doorway.bounds.high - doorway.bounds.low, along) > width - context.fine_unit();
      if (is_whole && !is_obstructed(context, site, doorway)) return doorway;
    }
  }
  return clicked;
}

void outline_opening(const Opening& opening, const viewer::Color& color, ToolOverlay& overlay) {
  std::vector<viewer::Line> lines;
  add_box_outline(opening.bounds, opening.frame, color, lines);
  for (const viewer::Line& line : lines) overlay.depth_line(line.from, line.to, color);
}

class CutDrag final : public ToolDrag {
 public:
  CutDrag(ToolContext& context, const CutSite& site, const InputState& input)
      : context_(context), site_(site), press_(input.pointer) {}

  void update(const InputState& input, double /*seconds*/) override {
    const Vec3 pressed = transform_point(site_.frame, site_.point);
    const auto point = context_.view.ray_through(input.pointer)
                           .on_plane(pressed, rotate(site_.frame.rotation, axis_vector(site_.face_axis)));
    if (point && (end_ || context_.view.is_drag(press_, input.pointer))) end_ = to_frame(site_.frame, *point);
    const double step = context_.step_for(input, pressed);
    const Opening dragged = end_ ? opening_at(context_, site_, end_, step) : clicked_opening(context_, site_, step);
    if (std::exchange(dragged_, dragged).bounds != dragged.bounds) opening_ = through_editable_walls(context_, dragged);
  }

  void finish() override {
    if (smallest(size()) < context_.fine_unit()) return context_.reject("drag out both the width and the height");
    const Level& level = context_.level();
    auto edits = cut_edits(level, opening_);
    if (!edits) return context_.reject(edits.error().message);
    if (!context_.apply(undo_name(), std::move(*edits))) return;
    if (!context_.settings.blocks.adds_door) return context_.document.select({{ItemKind::object, site_.wall}});
    if (context_.apply(undo_name(), door_edits(level, dragged_)))
      context_.document.select({{ItemKind::object, level.objects.size() - 1}});
  }

  void show(ToolOverlay& overlay) const override {
    outline_opening(opening_, colors::highlighted, overlay);
    overlay.label(label_place(context_.view, opening_.bounds, opening_.frame, 1), describe());
  }

  [[nodiscard]] std::string hint() const override { return "Release to cut. Ctrl switches the grid, Esc cancels."; }
  [[nodiscard]] std::string undo_name() const override { return "Cut an opening"; }

 private:
  [[nodiscard]] Vec3 size() const { return opening_.bounds.high - opening_.bounds.low; }

  [[nodiscard]] std::string describe() const {
    const CharacterSettings& character = context_.character;
    const bool is_upright = site_.cut_axis != site_.up_axis;
    const int tall_axis = is_upright ? site_.up_axis : (site_.cut_axis + 1) % 3;
    const double height = component(size(), tall_axis);
    const double width = component(size(), 3 - tall_axis - site_.cut_axis);
    std::string text =
        io::format_rounded(width, character.height) + " × " + io::format_rounded(height, character.height) + " units";
    if (opening_.walls.size() > 1) text += ", through " + std::to_string(opening_.walls.size()) + " walls";
    // The hero need not fit through a window.
    const BoxFace foot{site_.up_axis, site_.up_side > 0 ? -1 : 1};
    const double sill = std::abs(plane_of(opening_.bounds, foot) - plane_of(site_.whole, foot));
    if (is_upright && sill > character.step_height) return text;
    if (std::min(width, height) <= 2 * character.radius) return text + ": too small for the hero";
    return is_upright && height <= character.height ? text + ": too low for the hero to stand in" : text;
  }

  ToolContext& context_;
  const CutSite site_;
  const ScreenPoint press_;
  /// Nothing until the pointer has moved.
  std::optional<Vec3> end_;
  /// The opening in the pressed wall alone, and through all the walls.
  Opening dragged_;
  Opening opening_;
};

}  // namespace

std::unique_ptr<ToolDrag> begin_cut_drag(ToolContext& context, const InputState& input) {
  if (const auto site = cut_site_at(context, input.pointer)) return std::make_unique<CutDrag>(context, *site, input);
  context.reject("start the cut on a wall or a floor that is a plain box, and is not locked");
  return nullptr;
}

void show_cut_cursor(const ToolContext& context, const InputState& input, ToolOverlay& overlay) {
  const auto site = cut_site_at(context, input.pointer);
  if (!site) return;
  const double step = context.step_for(input, transform_point(site->frame, site->point));
  show_grid_patch(context, site->frame, snapped_on_wall(*site, site->point, step), site->face_axis, overlay);
  outline_opening(clicked_opening(context, *site, step), faded(colors::highlighted, 0.6F), overlay);
}

}  // namespace surefoot::editor
