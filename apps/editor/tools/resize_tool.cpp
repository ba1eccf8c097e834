#include "editor/tools/resize_tool.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/linear.hpp"
#include "editor/scene/picking.hpp"
#include "editor/tools/gizmo.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/select_tool.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

constexpr double face_handle_pixels = 5;
/// How close the pointer must be to a handle or an edge.
constexpr double face_pick_pixels = 8;
constexpr std::array<BoxFace, 6> all_faces{{{0, -1}, {0, 1}, {1, -1}, {1, 1}, {2, -1}, {2, 1}}};

Vec3 normal_of(const BlockSet& set, const BoxFace& face) {
  return rotate(set.frame().rotation, axis_vector(face.axis) * face.side);
}

Vec3 middle_of(const BlockSet& set, const BoxFace& face) {
  Vec3 middle = center_of(set.bounds());
  coordinate(middle, face.axis) = plane_of(set.bounds(), face);
  return transform_point(set.frame(), middle);
}

/// An orthographic view shows no movement along its own direction.
bool can_drag_face(const EditorCamera& view, const BlockSet& set, const BoxFace& face) {
  return !view.is_orthographic() || std::abs(dot(normal_of(set, face), view.forward())) < 0.99;
}

std::optional<BoxFace> face_by_handle(const EditorCamera& view, const BlockSet& set, const ScreenPoint& pixel) {
  std::optional<BoxFace> best;
  double least = face_pick_pixels * view.density();
  for (const BoxFace& face : all_faces) {
    const auto seen = view.pixel_of(middle_of(set, face));
    if (!seen || !can_drag_face(view, set, face) || pixels_between(*seen, pixel) >= least) continue;
    least = pixels_between(*seen, pixel);
    best = face;
  }
  return best;
}

std::optional<BoxFace> face_by_ray(const EditorCamera& view, const BlockSet& set, const ScreenPoint& pixel) {
  const PickRay ray = view.ray_through(pixel);
  const Vec3 origin = to_frame(set.frame(), ray.origin);
  const Vec3 direction = rotate(inverse(set.frame().rotation), ray.direction);
  const double margin = face_pick_pixels * view.density() * view.pixel_size_at(set.frame().position);
  const Bounds target = view.is_orthographic() ? grown(set.bounds(), splat(margin)) : set.bounds();
  const auto [entry, exit] = ray_box_interval(target, origin, direction);
  if (entry > exit) return std::nullopt;
  // From inside a room, the face that is seen is the one by which the ray leaves.
  const Vec3 point = origin + direction * (entry > 0 ? entry : exit);
  std::optional<BoxFace> best;
  double least = margin;
  for (const BoxFace& face : all_faces) {
    const double gap = std::abs(component(point, face.axis) - plane_of(set.bounds(), face));
    if (gap >= least || !can_drag_face(view, set, face)) continue;
    least = gap;
    best = face;
  }
  return best;
}

void outline_face(const BlockSet& set, const BoxFace& face, ToolOverlay& overlay) {
  const auto half_edge = [&](int axis) {
    return rotate(set.frame().rotation, product(axis_vector(axis % 3), half_size_of(set.bounds())));
  };
  const Vec3 middle = middle_of(set, face);
  const Vec3 x = half_edge(face.axis + 1);
  const Vec3 y = half_edge(face.axis + 2);
  const std::array corners{middle + x + y, middle + x - y, middle - x - y, middle - x + y};
  for (std::size_t i = 0; i < 4; ++i) overlay.line(corners[i], corners[(i + 1) % 4], colors::highlighted);
}

class ResizeDrag final : public ToolDrag {
 public:
  ResizeDrag(ToolContext& context, const BoxFace& face, const InputState& input)
      : context_(context),
        set_(BlockSet::of_selection(context.document).value()),
        face_(face),
        press_(input.pointer),
        input_(input) {
    const auto on_face = context.view.ray_through(press_).on_plane(grabbed_, normal_);
    if (on_face && !face_by_handle(context.view, set_, press_)) grabbed_ = *on_face;
  }

  void update(const InputState& input, double /*seconds*/) override {
    input_ = input;
    has_begun_ |= context_.view.is_drag(press_, input.pointer);
    if (!has_begun_) return;
    const double step = context_.step_for(input, grabbed_);
    const double travel = context_.view.travel_along(grabbed_, normal_, input.pointer - press_);
    // The grid is in world space. A face that is askew to it moves by whole cells instead.
    const bool is_aligned = reframed(set_.bounds(), set_.frame(), {}).has_value();
    const int axis = major_axis(normal_);
    const double start =
        is_aligned ? component(middle_of(set_, face_), axis) * std::round(component(normal_, axis)) : 0;
    const double distance = snapped(start + travel, step) - start;
    if (std::exchange(distance_, distance) == distance) return;
    context_.apply(undo_name(), set_.edits_for(context_.level(), face_, distance, step));
  }

  void finish() override {
    if (!has_begun_) select_by_click(context_, input_);
  }

  void show(ToolOverlay& overlay) const override { show_face_handles(context_, face_, overlay); }
  [[nodiscard]] std::string hint() const override { return "Ctrl switches the grid, Esc cancels."; }
  [[nodiscard]] std::string undo_name() const override { return "Resize"; }

 private:
  ToolContext& context_;
  const BlockSet set_;
  const BoxFace face_;
  const Vec3 normal_ = normal_of(set_, face_);
  /// The point of the face that stays under the pointer.
  Vec3 grabbed_ = middle_of(set_, face_);
  const ScreenPoint press_;
  InputState input_;
  bool has_begun_ = false;
  double distance_ = 0;
};

}  // namespace

std::optional<BoxFace> face_at(const ToolContext& context, const ScreenPoint& pixel, bool takes_whole_face) {
  const auto set = BlockSet::of_selection(context.document);
  if (!set) return std::nullopt;
  const auto face = face_by_handle(context.view, *set, pixel);
  return face || !takes_whole_face ? face : face_by_ray(context.view, *set, pixel);
}

void show_face_handles(const ToolContext& context, const std::optional<BoxFace>& highlighted, ToolOverlay& overlay) {
  const auto set = BlockSet::of_selection(context.document);
  if (!set) return;
  for (const BoxFace& face : all_faces) {
    if (!can_drag_face(context.view, *set, face)) continue;
    const Vec3 middle = middle_of(*set, face);
    const Vec3 normal = normal_of(*set, face);
    const bool is_turned_away = dot(normal, context.view.toward_eye(middle)) < -0.01;
    const viewer::Color color = faded(color_of_axis(major_axis(normal)), is_turned_away ? 0.5F : 1);
    overlay.spot(middle, face == highlighted ? colors::highlighted : color, face_handle_pixels);
  }
  if (highlighted) outline_face(*set, *highlighted, overlay);
}

std::unique_ptr<ToolDrag> begin_resize_drag(ToolContext& context, const BoxFace& face, const InputState& input) {
  return std::make_unique<ResizeDrag>(context, face, input);
}

}  // namespace surefoot::editor
