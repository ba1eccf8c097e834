#include "editor/tools/tool_controller.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/model/groups.hpp"
#include "editor/tools/block_overlay.hpp"
#include "editor/tools/blockout_tools.hpp"
#include "editor/tools/camera_controller.hpp"
#include "editor/tools/draw_tool.hpp"
#include "editor/tools/gizmo.hpp"
#include "editor/tools/ladder_site.hpp"
#include "editor/tools/lane_stitcher.hpp"
#include "editor/tools/lane_tool.hpp"
#include "editor/tools/launch_preview.hpp"
#include "editor/tools/measure_tool.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/scatter_brush.hpp"
#include "editor/tools/sculpt_brush.hpp"
#include "editor/tools/select_tool.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/wire_tool.hpp"

namespace surefoot::editor {
namespace {

/// In seconds. A longer frame, as after a pause, is clamped so that flying and sculpting do not jump.
constexpr double max_time_step = 0.25;
/// What a notch of the wheel multiplies a setting by.
constexpr double notch_factor = 1.15;

bool selects(Tool tool) { return tool == Tool::move || tool == Tool::turn || tool == Tool::scale; }
bool brushes(Tool tool) { return tool == Tool::sculpt || tool == Tool::scatter; }

/// Even light on a plain backdrop. Fog would hide the level from the distant eye, and shadows would read as shapes.
viewer::Atmosphere orthographic_atmosphere(const EditorCamera& view) {
  constexpr viewer::Color backdrop{0.06F, 0.07F, 0.09F};
  return {.sun_direction = normalized(view.up() * 0.5 - view.right() * 0.35 - view.forward()),
          .sun = {0.55F, 0.55F, 0.55F},
          .has_shadows = false,
          .sky = backdrop,
          .horizon = backdrop,
          .fog = backdrop};
}

}  // namespace

struct ToolController::Data {
  Data(EditorDocument& document, EditorScene& scene) : context{document, scene} {}

  ToolContext context;
  LaneStitcher lane_stitcher{context};
  Tool tool = Tool::move;
  bool has_blocked_out = false;
  ViewMode view_mode = ViewMode::perspective;
  /// The camera to go back to from an orthographic view.
  CameraPose perspective_pose;
  CameraController camera_controller;
  MeasureTool measure_tool;
  CharacterPreview preview;
  LaunchPreview launch_preview;
  InputState input;
  /// The pointer's last position in the viewport.
  std::optional<ScreenPoint> pointer;

  std::unique_ptr<ToolDrag> drag;
  /// Set while there is a drag that edits the level.
  std::optional<TransactionHandle> transaction;
  /// The document's revision when the tools last saw it.
  std::uint64_t revision = 0;

  void sync() {
    const EditorDocument& document = context.document;
    // A drag holds a copy of what it edits, so it must end if anything else changes the level.
    if (transaction && (!transaction->is_open() || document.revision() != revision)) end_drag();
    context.scene.sync(document);
    context.scene.visibility().restrict_selection(context.document);
    if (!drag) keep_eye_outside_level(context);
    const std::uint64_t before = std::exchange(revision, document.revision());
    if (before == revision) return;
    const double old_height = std::exchange(context.character, settings_of(player_character(context.level()))).height;
    if (before != 0 && old_height == context.character.height) return;
    context.settings.snapping.grid_step = nice_number(context.character.height / 4);
    context.settings.brush.radius = round_to_digits(context.character.height * 5 / 3, 2);
  }

  [[nodiscard]] bool is_pointing() const { return input.is_over_view && !drag && !camera_controller.is_steering(); }

  /// The handle that a press would grab. A waypoint wins over every handle but the center.
  [[nodiscard]] std::optional<GizmoHandle> hovered_handle(const Gizmo& gizmo) const {
    const auto handle = pick_handle(context.view, gizmo, input.pointer);
    const bool gives_way = tool == Tool::move && handle && handle->kind != GizmoHandle::Kind::free;
    return gives_way && waypoint_at(context, input.pointer) ? std::nullopt : handle;
  }

  [[nodiscard]] std::optional<LaneHandle> hovered_lane() const {
    const bool takes_lanes = is_pointing() && (tool == Tool::move || tool == Tool::lane);
    return takes_lanes ? lane_handle_at(context, input.pointer, tool == Tool::lane) : std::nullopt;
  }

  [[nodiscard]] std::unique_ptr<ToolDrag> drag_for_press() {
    if (tool == Tool::sculpt) return begin_sculpt_drag(context, input);
    if (tool == Tool::scatter) return begin_scatter_drag(context, input);
    if (tool == Tool::lane) return begin_lane_drag(context, input);
    if (is_blockout_tool(tool)) return begin_blockout_drag(context, tool, input);
    if (!selects(tool)) return measure_tool.begin(context, tool, input);
    const auto gizmo = gizmo_for(context, tool);
    if (const auto handle = gizmo ? hovered_handle(*gizmo) : std::nullopt)
      return begin_gizmo_drag(context, *gizmo, *handle, input);
    const auto waypoint =
        tool == Tool::move && !input.shift && !input.control ? waypoint_at(context, input.pointer) : std::nullopt;
    if (const auto lane = waypoint ? std::nullopt : hovered_lane())
      return begin_lane_handle_drag(context, *lane, input);
    if (!waypoint) return begin_select_drag(context, input);
    if (!context.document.is_selected(*waypoint)) context.document.select({*waypoint});
    return begin_gizmo_drag(context, *gizmo_for(context, tool), {}, input);
  }

  void begin_drag() {
    drag = drag_for_press();
    if (!drag || drag->undo_name().empty()) return;
    transaction.emplace().begin(context.document, drag->undo_name());
  }

  void end_drag() {
    if (transaction) transaction->commit();
    drag.reset();
    transaction.reset();
    context.scene.sync(context.document);
  }

  void finish_drag() {
    if (drag) drag->finish();
    end_drag();
  }

  /// Records the drag's own edits as seen, so that `sync` does not end the drag for them.
  void accept_own_edits() {
    if (drag) revision = context.document.revision();
  }

  void turn_wheel() {
    if (drag && drag->turn_wheel(input.wheel)) return;
    ToolSettings& settings = context.settings;
    const auto turn = [&](double& value, double least, double most) {
      value = round_to_digits(std::clamp(value * std::pow(notch_factor, input.wheel), least, most), 3);
    };
    if (camera_controller.is_steering() && input.right) {
      turn(settings.fly_speed, 1 / max_fly_speed, max_fly_speed);
    } else if (brushes(tool) && input.control) {
      turn(settings.brush.radius, min_brush_radius * context.character.height,
           max_brush_radius * context.character.height);
    } else if (tool == Tool::sculpt && input.shift) {
      turn(settings.brush.strength, min_brush_strength, 1);
    } else {
      zoom(context, input.pointer, input.wheel);
    }
  }

  void show_tool(ToolOverlay& overlay) const {
    const auto gizmo = transaction ? std::nullopt : gizmo_for(context, tool);
    const auto highlighted = gizmo && is_pointing() ? hovered_handle(*gizmo) : std::nullopt;
    const auto lane = highlighted ? std::nullopt : hovered_lane();
    show_lanes(context, lane, overlay);
    const bool may_select = selects(tool) && is_pointing() && !highlighted && !lane;
    show_selection(context, may_select ? item_at(context, input.pointer) : std::nullopt, overlay);
    if (is_blockout_tool(tool) && !drag) show_blockout_tool(context, tool, input, is_pointing(), overlay);
    if (gizmo) show_gizmo(context.view, *gizmo, highlighted, false, overlay);
    if (tool == Tool::sculpt && is_pointing()) show_sculpt_brush(context, input, overlay);
    if (tool == Tool::scatter && is_pointing()) show_scatter_brush(context, input, overlay);
  }

  /// Triangles are outlined only around the point under the pointer.
  void show_hit_shapes(std::vector<viewer::Line>& lines) const {
    const auto pick = pointer ? context.solid_at(*pointer) : std::nullopt;
    context.scene.show_hit_shapes(pick ? pick->point : context.view.focus(), lines);
  }

  /// Draws everything that has labels.
  void show_measurements(ToolOverlay& overlay) {
    if (drag) drag->show(overlay);
    show_block_labels(context, tool == Tool::draw || tool == Tool::resize, overlay);
    show_wires(context, context.settings.aids.rules || tool == Tool::wire, overlay);
    measure_tool.show(context, overlay);
    launch_preview.show(context, overlay);
    const AidSettings& aids = context.settings.aids;
    const bool jumps = aids.jump && !measure_tool.has_line(Tool::ruler);
    const auto ground = is_pointing() && (aids.figure || jumps) ? context.solid_at(input.pointer) : std::nullopt;
    if (!ground) return;
    preview.stand(context, ground->point, jumps ? context.view.right() : -context.view.heading());
    preview.show_avatar(context, overlay);
    if (aids.figure) preview.show_dimensions(context, overlay);
    if (jumps) preview.show_jump(context, std::nullopt, overlay);
  }

  void set_view_of(viewer::RenderScene& render_scene) const {
    render_scene.view = context.view.camera(context.character.height);
    render_scene.field_of_view = EditorCamera::field_of_view;
    // The level is within half the eye's distance of the focus.
    if (context.view.is_orthographic())
      render_scene.orthographic = {context.view.orthographic_height, 2 * context.view.distance};
    render_scene.focus = context.view.focus();
    render_scene.up = context.view.vertical();
    render_scene.body_height = context.character.height;
  }

  /// Thins the fog with distance from the level, so that a view of the whole level is not lost in it.
  void thin_fog(viewer::Atmosphere& atmosphere) const {
    constexpr double clearness = 5;
    const double gap = length(gaps_between(context.scene.bounds(), {context.view.eye, context.view.eye}));
    atmosphere.fog_distance = context.settings.aids.fog ? std::max(atmosphere.fog_distance, clearness * gap) : infinity;
  }

  [[nodiscard]] std::string tool_hint() const {
    if (const auto lane = hovered_lane(); lane || tool == Tool::lane) return lane_hint(context, lane);
    if (is_blockout_tool(tool)) return blockout_hint(context, tool);
    switch (tool) {
      case Tool::sculpt:
        return sculpt_hint(context.settings.brush.sculpt) + " Ctrl+wheel sizes the brush.";
      case Tool::scatter:
        return scatter_hint(context) + " Ctrl+wheel sizes the brush.";
      case Tool::ruler:
        return "Drag to measure, with Shift straight up. Drag an end to move it, or click to put the ruler away.";
      case Tool::sight:
        return "Drag from where the hero stands to a landmark, or click a landmark. Drag an end to move it.";
      default:
        break;
    }
    if (!gizmo_for(context, tool)) {
      if (context.view.is_orthographic()) return "Click or drag to select. Right button pans, wheel zooms.";
      return "Click or drag to select. Right button looks, " + context.settings.fly_keys +
             " flies, middle button orbits, wheel zooms.";
    }
    if (tool == Tool::move) return "Drag an arrow, a square or the middle to move. Type a number as you drag.";
    return tool == Tool::turn ? "Drag a ring to turn. Type the degrees as you drag."
                              : "Drag a handle to scale, or the middle to scale evenly. Type a factor as you drag.";
  }
};

ToolController::ToolController(EditorDocument& document, EditorScene& scene)
    : data_(std::make_unique<Data>(document, scene)) {
  data_->sync();
  // Start behind the player and a little to one side, so that no gizmo axis is seen end on.
  constexpr double aside = 30;
  const Vec3 up = data_->context.up_at(scene.spawn());
  data_->context.view.aim(up, forward_for(scene.spawn_facing() + aside, up), 0);
  look_from_open_side(data_->context, scene.spawn(), 10);
}

ToolController::~ToolController() = default;

ToolController::Data& ToolController::synced() const {
  data_->sync();
  return *data_;
}

void ToolController::set_size(double width, double height) {
  data_->context.view.width = std::max(width, 1.0);
  data_->context.view.height = std::max(height, 1.0);
}

void ToolController::update(const InputState& input, double seconds) {
  Data& data = synced();
  seconds = std::min(seconds, max_time_step);
  const InputState before = std::exchange(data.input, input);
  if (input.is_over_view) data.pointer = input.pointer;
  data.camera_controller.update(data.context, before, input, seconds, !data.drag);
  if (input.wheel != 0 && input.is_over_view) data.turn_wheel();
  if (input.left && !before.left && data.is_pointing()) {
    data.begin_drag();
    seconds = 0;
  }
  if (!data.drag) return;
  data.drag->update(input, seconds);
  if (!input.left) data.finish_drag();
  data.accept_own_edits();
}

bool ToolController::cancel() {
  Data& data = synced();
  if (!data.drag) return false;
  data.drag->cancel();
  if (data.transaction) data.transaction->cancel();
  data.end_drag();
  return true;
}

bool ToolController::type(char letter) {
  Data& data = synced();
  if (!data.drag) return false;
  if (letter == '\n') data.finish_drag();
  const bool is_wanted = !data.drag || data.drag->type(letter);
  data.accept_own_edits();
  return is_wanted;
}

bool ToolController::takes_key(char letter) const { return data_->drag && data_->drag->takes_key(letter); }

Tool ToolController::tool() const { return data_->tool; }

void ToolController::set_tool(Tool tool) {
  if (tool == data_->tool) return;
  synced().finish_drag();
  data_->tool = tool;
  if (is_blockout_tool(tool) && !std::exchange(data_->has_blocked_out, true)) settings().snapping.to_grid = true;
}

ToolSettings& ToolController::settings() { return synced().context.settings; }

bool ToolController::has_line(Tool tool) const { return data_->measure_tool.has_line(tool); }
void ToolController::clear_line(Tool tool) { data_->measure_tool.clear_line(tool); }

void ToolController::look_along_sight() {
  if (has_line(Tool::sight)) set_view_mode(ViewMode::perspective);
  data_->measure_tool.look_along_sight(synced().context);
}

ViewMode ToolController::view_mode() const { return data_->view_mode; }

void ToolController::set_view_mode(ViewMode mode) {
  Data& data = synced();
  if (mode == data.view_mode) return;
  data.finish_drag();
  data.perspective_pose = camera_pose();
  if (mode == ViewMode::perspective) return set_camera_pose(data.perspective_pose);
  ToolContext& context = data.context;
  const EditorCamera& view = context.view;
  Vec3 focus = view.focus();
  if (const Bounds selected = bounds_of_selection(context); !selected.empty()) {
    focus = center_of(selected);
  } else if (const auto hit = context.solid_at({view.width / 2, view.height / 2}); hit && !view.is_orthographic()) {
    focus = hit->point;
  }
  make_orthographic(context, mode, focus);
  data.view_mode = mode;
}

CameraPose ToolController::camera_pose() const {
  const EditorCamera& view = data_->context.view;
  if (view.is_orthographic()) return data_->perspective_pose;
  return {view.eye, view.vertical(), view.heading(), view.pitch(), view.distance};
}

void ToolController::set_camera_pose(const CameraPose& pose) {
  EditorCamera& view = data_->context.view;
  data_->view_mode = ViewMode::perspective;
  view.orthographic_height = 0;
  view.eye = pose.eye;
  view.distance = pose.distance;
  view.aim(pose.vertical, pose.heading, pose.pitch);
}

void ToolController::look_over_level() {
  set_view_mode(ViewMode::perspective);
  editor::look_over_level(data_->context);
}

void ToolController::frame_selection() {
  const Bounds bounds = bounds_of_selection(synced().context);
  frame(data_->context, bounds.empty() ? data_->context.scene.bounds() : bounds);
}

void ToolController::look_at(const Vec3& place) {
  set_view_mode(ViewMode::perspective);
  look_from_open_side(data_->context, place, 7);
}

std::optional<Vec3> ToolController::ground_under_pointer() const {
  data_->sync();
  const auto pick = data_->pointer ? data_->context.solid_at(*data_->pointer) : std::nullopt;
  return pick ? std::optional(pick->point) : std::nullopt;
}

Vec3 ToolController::place_for(const ScreenPoint& pixel) const {
  const ToolContext& context = synced().context;
  return context.place_at(pixel, context.view.focus(), context.settings.snapping.to_grid);
}

std::optional<Error> ToolController::add_prefab(Prefab prefab, const Vec3& place) {
  const ToolContext& context = synced().context;
  if (prefab == Prefab::grass) return add_grass_at(synced().context, place);
  const auto site = prefab == Prefab::ladder ? ladder_site_near(context, place) : std::nullopt;
  return site ? add_ladder(context.document, *site) : add(context.document, prefab, place);
}

std::optional<Error> ToolController::add_group(const std::string& group, const Vec3& place) {
  const ToolContext& context = synced().context;
  Bounds bounds;
  for (const Item& item : members_of(context.level(), group)) bounds = merged(bounds, context.scene.bounds_of(item));
  const Vec3 base{center_of(bounds).x, bounds.low.y, center_of(bounds).z};
  Vec3 offset = round_to_unit(place - base, context.fine_unit());
  if (const Snapping& snapping = context.settings.snapping; snapping.to_grid)
    offset = {snapped(offset.x, snapping.grid_step), offset.y, snapped(offset.z, snapping.grid_step)};
  return add_group_copy(context.document, group, offset);
}

void ToolController::turn_inclines() { editor::turn_inclines(synced().context); }

std::optional<ScreenPoint> ToolController::pixel_of(const Vec3& point) const {
  return data_->context.view.pixel_of(point);
}

void ToolController::show(viewer::RenderScene& render_scene) const {
  Data& data = synced();
  const ToolContext& context = data.context;
  data.set_view_of(render_scene);
  if (context.settings.aids.slopes) render_scene.slope_limit = context.character.max_slope;
  context.scene.show(render_scene);
  data.thin_fog(render_scene.atmosphere);
  if (context.settings.aids.hit_shapes) data.show_hit_shapes(render_scene.lines);
  ToolOverlay overlay{context.view, render_scene};
  if (context.view.is_orthographic()) {
    render_scene.atmosphere = orthographic_atmosphere(context.view);
    show_grid_and_edges(context, overlay);
  }
  data.show_tool(overlay);
  data.show_measurements(overlay);
}

std::vector<ViewLabel> ToolController::labels() const {
  viewer::RenderScene unseen;
  ToolOverlay overlay{.view = synced().context.view, .render_scene = unseen, .is_for_labels = true};
  data_->show_measurements(overlay);
  return std::move(overlay.labels);
}

std::string ToolController::hint() const {
  data_->sync();
  if (data_->camera_controller.is_steering()) {
    const ToolSettings& settings = data_->context.settings;
    if (data_->context.view.is_orthographic()) return "Drag to pan.";
    return data_->input.right ? settings.fly_keys + " flies, " + settings.climb_keys +
                                    " go down and up, Shift hurries, and the wheel sets the speed."
                              : "Drag to orbit, or with Shift to pan.";
  }
  const std::string own = data_->drag ? data_->drag->hint() : "";
  return own.empty() ? data_->tool_hint() : own;
}

std::vector<std::string> ToolController::take_rejections() { return std::exchange(data_->context.rejections, {}); }
std::vector<std::string> ToolController::take_notices() { return std::exchange(data_->context.notices, {}); }

}  // namespace surefoot::editor
