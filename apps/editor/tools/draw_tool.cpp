#include "editor/tools/draw_tool.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/linear.hpp"
#include "editor/tools/block_overlay.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/select_tool.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

// Default sizes, in character heights.
/// Waist high: cover, or something to jump on.
constexpr double box_height = 0.55;
constexpr double storey_height = 1.65;
constexpr double flight_width = 0.8;
/// How far a floor must go on beyond the top of stairs, for them to be fitted to it. The top of a wall is no landing.
constexpr double landing_depth = 0.65;
/// Degrees. A steeper surface is drawn on as a wall.
constexpr double steepest_base = 60;

bool rises(BlockKind kind) { return kind == BlockKind::stairs || kind == BlockKind::ramp; }

/// The plane on which a rectangle is dragged out.
struct DrawingPlane {
  /// Its Y axis is up. Where that is the world's +Y, it is the world's frame.
  Transform frame;
  /// The rectangle's first corner, in the frame.
  Vec3 start;
  /// The axis of the frame that is the plane's normal, and the side on which the block grows.
  int axis = 1;
  double side = 1;
  bool is_on_terrain = false;
};

/// The surface under a pixel. Seen level from afar, a terrain may be met at any depth, so it does not count then.
std::optional<PickHit> surface_to_draw_on(const ToolContext& context, const ScreenPoint& pixel) {
  return context.solid_at(
      pixel, [&](std::size_t i) { return !context.view.is_elevation() || context.scene.terrain_of(i) == nullptr; });
}

/// A press on a wall counts as one on the floor below if it is within half a cell of that, or is for a room or a
/// cylinder, which belong on floors.
PickHit floor_for_wall_hit(const ToolContext& context, const PickHit& hit) {
  if (context.slope_of(hit.normal, hit.point) <= steepest_base) return hit;
  const auto floor = context.scene.pick_solid(hit.point + hit.normal * context.fine_unit(), -context.up_at(hit.point));
  const BlockKind kind = context.settings.blocks.kind;
  const bool needs_floor = kind == BlockKind::room || kind == BlockKind::cylinder;
  return floor && (needs_floor || floor->distance < context.settings.snapping.grid_step / 2) ? *floor : hit;
}

DrawingPlane drawing_plane_at(const ToolContext& context, const InputState& input) {
  const EditorCamera& view = context.view;
  auto hit = surface_to_draw_on(context, input.pointer);
  if (hit && !view.is_orthographic()) hit = floor_for_wall_hit(context, *hit);
  DrawingPlane plane{.is_on_terrain = hit && context.scene.terrain_of(hit->item.index) != nullptr};
  if (plane.is_on_terrain) hit = context.snap_hit(*hit, context.is_on_grid(input));
  Vec3 point = hit ? hit->point : context.place_at(input.pointer, view.focus(), false);
  if (!hit && view.is_orthographic()) point = view.ray_through(input.pointer).at(view.distance);
  const Vec3 up = context.up_at(point);
  if (up != unit_y) plane.frame.rotation = rotation_of(upright_frame({}, up).axes());
  // Where up varies there is no common grid, so each block starts its own.
  if (const auto& level_up = context.level().up; level_up && !std::holds_alternative<FixedUp>(*level_up))
    plane.frame.position = round_to_unit(point, context.fine_unit());

  Vec3 normal = view.is_orthographic() ? -view.forward() : up;
  if (hit && !view.is_orthographic() && context.slope_of(hit->normal, point) > steepest_base) normal = hit->normal;
  normal = rotate(inverse(plane.frame.rotation), normal);
  plane.axis = major_axis(normal);
  plane.side = std::copysign(1.0, component(normal, plane.axis));
  plane.start = to_frame(plane.frame, point);
  const double step = context.step_for(input, point);
  for (int axis = 0; axis < 3; ++axis) {
    double& value = coordinate(plane.start, axis);
    value = hit && axis == plane.axis ? round_to_unit(value, context.fine_unit()) : snapped(value, step);
  }
  return plane;
}

class DrawDrag final : public ToolDrag {
 public:
  DrawDrag(ToolContext& context, const InputState& input)
      : context_(context),
        plane_(drawing_plane_at(context, input)),
        press_(input.pointer),
        input_(input),
        corner_(plane_.start) {}

  void update(const InputState& input, double /*seconds*/) override {
    const InputState before = std::exchange(input_, input);
    has_begun_ |= context_.view.is_drag(press_, input.pointer);
    if (!has_begun_) return;
    step_ = context_.step_for(input, world(plane_.start));
    const ScreenPoint moved = input.pointer - before.pointer;
    if (!(input.shift || input.alt) || !plan_) {
      follow_pointer();
      if (context_.view.is_orthographic() && plane_.axis == 1) rest_on_first_cell();
    } else if (moved.x != 0 || moved.y != 0) {
      const Vec3 normal = rotate(plane_.frame.rotation, axis_vector(plane_.axis) * plane_.side);
      deepen(context_.view.travel_along(world(corner_), normal, moved));
      // The corner must not jump to the pointer when the key is released.
      lift_ = {lift_.x + moved.x, lift_.y + moved.y};
    }
    apply_plan();
  }

  void finish() override {
    if (!has_begun_) select_by_click(context_, input_);
  }

  bool type(char letter) override {
    if (!takes_key(letter)) return false;
    ++extra_turns_;
    if (has_begun_) apply_plan();
    return true;
  }

  [[nodiscard]] bool takes_key(char letter) const override { return rises(kind_) && (letter == 'r' || letter == 'R'); }

  bool turn_wheel(double notches) override {
    if (!plan_) return true;
    deepen(notches * context_.settings.snapping.grid_step);
    apply_plan();
    return true;
  }

  void show(ToolOverlay& overlay) const override {
    show_grid_patch(context_, plane_.frame, has_begun_ ? snapped_corner() : plane_.start, plane_.axis, overlay);
  }

  [[nodiscard]] std::string hint() const override {
    return std::string("Hold Shift, or turn the wheel, to set the ") + (plane_.axis == 1 ? "height." : "depth.") +
           (rises(kind_) ? " R turns it." : "") + " Ctrl switches the grid, Esc cancels.";
  }

  [[nodiscard]] std::string undo_name() const override { return "Draw " + std::string(name_of(kind_)); }

 private:
  [[nodiscard]] Vec3 world(const Vec3& local) const { return transform_point(plane_.frame, local); }
  [[nodiscard]] double on_grid(double size) const { return std::max(snapped(size, step_), step_); }
  [[nodiscard]] double bodies(double count) const { return on_grid(count * context_.character.height); }
  /// Accepts all objects but those that are being drawn.
  [[nodiscard]] ObjectFilter older_objects() const {
    return [first = first_](std::size_t object) { return object < first; };
  }
  [[nodiscard]] double wall_thickness() const {
    return std::min(context_.settings.snapping.grid_step, nice_number(context_.character.height / 4));
  }

  void deepen(double distance) { chosen_depth_ = std::max(chosen_depth_.value_or(depth_) + distance, 0.0); }

  void follow_pointer() {
    const ScreenPoint pixel = input_.pointer - lift_;
    const PickRay ray = context_.view.ray_through(pixel);
    auto point = ray.on_plane(world(plane_.start), rotate(plane_.frame.rotation, axis_vector(plane_.axis)));
    // Stairs may be dragged onto the floor that they lead to, which is above the plane.
    const auto hit = rises(kind_) && plane_.axis == 1 ? context_.solid_at(pixel, older_objects()) : std::nullopt;
    if (hit && (!point || hit->distance < length(*point - ray.origin))) point = hit->point;
    if (point) corner_ = to_frame(plane_.frame, *point);
  }

  /// From above, a press at the corner of a room may hit its wall or the ground beside it. So the height is taken from
  /// the first cell that the rectangle covers.
  void rest_on_first_cell() {
    const Vec3 span = corner_ - plane_.start;
    const Vec3 cell = plane_.start + Vec3{std::copysign(step_, span.x), 0, std::copysign(step_, span.z)} / 2;
    const auto pixel = context_.view.pixel_of(world(cell));
    const auto hit = pixel ? context_.solid_at(*pixel, older_objects()) : std::nullopt;
    if (!hit) return;
    plane_.start.y = round_to_unit(to_frame(plane_.frame, hit->point).y, context_.fine_unit());
    plane_.is_on_terrain = context_.scene.terrain_of(hit->item.index) != nullptr;
  }

  /// At least one cell from the start on each axis of the plane, so that a dragged line makes a wall.
  [[nodiscard]] Vec3 snapped_corner() const {
    double least = step_;
    if (kind_ == BlockKind::room) least = step_ * std::ceil(3 * wall_thickness() / step_);
    Vec3 span;
    for (const int axis : {(plane_.axis + 1) % 3, (plane_.axis + 2) % 3}) {
      const double start = component(plane_.start, axis);
      const double dragged = snapped(component(corner_, axis), step_) - start;
      coordinate(span, axis) = std::copysign(std::max(std::abs(dragged), least), component(corner_, axis) - start);
    }
    if (kind_ == BlockKind::cylinder && plane_.axis == 1) {
      const double diameter = largest(absolute(span));
      span = {std::copysign(diameter, span.x), 0, std::copysign(diameter, span.z)};
    }
    return plane_.start + span;
  }

  /// Stairs rise the way that they were dragged, along the longer side. Counts quarter turns from +Z towards +X.
  [[nodiscard]] int turns_for(const Vec3& span) const {
    if (!rises(kind_)) return 0;
    const Vec3 uphill = span.y < 0 ? -span : span;
    const bool is_along_x = std::abs(uphill.x) > std::abs(uphill.z);
    const bool is_backward = (is_along_x ? uphill.x : uphill.z) < 0;
    return ((is_along_x ? 1 : 0) + (is_backward ? 2 : 0) + extra_turns_) % 4;
  }

  /// How far above a point the first solid is met on the way down from `height` above it.
  [[nodiscard]] std::optional<double> floor_above(const Vec3& local, double height) const {
    const Vec3 up = rotate(plane_.frame.rotation, unit_y);
    const auto hit = context_.scene.pick_solid(world(local) + up * height, -up, older_objects());
    return hit ? std::optional(round_to_unit(height - hit->distance, context_.fine_unit())) : std::nullopt;
  }

  /// The height of a floor whose edge the footprint of a flight reaches. The footprint is cut back to that edge.
  [[nodiscard]] std::optional<double> fit_to_landing(Bounds& footprint, int turns) const {
    const int axis = turns % 2 == 1 ? 0 : 2;
    const Vec3 ahead = axis_vector(axis) * (turns < 2 ? 1 : -1);
    const double body = context_.character.height;
    const double run = component(footprint.high - footprint.low, axis);
    const Vec3 foot = center_of(footprint) - ahead * (run / 2);
    const double margin = 10 * context_.fine_unit();
    const double ceiling = std::max(2 * run, 2 * body);
    const auto height = floor_above(foot + ahead * (run + margin), ceiling);
    if (!height || *height <= margin) return std::nullopt;
    // This ray finds the floor's edge just under its top, so that a floor on pillars is found too.
    const Vec3 origin = world(foot + ahead * margin + unit_y * (*height - margin));
    const auto edge = context_.scene.pick_solid(origin, rotate(plane_.frame.rotation, ahead), older_objects());
    if (!edge || edge->distance > run + margin || context_.slope_of(edge->normal, edge->point) < steepest_base)
      return std::nullopt;
    const Vec3 top = foot + ahead * round_to_unit(edge->distance + margin, context_.fine_unit());
    const auto beyond = floor_above(top + ahead * (landing_depth * body), ceiling);
    if (!beyond || std::abs(*beyond - *height) > context_.character.step_height) return std::nullopt;
    coordinate(turns < 2 ? footprint.high : footprint.low, axis) = component(top, axis);
    return height;
  }

  /// A whole number of cells if there is room for one, and never too steep.
  [[nodiscard]] double height_for_run(double run) const {
    const double slope = std::min(context_.character.max_slope, 45.0) * (kind_ == BlockKind::stairs ? 0.8 : 0.6);
    const double height = run * sin_degrees(slope) / cos_degrees(slope);
    return height >= step_ ? step_ * std::floor(height / step_) : round_to_digits(std::max(height, run / 100), 1);
  }

  /// The size along the plane's normal, until the user sets it.
  [[nodiscard]] double default_depth(const Vec3& size, int turns) const {
    if (kind_ == BlockKind::box) return bodies(box_height);
    if (plane_.axis != 1) return rises(kind_) ? bodies(flight_width) : std::max(size.x, size.z);
    return rises(kind_) ? height_for_run(turns % 2 == 1 ? size.x : size.z) : bodies(storey_height);
  }

  /// Lowers the base to the lowest ground under a corner, so that no gap opens on a slope.
  void sink_into_terrain(Bounds& box) const {
    const Vec3 size = box.high - box.low;
    const double reach = std::max(size.x, size.z);
    double drop = 0;
    for (const Vec3& corner : {Vec3{}, Vec3{size.x, 0, 0}, Vec3{0, 0, size.z}, horizontal(size)}) {
      const double ground = floor_above(box.low + corner, reach).value_or(0);
      if (ground > -reach) drop = std::min(drop, ground);
    }
    box.low.y += drop;
  }

  [[nodiscard]] BlockPlan make_plan() {
    const Vec3 corner = snapped_corner();
    const int turns = turns_for(corner - plane_.start);
    Bounds box = spanning(plane_.start, corner);
    const bool is_on_floor = plane_.axis == 1 && plane_.side > 0;
    const auto landing = rises(kind_) && is_on_floor ? fit_to_landing(box, turns) : std::nullopt;
    depth_ = chosen_depth_ ? on_grid(*chosen_depth_) : landing.value_or(default_depth(box.high - box.low, turns));
    if (kind_ == BlockKind::room && plane_.axis != 1) depth_ = std::max(depth_, 3 * wall_thickness());
    coordinate(plane_.side > 0 ? box.high : box.low, plane_.axis) += plane_.side * depth_;
    if (plane_.is_on_terrain && is_on_floor && !rises(kind_)) sink_into_terrain(box);

    Vec3 size = box.high - box.low;
    if (turns % 2 == 1) std::swap(size.x, size.z);
    const Rotation rotation = plane_.frame.rotation * Rotation::about(unit_y, 90.0 * turns);
    return {kind_, world({center_of(box).x, box.low.y, center_of(box).z}),
            euler_degrees_of(rotation, {0, turns == 3 ? -90 : 90.0 * turns, 0}), size, wall_thickness()};
  }

  void apply_plan() {
    const BlockPlan plan = make_plan();
    if (plan == std::exchange(plan_, plan)) return;
    const Level& level = context_.level();
    std::vector<LevelObject> blocks = blocks_for(level, plan);
    const std::size_t drawn = level.objects.size() - first_;
    std::vector<Item> items;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      items.push_back({ItemKind::object, first_ + i});
      if (drawn == 0) continue;
      // They replace the blocks of the last update, whose names are therefore not taken.
      blocks[i].name = level.objects[first_ + i].name;
      blocks[i].group = level.objects[first_ + i].group;
    }
    if (context_.apply(undo_name(), {Splice<LevelObject>{first_, drawn, std::move(blocks)}}))
      context_.document.select(std::move(items));
  }

  ToolContext& context_;
  const BlockKind kind_ = context_.settings.blocks.kind;
  /// The index of the first object that the drag adds.
  const std::size_t first_ = context_.level().objects.size();
  DrawingPlane plane_;
  const ScreenPoint press_;
  InputState input_;
  bool has_begun_ = false;
  /// What lengths snap to.
  double step_ = 1;
  /// The corner that follows the pointer, in the plane's frame and not snapped.
  Vec3 corner_;
  /// How far the pointer has moved while it set the depth.
  ScreenPoint lift_;
  /// The size along the plane's normal: as it is, and as the user has set it.
  double depth_ = 0;
  std::optional<double> chosen_depth_;
  int extra_turns_ = 0;
  std::optional<BlockPlan> plan_;
};

}  // namespace

std::unique_ptr<ToolDrag> begin_draw_drag(ToolContext& context, const InputState& input) {
  return std::make_unique<DrawDrag>(context, input);
}

void show_draw_cursor(const ToolContext& context, const InputState& input, ToolOverlay& overlay) {
  const DrawingPlane plane = drawing_plane_at(context, input);
  show_grid_patch(context, plane.frame, plane.start, plane.axis, overlay);
}

std::string draw_hint(BlockKind kind) {
  const std::string rest = " Drag a dot to resize. B chooses the next shape.";
  if (rises(kind)) return "Drag from the foot to the top, or onto the floor to reach. R turns it." + rest;
  return (kind == BlockKind::room ? "Drag out the outside of a room." : "Drag on any surface to draw.") + rest;
}

void turn_inclines(ToolContext& context) {
  std::vector<Edit> edits;
  for (const Item& item : context.document.selection()) {
    if (item.kind != ItemKind::object) continue;
    const LevelObject& object = context.level().objects[item.index];
    const auto box = block_bounds(object);
    if (!box || !incline_of(object)) continue;
    LevelObject turned = resized(context.level(), object,
                                 {{box->low.z, box->low.y, box->low.x}, {box->high.z, box->high.y, box->high.x}});
    const Vec3 before = object.rotation.value_or(Vec3{});
    const Vec3 guess{before.x, std::remainder(before.y + 90, 360), before.z};
    const Vec3 degrees = euler_degrees_of(frame_of(object).rotation * Rotation::about(unit_y, 90), guess);
    turned.rotation = degrees == Vec3{} ? std::nullopt : std::optional(degrees);
    edits.emplace_back(Splice<LevelObject>{item.index, 1, {std::move(turned)}});
  }
  if (edits.empty()) return context.reject("select the stairs or the ramp to turn");
  context.apply("Turn " + name_of(context.level(), context.document.selection()), std::move(edits));
}

}  // namespace surefoot::editor
