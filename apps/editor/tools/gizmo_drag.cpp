#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/drag_selection.hpp"
#include "editor/tools/gizmo.hpp"
#include "editor/tools/ladder_site.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/select_tool.hpp"
#include "editor/tools/snapping.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

/// What the three gizmo drags share: the drag threshold, and typing an exact amount or an axis.
class GizmoDrag : public ToolDrag {
 public:
  GizmoDrag(ToolContext& context, const Gizmo& gizmo, const GizmoHandle& handle, const InputState& input)
      : context(context),
        dragged(context, gizmo.pivot),
        handle(handle),
        start_view(context.view),
        press(input.pointer),
        gizmo_(gizmo),
        input_(input) {}

  void update(const InputState& input, double /*seconds*/) final {
    input_ = input;
    has_begun_ |= context.view.is_drag(press, input.pointer);
    if (has_begun_) apply_drag();
  }

  void finish() final {
    // A click without a drag selects what is behind the gizmo, but only with a modifier or on the center handle.
    if (!has_begun_ && (input_.shift || input_.control || handle.kind == GizmoHandle::Kind::free))
      select_by_click(context, input_);
  }

  bool type(char letter) final {
    constexpr std::size_t max_letters = 16;
    if (const std::size_t axis = std::string_view("xyzXYZ").find(letter); axis != std::string_view::npos) {
      handle = {GizmoHandle::Kind::axis, static_cast<int>(axis % 3)};
    } else if (letter == '\b') {
      if (!typed_.empty()) typed_.pop_back();
    } else if (letter == '-') {
      typed_ = typed_.starts_with('-') ? typed_.substr(1) : '-' + typed_;
    } else if (letter == '.' || letter == ',') {
      if (typed_.find('.') == std::string::npos) typed_ += '.';
    } else if (letter >= '0' && letter <= '9') {
      if (typed_.size() < max_letters) typed_ += letter;
    } else {
      return false;
    }
    has_begun_ = true;
    apply_drag();
    return true;
  }

  [[nodiscard]] bool takes_key(char letter) const final { return letter == 'x' || letter == 'y' || letter == 'z'; }

  void show(ToolOverlay& overlay) const final {
    Gizmo now = gizmo_;
    now.pivot += applied.offset;
    show_gizmo(context.view, now, handle, has_begun_, overlay);
    if (!has_begun_) return;
    show_guides(overlay);
    overlay.label(now.pivot, typed_.empty() ? amount() : typed_ + "_", 2);
  }

  [[nodiscard]] std::string hint() const final {
    if (!typed_.empty())
      return undo_name() + " by " + typed_ + "_  Enter ends, X, Y or Z chooses the axis, Esc cancels.";
    return undo_name() + " by " + amount() + ". Type a number, or X, Y or Z. Ctrl switches snapping, Esc cancels.";
  }

 protected:
  /// Nothing if the pointer gives no usable transform, in which case the last one stays.
  virtual std::optional<DragTransform> target_transform(const std::optional<double>& typed) = 0;
  [[nodiscard]] virtual std::string amount() const = 0;
  virtual void show_guides(ToolOverlay& overlay) const {
    if (handle.kind != GizmoHandle::Kind::axis) return;
    const Vec3 reach = axis() * (100 * length(pivot() - context.view.eye));
    overlay.depth_line(pivot() - reach, pivot() + reach, color_of_axis(handle.axis));
  }

  [[nodiscard]] const Vec3& pivot() const { return gizmo_.pivot; }
  [[nodiscard]] const std::array<Vec3, 3>& axes() const { return gizmo_.axes; }
  [[nodiscard]] const Vec3& axis() const { return gizmo_.axes[handle.axis]; }
  [[nodiscard]] const ScreenPoint& pointer() const { return input_.pointer; }
  [[nodiscard]] bool snaps(bool is_set) const { return is_set != input_.control; }

  /// How many pixels the pointer has moved along the screen projection of a direction.
  [[nodiscard]] double pixels_along(const Vec3& direction) const {
    const ScreenPoint delta =
        *start_view.pixel_of(pivot() + direction * start_view.pixel_size_at(pivot())) - *start_view.pixel_of(pivot());
    const ScreenPoint moved = pointer() - press;
    const double size = pixels_between(delta, {});
    return size > 0 ? (moved.x * delta.x + moved.y * delta.y) / size : 0;
  }

  ToolContext& context;
  const DragSelection dragged;
  GizmoHandle handle;
  /// The camera and the pointer as they were at the press.
  const EditorCamera start_view;
  const ScreenPoint press;
  /// The last transform that the document accepted.
  DragTransform applied;

 private:
  void apply_drag() {
    const auto next = target_transform(io::parse_number(typed_));
    if (!next) return;
    if (next->offset == tried_.offset && next->rotation == tried_.rotation && next->scaling == tried_.scaling) return;
    tried_ = *next;
    if (context.apply(undo_name(), dragged.edits_for(*next))) applied = *next;
  }

  Gizmo gizmo_;
  InputState input_;
  bool has_begun_ = false;
  std::string typed_;
  DragTransform tried_;
};

class TranslateDrag final : public GizmoDrag {
 public:
  TranslateDrag(ToolContext& context, const Gizmo& gizmo, const GizmoHandle& handle, const InputState& input)
      : GizmoDrag(context, gizmo, handle, input),
        active_(active_transform(context)),
        corner_(bounds_of_selection(context).low) {
    if (handle.kind != GizmoHandle::Kind::free) return;
    extent_ = dragged.extent({});
    own_extent_ = dragged.extent(active_.rotation);
  }

  [[nodiscard]] std::string undo_name() const override { return "Move"; }

 private:
  [[nodiscard]] bool has_world_axes() const { return axes() == Gizmo{}.axes; }
  [[nodiscard]] bool is_on_grid() const { return snaps(context.settings.snapping.to_grid); }

  std::optional<DragTransform> target_transform(const std::optional<double>& typed) override {
    if (typed && handle.kind == GizmoHandle::Kind::axis) return DragTransform{exact(axis() * *typed)};
    std::optional<DragTransform> result;
    // Seen from the front or the side, a surface under the pointer may be at any depth.
    if (handle.kind == GizmoHandle::Kind::free && context.settings.snapping.to_surfaces &&
        !context.view.is_elevation() && dragged.can_snap_to_surface())
      result = onto_surface();
    if (!result) result = along_handle();
    if (!typed) return result;
    // Without a single axis, the typed number is a distance in the direction of the drag.
    const Vec3 delta = result ? normalized(result->offset) : Vec3{};
    return DragTransform{exact((delta != Vec3{} ? delta : axes()[handle.affects_axis(0) ? 0 : 1]) * *typed)};
  }

  /// Whether the selection's low side lies on the grid. If so it is kept there, though its middle may be off the grid.
  [[nodiscard]] bool has_side_on_grid(int axis) const {
    const double side = component(corner_, axis);
    return std::abs(snapped(side, context.settings.snapping.grid_step) - side) < context.fine_unit();
  }

  /// Along a world axis, a typed length is not rounded.
  [[nodiscard]] Vec3 exact(const Vec3& delta) const {
    return largest(absolute(delta)) == length(delta) ? delta : round_to_unit(delta, context.fine_unit());
  }

  [[nodiscard]] std::optional<DragTransform> along_handle() const {
    Vec3 normal = start_view.forward();
    if (handle.kind == GizmoHandle::Kind::plane) normal = axis();
    if (handle.kind == GizmoHandle::Kind::axis) normal = across(-start_view.toward_eye(pivot()), axis());
    const auto from = start_view.ray_through(press).on_plane(pivot(), normal);
    const auto to = context.view.ray_through(pointer()).on_plane(pivot(), normal);
    if (!from || !to) return std::nullopt;
    Vec3 offset;
    for (int i = 0; i < 3; ++i) {
      if (!handle.affects_axis(i)) continue;
      const double delta = dot(*to - *from, axes()[i]);
      // The grid is in world space. Along local axes, the distance moved is snapped instead of the position.
      const double start = has_world_axes() && !has_side_on_grid(i) ? component(active_.position, i) : 0;
      offset += axes()[i] * (is_on_grid() ? snapped(start + delta, context.settings.snapping.grid_step) - start
                                          : round_to_unit(delta, context.pointer_unit(pivot())));
    }
    return DragTransform{has_world_axes() ? offset : round_to_unit(offset, context.fine_unit())};
  }

  [[nodiscard]] bool is_one_ladder() const {
    const auto items = context.document.selection();
    return items.size() == 1 && items.front().kind == ItemKind::object &&
           role_of(context.level().objects[items.front().index]) == Role::ladder;
  }

  /// The ladder keeps its size, and stands at the foot of the wall with its back on it.
  [[nodiscard]] DragTransform onto_ladder_site(const LadderSite& site) const {
    const Rotation facing = Rotation::from_degrees(site.rotation);
    const Vec3 foot = rotate(facing, {center_of(own_extent_).x, own_extent_.low.y, own_extent_.low.z});
    return {site.position - round_to_unit(foot, context.fine_unit()) - pivot(), facing * inverse(active_.rotation)};
  }

  [[nodiscard]] std::optional<DragTransform> onto_surface() const {
    const ObjectFilter is_other = [&](std::size_t object) { return !dragged.has_object(object); };
    const auto pick = context.solid_at(pointer(), is_other);
    if (!pick) return std::nullopt;
    const PickHit spot = context.snap_hit(*pick, is_on_grid(), is_other);
    constexpr double steepest_floor = 60;
    const bool is_floor = context.slope_of(spot.normal, spot.point) < steepest_floor;
    if (const auto site = !is_floor && is_one_ladder() ? ladder_site_near(context, spot.point) : std::nullopt) {
      return onto_ladder_site(*site);
    }
    DragTransform result;
    Vec3 lift = spot.normal * -own_extent_.low.y;
    if (context.settings.snapping.aligns_to_normal) {
      const Vec3 own_up = rotate(active_.rotation, unit_y);
      const Vec3 rotation_axis = cross(own_up, spot.normal);
      const double angle = atan2_degrees(length(rotation_axis), dot(own_up, spot.normal));
      result.rotation =
          Rotation::about(rotation_axis != Vec3{} ? rotation_axis : rotate(active_.rotation, {1, 0, 0}), angle);
    } else {
      // On a slope, put the center of the base on the ground. Standing on one edge, the object would seem to hover.
      const Vec3 out = is_floor ? context.up_at(spot.point) : spot.normal;
      lift = out * (dot(half_size_of(extent_), absolute(out)) - dot(center_of(extent_), out));
    }
    result.offset = spot.point + round_to_unit(lift, context.fine_unit()) - pivot();
    for (const int axis : {0, 2}) {
      if (!is_on_grid() || !has_side_on_grid(axis) || major_axis(spot.normal) == axis) continue;
      coordinate(result.offset, axis) = snapped(component(result.offset, axis), context.settings.snapping.grid_step);
    }
    return result;
  }

  [[nodiscard]] std::string amount() const override {
    const Vec3& offset = applied.offset;
    const double body = context.character.height;
    if (handle.kind == GizmoHandle::Kind::axis) return format_units(dot(offset, axis()), body);
    return io::format_rounded(offset, body) + " units";
  }

  void show_guides(ToolOverlay& overlay) const override {
    GizmoDrag::show_guides(overlay);
    overlay.line(pivot(), pivot() + applied.offset, colors::plain);
    overlay.spot(pivot(), colors::plain, 3);
    const double step = context.settings.snapping.grid_step;
    const Vec3 middle = active_.position + applied.offset;
    if (!is_on_grid() || step < 5 * context.view.pixel_size_at(middle)) return;
    // Draw the grid around the item, in the plane of the drag or else in the most level plane that holds the axis.
    int flat = handle.kind == GizmoHandle::Kind::plane ? handle.axis : 1;
    if (handle == GizmoHandle{GizmoHandle::Kind::axis, 1})
      flat = std::abs(dot(context.view.forward(), axes()[0])) > 0.7 ? 0 : 2;
    const Vec3 x = axes()[(flat + 1) % 3] * step;
    const Vec3 y = axes()[(flat + 2) % 3] * step;
    constexpr int reach = 8;
    for (int i = 1 - reach; i < reach; ++i) {
      const double half = std::sqrt(reach * reach - i * i);
      overlay.depth_line(middle + x * i - y * half, middle + x * i + y * half, faded(colors::plain, 0.35F));
      overlay.depth_line(middle + y * i - x * half, middle + y * i + x * half, faded(colors::plain, 0.35F));
    }
  }

  Transform active_;
  /// The low corner of the selection's AABB.
  Vec3 corner_;
  Bounds extent_;
  Bounds own_extent_;
};

class RotateDrag final : public GizmoDrag {
 public:
  using GizmoDrag::GizmoDrag;

  [[nodiscard]] std::string undo_name() const override { return "Turn"; }

 private:
  [[nodiscard]] Vec3 to_eye() const { return start_view.toward_eye(pivot()); }
  [[nodiscard]] Vec3 rotation_axis() const { return handle.kind == GizmoHandle::Kind::free ? to_eye() : axis(); }
  /// The pointer cannot circle a ring that is seen edge on, so such a ring is dragged along its tangent.
  [[nodiscard]] bool is_edge_on() const { return std::abs(dot(rotation_axis(), to_eye())) < 0.3; }

  [[nodiscard]] Vec3 spoke_under(const PickRay& ray) const {
    const auto point = is_edge_on() ? std::nullopt : ray.on_plane(pivot(), rotation_axis());
    return leveled(point ? *point - pivot() : (is_edge_on() ? to_eye() : ray.direction), rotation_axis());
  }

  [[nodiscard]] double pointed_angle() const {
    if (is_edge_on())
      return pixels_along(cross(rotation_axis(), to_eye())) / gizmo_pixels(start_view) * 180 / std::numbers::pi;
    const Vec3 from = spoke_under(start_view.ray_through(press));
    const Vec3 to = spoke_under(context.view.ray_through(pointer()));
    return atan2_degrees(dot(cross(from, to), rotation_axis()), dot(from, to));
  }

  std::optional<DragTransform> target_transform(const std::optional<double>& typed) override {
    const Snapping& snapping = context.settings.snapping;
    pointer_angle_ += std::remainder(pointed_angle() - pointer_angle_, 360);
    angle_ = typed.value_or(snapped(pointer_angle_, snaps(snapping.to_angles) ? snapping.angle_step : 0.5));
    return DragTransform{.rotation = Rotation::about(rotation_axis(), angle_)};
  }

  [[nodiscard]] std::string amount() const override { return format_degrees(angle_); }

  void show_guides(ToolOverlay& overlay) const override {
    GizmoDrag::show_guides(overlay);
    const double radius = gizmo_pixels(context.view) * context.view.pixel_size_at(pivot());
    const Vec3 spoke = spoke_under(start_view.ray_through(press)) * radius;
    overlay.line(pivot(), pivot() + spoke, colors::plain);
    overlay.line(pivot(), pivot() + rotate(applied.rotation, spoke), colors::highlighted);
  }

  double pointer_angle_ = 0;
  double angle_ = 0;
};

class ScaleDrag final : public GizmoDrag {
 public:
  using GizmoDrag::GizmoDrag;

  [[nodiscard]] std::string undo_name() const override { return "Scale"; }

 private:
  [[nodiscard]] double pointed_factor() const {
    const EditorCamera& view = start_view;
    if (handle.kind == GizmoHandle::Kind::free)
      return std::exp2(pixels_along(view.right() + view.up()) / gizmo_pixels(view));
    // The point that was pressed stays under the pointer.
    const ScreenPoint arm = press - *view.pixel_of(pivot());
    const Vec3 outward =
        handle.kind == GizmoHandle::Kind::axis ? axis() : normalized(view.right() * arm.x - view.up() * arm.y);
    return 1 + pixels_along(outward) / std::max(pixels_between(arm, {}), gizmo_pixels(view) / 4);
  }

  std::optional<DragTransform> target_transform(const std::optional<double>& typed) override {
    const Snapping& snapping = context.settings.snapping;
    const double step = snaps(snapping.to_scales) && snapping.scale_step > 0 ? snapping.scale_step : 0.01;
    factor_ = typed.value_or(std::max(1 + snapped(pointed_factor() - 1, step), std::min(step, 1.0)));
    // Typing "0.5" passes through "0", which is not a valid scale.
    if (factor_ == 0) factor_ = 1;
    const auto along = [&](int i) { return handle.affects_axis(i) ? factor_ : 1; };
    return DragTransform{.scaling = {along(0), along(1), along(2)}, .axes = axes()};
  }

  [[nodiscard]] std::string amount() const override { return "×" + io::format_rounded(factor_, 1); }

  double factor_ = 1;
};

}  // namespace

std::unique_ptr<ToolDrag> begin_gizmo_drag(ToolContext& context, const Gizmo& gizmo, const GizmoHandle& handle,
                                           const InputState& input) {
  if (gizmo.tool == Tool::move) return std::make_unique<TranslateDrag>(context, gizmo, handle, input);
  if (gizmo.tool == Tool::turn) return std::make_unique<RotateDrag>(context, gizmo, handle, input);
  return std::make_unique<ScaleDrag>(context, gizmo, handle, input);
}

}  // namespace surefoot::editor
