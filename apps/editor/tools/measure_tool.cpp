#include "editor/tools/measure_tool.hpp"

#include <algorithm>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/scene/drawn_hit.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

using MeasureLine = MeasureTool::Line;

// In character heights.
constexpr double eye_height = 0.9;
/// A line of sight ends this far off a surface, or the surface would occlude its own point.
constexpr double landmark_gap = 0.02;

constexpr double end_pixels = 5;

Vec3 eyes_of(const ToolContext& context, const MeasureLine& sight) {
  return sight.ends[0] + context.up_at(sight.ends[0]) * (eye_height * context.character.height);
}

std::optional<std::size_t> end_at(const EditorCamera& view, const std::optional<MeasureLine>& line,
                                  const ScreenPoint& pixel) {
  for (std::size_t i = 0; line && i < 2; ++i) {
    const auto seen = view.pixel_of(line->ends[i]);
    if (seen && pixels_between(*seen, pixel) < 2.5 * end_pixels * view.density()) return i;
  }
  return std::nullopt;
}

class MeasureDrag final : public ToolDrag {
 public:
  MeasureDrag(ToolContext& context, Tool tool, std::optional<MeasureLine>& line, const InputState& input)
      : context_(context),
        tool_(tool),
        line_(line),
        before_(line),
        press_(input.pointer),
        dragged_end_(end_at(context.view, line, input.pointer)) {
    if (dragged_end_) {
      edited_ = *line;
    } else {
      edited_.ends.fill(context.place_at(input.pointer, context.view.focus(), is_on_grid(input)));
    }
  }

  void update(const InputState& input, double /*seconds*/) override {
    has_begun_ |= context_.view.is_drag(press_, input.pointer);
    if (!has_begun_) return;
    const std::size_t end = dragged_end_.value_or(1);
    if (tool_ == Tool::ruler && input.shift) {
      move_upright(end, input.pointer);
    } else if (tool_ == Tool::ruler || end == 0 || !aim_at(input.pointer)) {
      edited_.ends[end] = context_.place_at(input.pointer, edited_.ends[1 - end], is_on_grid(input));
    }
    line_ = edited_;
  }

  void finish() override {
    if (has_begun_ || dragged_end_) return;
    edited_.ends[0] = before_ ? before_->ends[0] : context_.scene.spawn();
    line_ = tool_ == Tool::sight && aim_at(press_) ? std::optional(edited_) : std::nullopt;
  }

  void cancel() override { line_ = before_; }

 private:
  [[nodiscard]] bool is_on_grid(const InputState& input) const {
    return context_.settings.snapping.to_grid != input.control;
  }

  void move_upright(std::size_t end, const ScreenPoint& pixel) {
    const Vec3& base = edited_.ends[1 - end];
    const Vec3 up = context_.up_at(base);
    if (const auto point = context_.view.ray_through(pixel).on_plane(base, across(base - context_.view.eye, up))) {
      edited_.ends[end] = base + up * round_to_unit(dot(*point - base, up), context_.pointer_unit(base));
    }
  }

  /// Anything that the game draws can be the target, even a translucent goal. Returns false if there is nothing at the
  /// pixel.
  bool aim_at(const ScreenPoint& pixel) {
    const PickRay ray = context_.view.ray_through(pixel);
    const auto pick = first_drawn_hit(context_.scene, ray.origin, ray.direction, infinity, Translucent::blocks);
    edited_.landmark = 0;
    if (!pick) return false;
    edited_.ends[1] = pick->point + pick->normal * (landmark_gap * context_.character.height);
    if (pick->item.kind != ItemKind::object) return true;
    // A target object does not occlude itself, unless it is a terrain or the character stands on it.
    const Bounds bounds = grown(context_.scene.bounds_of(pick->item), splat(context_.character.radius));
    if (!contains(bounds, {edited_.ends[0], edited_.ends[0]}) &&
        context_.scene.terrain_of(pick->item.index) == nullptr) {
      edited_.landmark = context_.document.object_revisions()[pick->item.index].uid;
    }
    return true;
  }

  ToolContext& context_;
  Tool tool_;
  std::optional<MeasureLine>& line_;
  std::optional<MeasureLine> before_;
  ScreenPoint press_;
  std::optional<std::size_t> dragged_end_;
  MeasureLine edited_;
  bool has_begun_ = false;
};

void show_body_marks(const ToolContext& context, const Vec3& from, const Vec3& to, ToolOverlay& overlay) {
  constexpr double max_marks = 200;
  const EditorCamera& view = context.view;
  const Vec3 delta = normalized(to - from);
  const double count = length(to - from) / context.character.height;
  for (int i = 1; i < count && count <= max_marks; ++i) {
    const Vec3 mark = from + delta * (i * context.character.height);
    const double pixel = view.pixel_size_at(mark) * view.density();
    const Vec3 side = normalized(cross(delta, mark - view.eye)) * (5 * pixel);
    if (context.character.height > 8 * pixel) overlay.line(mark - side, mark + side, colors::highlighted);
  }
}

void show_ruler(const ToolContext& context, const MeasureLine& ruler, ToolOverlay& overlay) {
  const auto& [from, to] = ruler.ends;
  const double body = context.character.height;
  const double size = length(to - from);
  overlay.line(from, to, colors::highlighted);
  show_body_marks(context, from, to, overlay);
  for (const Vec3& end : ruler.ends) overlay.spot(end, colors::highlighted, end_pixels);
  overlay.label((from + to) / 2, format_units(size, body) + ", " + format_bodies(size, body), 2);

  const Vec3 up = context.up_at(from);
  const double rise = dot(to - from, up);
  const double run = length(to - from - up * rise);
  if (std::min(std::abs(rise), run) < body / 100) return;
  const Vec3 corner = rise > 0 ? to - up * rise : from + up * rise;
  for (const Vec3& end : ruler.ends) overlay.depth_line(end, corner, faded(colors::highlighted, 0.5F));
  overlay.label((from + to) / 2,
                format_units(run, body) + " across, " + format_units(std::abs(rise), body) +
                    (rise > 0 ? " up, " : " down, ") + format_degrees(atan2_degrees(std::abs(rise), run)),
                3);
}

void show_sight(const ToolContext& context, const MeasureLine& sight, ToolOverlay& overlay) {
  const Vec3 eyes = eyes_of(context, sight);
  const Vec3& target = sight.ends[1];
  const double distance = length(target - eyes);
  if (distance == 0) return;
  const auto occluder = first_drawn_hit(context.scene, eyes, (target - eyes) / distance, distance, Translucent::passes);
  const bool is_hidden = occluder && (occluder->item.kind != ItemKind::object ||
                                      context.document.object_revisions()[occluder->item.index].uid != sight.landmark);
  overlay.spot(sight.ends[0], colors::plain, end_pixels);
  overlay.spot(target, is_hidden ? colors::bad : colors::good, end_pixels);
  overlay.depth_line(eyes, is_hidden ? occluder->point : target, colors::good);
  if (!is_hidden) {
    overlay.label(target, "in sight from " + format_units(distance, context.character.height));
    return;
  }
  overlay.depth_line(occluder->point, target, colors::bad);
  overlay.spot(occluder->point, colors::bad, 3);
  overlay.label(target, "hidden by " + name_of(context.level(), occluder->item));
}

}  // namespace

std::unique_ptr<ToolDrag> MeasureTool::begin(ToolContext& context, Tool tool, const InputState& input) {
  return std::make_unique<MeasureDrag>(context, tool, tool == Tool::ruler ? ruler_ : sight_, input);
}

void MeasureTool::look_along_sight(ToolContext& context) const {
  if (!sight_) return;
  EditorCamera& view = context.view;
  view.eye = eyes_of(context, *sight_);
  const Vec3 delta = sight_->ends[1] - view.eye;
  view.aim(context.up_at(sight_->ends[0]), normalized(delta), context.slope_of(delta, sight_->ends[0]) - 90);
  view.distance = std::max(length(delta), context.character.height);
}

void MeasureTool::show(const ToolContext& context, ToolOverlay& overlay) {
  if (ruler_) show_ruler(context, *ruler_, overlay);
  if (ruler_ && context.settings.aids.jump) {
    jump_preview_.stand(context, ruler_->ends[0], normalized(ruler_->ends[1] - ruler_->ends[0]));
    jump_preview_.show_avatar(context, overlay);
    jump_preview_.show_jump(context, ruler_->ends[1], overlay);
  }
  if (!sight_) return;
  show_sight(context, *sight_, overlay);
  // Skip the avatar if it would block the camera, or if the player's own avatar stands there.
  if (length(context.view.eye - eyes_of(context, *sight_)) < context.character.height ||
      sight_->ends[0] == context.scene.spawn())
    return;
  sight_preview_.stand(context, sight_->ends[0], normalized(sight_->ends[1] - sight_->ends[0]));
  sight_preview_.show_avatar(context, overlay);
}

}  // namespace surefoot::editor
