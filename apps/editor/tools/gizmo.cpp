#include "editor/tools/gizmo.hpp"

#include <algorithm>
#include <vector>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/drag_selection.hpp"
#include "editor/tools/overlay.hpp"
#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::editor {
namespace {

// Lengths here are fractions of an arrow's length.
constexpr double middle_radius = 0.085;
constexpr double shaft_start = 0.16;
constexpr double shaft_radius = 0.016;
constexpr double square_start = 0.27;
constexpr double square_end = 0.5;
constexpr double outer_ring = 1.2;
/// How close the pointer must be to a handle.
constexpr double pick_tolerance = 0.09;

/// A handle in world space. Its mesh has +Y as its axis, and +Z as the side towards the camera.
struct PlacedHandle {
  GizmoHandle handle;
  Transform transform;
  bool is_whole_ring = false;
};

Rotation turn_to(const Vec3& y, const Vec3& z) { return rotation_of({cross(y, z), y, z}); }

std::vector<Vec3> ring_points(bool is_whole) {
  std::vector<Vec3> points = circle_points({}, {1, 0, 0}, {0, 0, 1});
  if (!is_whole) points.resize(points.size() / 2 + 1);
  return points;
}

/// Leaves out handles that are seen so nearly end on or edge on that dragging them would be erratic.
std::vector<PlacedHandle> place_handles(const EditorCamera& view, const Gizmo& gizmo) {
  if (!(view.depth_of(gizmo.pivot) > 0)) return {};
  const Vec3 size = splat(gizmo_pixels(view) * view.pixel_size_at(gizmo.pivot));
  const Vec3 to_eye = view.toward_eye(gizmo.pivot);
  const bool turns = gizmo.tool == Tool::turn;
  std::vector<PlacedHandle> placed_handles;
  placed_handles.push_back(
      {{}, {gizmo.pivot, viewer::rotation_from_up(to_eye), size * (turns ? outer_ring : 1)}, true});
  const auto near_side = [&](int axis) { return gizmo.axes[axis] * (dot(gizmo.axes[axis], to_eye) < 0 ? -1 : 1); };
  for (int i = 0; i < 3; ++i) {
    const Vec3& axis = gizmo.axes[i];
    const double facing = std::abs(dot(axis, to_eye));
    if (turns) {
      // Only the near half of a ring is drawn, since the far half would clutter the others.
      placed_handles.push_back(
          {{GizmoHandle::Kind::axis, i}, {gizmo.pivot, turn_to(axis, leveled(to_eye, axis)), size}, facing > 0.9});
      continue;
    }
    if (facing < 0.97) {
      placed_handles.push_back(
          {{GizmoHandle::Kind::axis, i}, {gizmo.pivot, turn_to(axis, gizmo.axes[(i + 1) % 3]), size}});
    }
    if (facing > 0.2) {
      const Vec3 z = near_side((i + 1) % 3);
      placed_handles.push_back(
          {{GizmoHandle::Kind::plane, i}, {gizmo.pivot, turn_to(cross(z, near_side((i + 2) % 3)), z), size}});
    }
  }
  return placed_handles;
}

/// In pixels.
double distance_to_line(const EditorCamera& view, const Transform& transform, const std::vector<Vec3>& points,
                        const ScreenPoint& pixel) {
  double least = infinity;
  for (std::size_t i = 1; i < points.size(); ++i) {
    least = std::min(least, view.pixels_to_segment(pixel, transform_point(transform, points[i - 1]),
                                                   transform_point(transform, points[i])));
  }
  return least;
}

/// In arrow lengths, biased so that the center wins over an arrow, and a direct hit on an arrow wins over a square.
double distance_to_handle(const EditorCamera& view, Tool tool, const PlacedHandle& placed_handle,
                          const ScreenPoint& pixel) {
  const auto distance_to = [&](const std::vector<Vec3>& points) {
    return distance_to_line(view, placed_handle.transform, points, pixel) / gizmo_pixels(view);
  };
  if (tool == Tool::turn) return distance_to(ring_points(placed_handle.is_whole_ring));
  if (placed_handle.handle.kind == GizmoHandle::Kind::axis) return distance_to({{0, shaft_start, 0}, unit_y});
  if (placed_handle.handle.kind == GizmoHandle::Kind::free) return distance_to({{}, {}}) < shaft_start ? -1 : infinity;
  const Transform& square = placed_handle.transform;
  const auto point = view.ray_through(pixel).on_plane(square.position, rotate(square.rotation, unit_y));
  if (!point) return infinity;
  const Vec3 local = rotate(inverse(square.rotation), *point - square.position) / square.scale.x;
  constexpr double margin = 0.03;
  const bool is_in =
      std::min(local.x, local.z) > square_start - margin && std::max(local.x, local.z) < square_end + margin;
  return is_in ? pick_tolerance / 2 : infinity;
}

using SharedMesh = std::shared_ptr<const viewer::RenderMesh>;

struct GizmoMeshes {
  static SharedMesh glowing(viewer::MeshGeometry piece) { return viewer::mesh_of(std::move(piece), {.glow = 0.8F}); }
  static viewer::MeshGeometry shaft() {
    return viewer::cone_geometry({0, shaft_start, 0}, {0, 0.9, 0}, shaft_radius, shaft_radius);
  }
  static viewer::MeshGeometry box_at(const Vec3& size, const Vec3& place) {
    return viewer::transformed(viewer::box_geometry(size), {place});
  }

  SharedMesh arrow = glowing(shaft() + viewer::cone_geometry({0, 0.8, 0}, {0, 1.04, 0}, 0.07, 0));
  SharedMesh scale_arm = glowing(shaft() + box_at(splat(0.13), {0, 0.95, 0}));
  SharedMesh square = glowing(box_at({square_end - square_start, 0.008, square_end - square_start},
                                     Vec3{1, 0, 1} * ((square_start + square_end) / 2)));
  SharedMesh ball = glowing(viewer::sphere_geometry(middle_radius));
  SharedMesh ring = glowing(viewer::tube_geometry(ring_points(true), shaft_radius));
  SharedMesh half_ring = glowing(viewer::tube_geometry(ring_points(false), shaft_radius));
};

const SharedMesh& mesh_for(Tool tool, const PlacedHandle& placed_handle) {
  static const GizmoMeshes meshes;
  if (tool == Tool::turn) return placed_handle.is_whole_ring ? meshes.ring : meshes.half_ring;
  if (placed_handle.handle.kind == GizmoHandle::Kind::axis) return tool == Tool::move ? meshes.arrow : meshes.scale_arm;
  return placed_handle.handle.kind == GizmoHandle::Kind::plane ? meshes.square : meshes.ball;
}

}  // namespace

double gizmo_pixels(const EditorCamera& view) { return 100 * view.density(); }

viewer::Color color_of_axis(int axis) {
  constexpr std::array<viewer::Color, 3> axis_colors{
      {{0.85F, 0.03F, 0.04F}, {0.12F, 0.8F, 0.03F}, {0.03F, 0.17F, 0.95F}}};
  return axis_colors[axis];
}

std::optional<Gizmo> gizmo_for(const ToolContext& context, Tool tool) {
  if (tool != Tool::move && tool != Tool::turn && tool != Tool::scale) return std::nullopt;
  const auto pivot = pivot_of_selection(context);
  if (!pivot) return std::nullopt;
  if (!context.settings.has_local_axes && tool != Tool::scale) return Gizmo{tool, *pivot};
  const Matrix axes = matrix_of(active_transform(context).rotation);
  return Gizmo{tool, *pivot, {axes.x, axes.y, axes.z}};
}

std::optional<GizmoHandle> pick_handle(const EditorCamera& view, const Gizmo& gizmo, const ScreenPoint& pixel) {
  std::optional<GizmoHandle> best;
  double least = pick_tolerance;
  for (const PlacedHandle& placed_handle : place_handles(view, gizmo)) {
    const double distance = distance_to_handle(view, gizmo.tool, placed_handle, pixel);
    if (distance >= least) continue;
    least = distance;
    best = placed_handle.handle;
  }
  return best;
}

void show_gizmo(const EditorCamera& view, const Gizmo& gizmo, const std::optional<GizmoHandle>& highlighted,
                bool only_highlighted, ToolOverlay& overlay) {
  for (const PlacedHandle& placed_handle : place_handles(view, gizmo)) {
    if (only_highlighted && placed_handle.handle != highlighted) continue;
    viewer::Color color = placed_handle.handle.kind == GizmoHandle::Kind::free
                              ? faded(colors::plain, 0.85F)
                              : color_of_axis(placed_handle.handle.axis);
    if (placed_handle.handle.kind == GizmoHandle::Kind::plane) color.a = 0.65F;
    overlay.draw_on_top(mesh_for(gizmo.tool, placed_handle), placed_handle.transform,
                        placed_handle.handle == highlighted ? colors::highlighted : color);
  }
}

}  // namespace surefoot::editor
