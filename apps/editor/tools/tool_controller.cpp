#include "editor/tools/tool_controller.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/camera_controller.hpp"
#include "editor/tools/gizmo.hpp"
#include "editor/tools/ladder_site.hpp"
#include "editor/tools/lane_tool.hpp"
#include "editor/tools/launch_preview.hpp"
#include "editor/tools/measure_tool.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/scatter_brush.hpp"
#include "editor/tools/sculpt_brush.hpp"
#include "editor/tools/select_tool.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

/// In seconds. A longer frame, as after a pause, is clamped so that flying and sculpting do not jump.
constexpr double max_time_step = 0.25;
/// What a notch of the wheel multiplies a setting by.
constexpr double notch_factor = 1.15;

bool selects(Tool tool) { return tool == Tool::move || tool == Tool::turn || tool == Tool::scale; }
bool brushes(Tool tool) { return tool == Tool::sculpt || tool == Tool::scatter; }

}  // namespace

struct ToolController::Data {
  ToolContext context;
  Tool tool = Tool::move;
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
      return "Click or drag to select. Right button looks, WASD flies, middle button orbits, wheel zooms.";
    }
    if (tool == Tool::move) return "Drag an arrow, a square or the middle to move. Type a number as you drag.";
    return tool == Tool::turn ? "Drag a ring to turn. Type the degrees as you drag."
                              : "Drag a handle to scale, or the middle to scale evenly. Type a factor as you drag.";
  }
};

ToolController::ToolController(EditorDocument& document, EditorScene& scene)
    : data_(std::make_unique<Data>(Data{{document, scene}})) {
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

Tool ToolController::tool() const { return data_->tool; }

void ToolController::set_tool(Tool tool) {
  if (tool == data_->tool) return;
  synced().finish_drag();
  data_->tool = tool;
}

ToolSettings& ToolController::settings() { return synced().context.settings; }

bool ToolController::has_line(Tool tool) const { return data_->measure_tool.has_line(tool); }
void ToolController::clear_line(Tool tool) { data_->measure_tool.clear_line(tool); }

void ToolController::look_along_sight() { data_->measure_tool.look_along_sight(synced().context); }

void ToolController::frame_selection() {
  const Bounds bounds = bounds_of_selection(synced().context);
  frame(data_->context, bounds.empty() ? data_->context.scene.bounds() : bounds);
}

void ToolController::look_at(const Vec3& place) { look_from_open_side(synced().context, place, 7); }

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
  const auto site = prefab == Prefab::ladder ? ladder_site_near(context, place) : std::nullopt;
  return site ? add_ladder(context.document, *site) : add(context.document, prefab, place);
}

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
    return data_->input.right ? "WASD flies, Q and E go down and up, Shift hurries, and the wheel sets the speed."
                              : "Drag to orbit, or with Shift to pan.";
  }
  const std::string own = data_->drag ? data_->drag->hint() : "";
  return own.empty() ? data_->tool_hint() : own;
}

std::vector<std::string> ToolController::take_rejections() { return std::exchange(data_->context.rejections, {}); }

}  // namespace surefoot::editor
