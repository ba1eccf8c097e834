#include "editor/tools/handles.hpp"

#include <algorithm>
#include <vector>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/cargo.hpp"
#include "editor/tools/overlay.hpp"
#include "viewer/scene/shapes.hpp"

namespace surefoot::editor {
namespace {

// Lengths here are shares of an arrow's.
constexpr double middle_radius = 0.085;
constexpr double shaft_start = 0.16;
constexpr double shaft_radius = 0.016;
constexpr double square_start = 0.27;
constexpr double square_end = 0.5;
constexpr double outer_ring = 1.2;
/// How near the pointer must come.
constexpr double grip_reach = 0.09;

/// A handle as it lies in the world. Its mesh is made for +Y as its axis, and +Z as the side towards the eye.
struct Limb {
  Grip grip;
  Transform transform;
  bool is_whole_ring = false;
};

Rotation turn_to(const Vec3& y, const Vec3& z) { return rotation_of({cross(y, z), y, z}); }

std::vector<Vec3> ring_points(bool is_whole) {
  std::vector<Vec3> points = circle_points({}, {1, 0, 0}, {0, 0, 1});
  if (!is_whole) points.resize(points.size() / 2 + 1);
  return points;
}

/// Leaves out what is seen so nearly end on or edge on that it could not be dragged with any control.
std::vector<Limb> limbs_of(const View& view, const Handles& handles) {
  if (!(view.depth_of(handles.pivot) > 0)) return {};
  const Vec3 size = splat(handle_pixels(view) * view.pixel_size_at(handles.pivot));
  const Vec3 to_eye = normalized(view.eye - handles.pivot);
  const bool turns = handles.tool == Tool::turn;
  std::vector<Limb> limbs;
  limbs.push_back({{}, {handles.pivot, viewer::turn_up_to(to_eye), size * (turns ? outer_ring : 1)}, true});
  const auto near_side = [&](int axis) { return handles.axes[axis] * (dot(handles.axes[axis], to_eye) < 0 ? -1 : 1); };
  for (int i = 0; i < 3; ++i) {
    const Vec3& axis = handles.axes[i];
    const double facing = std::abs(dot(axis, to_eye));
    if (turns) {
      // The far half of a ring would only cross the others.
      limbs.push_back(
          {{Grip::Kind::axis, i}, {handles.pivot, turn_to(axis, leveled(to_eye, axis)), size}, facing > 0.9});
      continue;
    }
    if (facing < 0.97) {
      limbs.push_back({{Grip::Kind::axis, i}, {handles.pivot, turn_to(axis, handles.axes[(i + 1) % 3]), size}});
    }
    if (facing > 0.2) {
      const Vec3 z = near_side((i + 1) % 3);
      limbs.push_back({{Grip::Kind::plane, i}, {handles.pivot, turn_to(cross(z, near_side((i + 2) % 3)), z), size}});
    }
  }
  return limbs;
}

/// In pixels.
double distance_to_line(const View& view, const Transform& transform, const std::vector<Vec3>& points,
                        const Pixel& pixel) {
  double least = infinity;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto from = view.pixel_of(transform_point(transform, points[i - 1]));
    const auto to = view.pixel_of(transform_point(transform, points[i]));
    if (!from || !to) continue;
    const Pixel line = *to - *from;
    const Pixel way = pixel - *from;
    const double squared = line.x * line.x + line.y * line.y;
    const double share = squared > 0 ? std::clamp((way.x * line.x + way.y * line.y) / squared, 0.0, 1.0) : 0;
    least = std::min(least, pixels_between(between(*from, *to, share), pixel));
  }
  return least;
}

/// As a share of an arrow's length, and so that the middle wins over an arrow, and one that is hit over a square.
double distance_to_limb(const View& view, Tool tool, const Limb& limb, const Pixel& pixel) {
  const auto distance_to = [&](const std::vector<Vec3>& points) {
    return distance_to_line(view, limb.transform, points, pixel) / handle_pixels(view);
  };
  if (tool == Tool::turn) return distance_to(ring_points(limb.is_whole_ring));
  if (limb.grip.kind == Grip::Kind::axis) return distance_to({{0, shaft_start, 0}, unit_y});
  if (limb.grip.kind == Grip::Kind::free) return distance_to({{}, {}}) < shaft_start ? -1 : infinity;
  const Transform& square = limb.transform;
  const auto point = view.ray_through(pixel).on_plane(square.position, rotate(square.rotation, unit_y));
  if (!point) return infinity;
  const Vec3 local = rotate(inverse(square.rotation), *point - square.position) / square.scale.x;
  constexpr double margin = 0.03;
  const bool is_in =
      std::min(local.x, local.z) > square_start - margin && std::max(local.x, local.z) < square_end + margin;
  return is_in ? grip_reach / 2 : infinity;
}

using SharedMesh = std::shared_ptr<const viewer::DrawnMesh>;

struct HandleMeshes {
  static SharedMesh glowing(viewer::Piece piece) { return viewer::mesh_of(std::move(piece), {.glow = 0.8F}); }
  static viewer::Piece shaft() {
    return viewer::cone_piece({0, shaft_start, 0}, {0, 0.9, 0}, shaft_radius, shaft_radius);
  }
  static viewer::Piece box_at(const Vec3& size, const Vec3& place) {
    return viewer::placed(viewer::box_piece(size), {place});
  }

  SharedMesh arrow = glowing(shaft() + viewer::cone_piece({0, 0.8, 0}, {0, 1.04, 0}, 0.07, 0));
  SharedMesh mallet = glowing(shaft() + box_at(splat(0.13), {0, 0.95, 0}));
  SharedMesh square = glowing(box_at({square_end - square_start, 0.008, square_end - square_start},
                                     Vec3{1, 0, 1} * ((square_start + square_end) / 2)));
  SharedMesh ball = glowing(viewer::sphere_piece(middle_radius));
  SharedMesh ring = glowing(viewer::tube_piece(ring_points(true), shaft_radius));
  SharedMesh half_ring = glowing(viewer::tube_piece(ring_points(false), shaft_radius));
};

const SharedMesh& mesh_for(Tool tool, const Limb& limb) {
  static const HandleMeshes meshes;
  if (tool == Tool::turn) return limb.is_whole_ring ? meshes.ring : meshes.half_ring;
  if (limb.grip.kind == Grip::Kind::axis) return tool == Tool::move ? meshes.arrow : meshes.mallet;
  return limb.grip.kind == Grip::Kind::plane ? meshes.square : meshes.ball;
}

}  // namespace

double handle_pixels(const View& view) { return 100 * view.density(); }

viewer::Color color_of_axis(int axis) {
  constexpr std::array<viewer::Color, 3> colors{{{0.85F, 0.03F, 0.04F}, {0.12F, 0.8F, 0.03F}, {0.03F, 0.17F, 0.95F}}};
  return colors[axis];
}

std::optional<Handles> handles_of(const Workshop& shop, Tool tool) {
  if (tool != Tool::move && tool != Tool::turn && tool != Tool::scale) return std::nullopt;
  const auto pivot = pivot_of_selection(shop);
  if (!pivot) return std::nullopt;
  if (!shop.settings.has_local_axes && tool != Tool::scale) return Handles{tool, *pivot};
  const Matrix axes = matrix_of(lead_of_selection(shop).rotation);
  return Handles{tool, *pivot, {axes.x, axes.y, axes.z}};
}

std::optional<Grip> grip_at(const View& view, const Handles& handles, const Pixel& pixel) {
  std::optional<Grip> best;
  double least = grip_reach;
  for (const Limb& limb : limbs_of(view, handles)) {
    const double distance = distance_to_limb(view, handles.tool, limb, pixel);
    if (distance >= least) continue;
    least = distance;
    best = limb.grip;
  }
  return best;
}

void show_handles(const View& view, const Handles& handles, const std::optional<Grip>& lit, bool only_lit,
                  Overlay& overlay) {
  for (const Limb& limb : limbs_of(view, handles)) {
    if (only_lit && limb.grip != lit) continue;
    viewer::Color color = limb.grip.kind == Grip::Kind::free ? faded(ink::plain, 0.85F) : color_of_axis(limb.grip.axis);
    if (limb.grip.kind == Grip::Kind::plane) color.a = 0.65F;
    overlay.in_front(mesh_for(handles.tool, limb), limb.transform, limb.grip == lit ? ink::lit : color);
  }
}

}  // namespace surefoot::editor
